#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "formats/source.hpp"
#include "formats/text/packer.hpp"
#include "lastmove/error.hpp"
#include "support/oracle.hpp"

namespace lastmove {

inline void PrintTo(const Position& position, std::ostream* out) { *out << write(position); }

}  // namespace lastmove

namespace lastmove::test {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// All that reading a text gives.
struct Outcome {
    std::vector<Position> positions;
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
};

inline Outcome read_all(const std::string& text, ReadOptions options = {},
                        const std::string& file = "") {
    Outcome outcome;
    options.warn = [&](const std::string& message) { outcome.warnings.push_back(message); };
    const auto source = text_source(text, file, options);
    for (;;) {
        try {
            auto position = source->next();
            if (!position) return outcome;
            outcome.positions.push_back(std::move(*position));
        } catch (const InputError& error) {
            outcome.errors.emplace_back(error.what());
        }
    }
}

inline Position only(const std::string& text, const ReadOptions& options = {},
                     const std::string& file = "") {
    const Outcome outcome = read_all(text, options, file);
    EXPECT_THAT(outcome.errors, IsEmpty()) << text;
    EXPECT_EQ(outcome.positions.size(), 1U) << text;
    return outcome.positions.empty() ? Position{} : outcome.positions[0];
}

inline std::string refusal(const std::string& text, const ReadOptions& options = {},
                           const std::string& file = "") {
    const Outcome outcome = read_all(text, options, file);
    return outcome.errors.empty() ? "no error" : outcome.errors[0];
}

/// Such as "3: a-b b-c" or "2: 0>1", whatever the order of the edges.
inline std::string sketch(const Graph& graph) {
    std::vector<std::string> edges;
    for (const Edge& edge : graph.edges) {
        std::string from =
            graph.labels.empty() ? std::to_string(edge.from) : graph.labels[edge.from];
        std::string to = graph.labels.empty() ? std::to_string(edge.to) : graph.labels[edge.to];
        if (!graph.directed && to < from) std::swap(from, to);
        edges.push_back(from.append(graph.directed ? ">" : "-").append(to));
    }
    std::sort(edges.begin(), edges.end());
    std::string text = std::to_string(graph.vertices) + ":";
    for (const std::string& edge : edges) text.append(" ").append(edge);
    return text;
}

inline std::string sketch(const std::string& text, const ReadOptions& options = {},
                          const std::string& file = "") {
    return sketch(only(text, options, file).graph);
}

inline std::vector<std::string> sketches(const std::string& text) {
    const Outcome outcome = read_all(text);
    EXPECT_THAT(outcome.errors, IsEmpty()) << text;
    std::vector<std::string> all;
    all.reserve(outcome.positions.size());
    for (const Position& position : outcome.positions) all.push_back(sketch(position.graph));
    return all;
}

inline std::string packed(const std::string& text) {
    io::Packer packer(".gz");
    const std::string start = packer.pack(text);
    return start + packer.finish();
}

}  // namespace lastmove::test
