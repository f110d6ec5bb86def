// A library whose objects are all compiled elsewhere needs one source of its own.
