# Fits the weights that order durak's moves. It is built with the tests, or by name.
lastmove_glob(trainer_sources tools/durak_trainer/*.cpp)
add_executable(durak_trainer)
lastmove_add_sources(durak_trainer ${trainer_sources})
lastmove_link_engine(durak_trainer)
target_compile_definitions(durak_trainer PRIVATE LASTMOVE_KERNEL=trainer)
# With no fused multiply-add, the weights do not depend on the processor.
target_compile_options(durak_trainer PRIVATE -ffp-contract=off -fno-math-errno $<$<CONFIG:Release>:-O3>
                                             $<$<BOOL:${lastmove_has_avx2}>:-march=native>)
if(NOT LASTMOVE_TESTS)
    set_target_properties(durak_trainer PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
