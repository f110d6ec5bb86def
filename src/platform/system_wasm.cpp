// The system as a browser's worker offers it: one thread, one heap that only grows, and no program
// but Graphviz. In the WebAssembly build this stands in for the files that speak to Linux.
#include <emscripten.h>
#include <emscripten/heap.h>
#include <emscripten/stack.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "platform/kernel.hpp"
#include "platform/machine.hpp"
#include "platform/pages.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

// clang-format off
EM_JS_DEPS(lastmove_system, "$UTF8ToString,$stringToNewUTF8");
/// Null if Graphviz gives nothing.
EM_JS(char*, run_dot, (const char* options, const char* input), {
    const output = Module["runDot"](UTF8ToString(options).split(" "), UTF8ToString(input));
    return output ? stringToNewUTF8(output) : 0;
})
// clang-format on

namespace lastmove {

// Threads need headers that a plain file server does not send. All that shares work asks for this
// count, and does without a thread that cannot be started.
unsigned available_cores() { return 1; }

std::size_t available_memory() { return emscripten_get_heap_max(); }

std::size_t resident_memory(int /*process*/) { return 0; }

void trim_heap() {}

// The browser keeps the calls themselves on a stack of its own, and reports when that is full.
// Ours lies lowest in memory, and its very end would read as null.
void* os::stack_bottom() { return reinterpret_cast<void*>(emscripten_stack_get_end() + 1); }

Kernels best_kernels() { return Kernels::portable; }

void* reserve_pages(std::size_t bytes) {
    // What lies past the heap's end is clear already, and costs nothing until it is touched.
    char* const untouched = static_cast<char*>(sbrk(0));
    void* pages = nullptr;
    if (posix_memalign(&pages, huge_page, bytes) != 0) return nullptr;
    clear_pages(pages, std::clamp<std::ptrdiff_t>(untouched - static_cast<char*>(pages), 0, bytes));
    return pages;
}

void clear_pages(void* pages, std::size_t bytes) { std::memset(pages, 0, bytes); }

void release_pages(void* pages, std::size_t /*bytes*/) { std::free(pages); }

bool program_exists(const std::string& name) { return name == "dot"; }

std::string why_missing(const std::string& /*name*/, std::string_view /*package*/) {
    return "does not run in a browser; the installed lastmove can use it";
}

std::string ProcessResult::ending() const { return "failed"; }

ProcessResult run_program(const std::vector<std::string>& command, const ProcessOptions& options) {
    if (!program_exists(command.at(0))) {
        throw SystemError("the program " + in_quotes(command[0]) + ' ' + why_missing({}, {}));
    }
    const std::unique_ptr<char, decltype(&std::free)> output(
        run_dot(joined(command, " ").c_str(), std::string(options.input).c_str()), std::free);
    ProcessResult result;
    result.status = output ? 0 : 1;
    result.output = output ? output.get() : "";
    result.errors = output ? "" : "it gave no layout";
    return result;
}

}  // namespace lastmove
