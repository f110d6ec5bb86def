#include "server/embedded.hpp"

#include "lastmove/error.hpp"

#ifdef LASTMOVE_PAGE

// The assembler copies the file in, at no cost to the compiler. `name()` gives its bytes.
#define LASTMOVE_EMBED(name, file)                                                           \
    asm(".pushsection .rodata\n" #name "_begin:\n.incbin \"" LASTMOVE_PAGE file "\"\n" #name \
        "_end:\n"                                                                            \
        ".popsection");                                                                      \
    extern "C" [[gnu::visibility("hidden")]] const char name##_begin[], name##_end[];        \
    static std::string_view name() { return {name##_begin, name##_end}; }

LASTMOVE_EMBED(embedded_module, "http.module")
LASTMOVE_EMBED(embedded_index, "index.html")
LASTMOVE_EMBED(embedded_script, "page.js")
LASTMOVE_EMBED(embedded_style, "page.css")
LASTMOVE_EMBED(embedded_licences, "licences.txt")

lastmove::server::Embedded lastmove::server::embedded() {
    if (embedded_script().empty()) {
        throw SystemError(
            "this lastmove was built without its page, as npm could not fetch its packages. See "
            "that npm reaches its registry, and build it again (or repeat the pip install)");
    }
    return {.http_module = embedded_module(),
            .files = {{"/", "text/html; charset=utf-8", embedded_index()},
                      {"/page.js", "text/javascript; charset=utf-8", embedded_script()},
                      {"/page.css", "text/css; charset=utf-8", embedded_style()},
                      {"/licences.txt", "text/plain; charset=utf-8", embedded_licences()}}};
}

#else

lastmove::server::Embedded lastmove::server::embedded() {
    throw SystemError("this lastmove was built without its page: " LASTMOVE_PAGE_LACKS
                      ", and then configure and build it again (or repeat the pip install)");
}

#endif
