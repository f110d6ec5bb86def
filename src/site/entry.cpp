// What the WebAssembly build exports: the questions that `serve` answers, in the same lines.
// web/src/site/worker.ts is the caller.
#include <emscripten.h>

#include <cstdlib>
#include <memory>

#include "api/catalog.hpp"
#include "api/protocol.hpp"
#include "api/questions.hpp"

// clang-format off
EM_JS(void, send_line, (const char* line), { Module["onLine"](UTF8ToString(line)); })
// clang-format on

/// Takes the two texts over from the caller, which has made them with malloc.
extern "C" void lastmove_answer(char* topic_name, char* request, double seconds, std::size_t bytes,
                                bool theory) {
    using namespace lastmove;
    using Text = std::unique_ptr<char, decltype(&std::free)>;
    const Text owned[] = {{topic_name, std::free}, {request, std::free}};
    const auto send = [](const std::string& line) { send_line(line.c_str()); };
    if (const api::Topic* const topic = api::find_topic(topic_name)) {
        api::answer_in_lines(*topic, request, {.theory = theory, .memory = bytes, .time = seconds},
                             send);
    } else if (std::string_view(topic_name) == "catalog") {
        send(api::catalog_json());
    } else {
        send(api::error_line("there is no question " + in_quotes(topic_name)));
    }
}
