// Prints src/solvers/durak/weights.cpp. From random weights, it searches random deals, fits the
// weights to those searches, and does so again with the better order. Every choice is seeded.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include "base/text.hpp"
#include "gather.hpp"
#include "model.hpp"

namespace lastmove::durak::trainer {
namespace {

constexpr std::uint64_t usual_generations = 24;
constexpr std::uint64_t nodes_per_generation = 10'000'000;
constexpr std::size_t most_samples = 3'000'000;

void print(const Weights& weights) {
    fmt::print(
        "// Written by tools/durak_trainer.\n#include \"solvers/durak/weights.hpp\"\n\n"
        "namespace lastmove::durak {{\n\n// clang-format off\nconst Weights trained_weights{{{{\n");
    for (const Network& network : weights) {
        fmt::print("{{{{\n");
        for (const auto& row : network.input) {
            const bool used = std::ranges::any_of(row, [](int weight) { return weight != 0; });
            if (used) fmt::print("{{{}}},\n", fmt::join(row, ","));
        }
        fmt::print("}},\n{{{}}},\n{{{{{}}},\n{{{}}}}},\n{{{}}}}},\n", fmt::join(network.bias, ","),
                   fmt::join(network.output[0], ","), fmt::join(network.output[1], ","),
                   fmt::join(network.offset, ","));
    }
    fmt::print("}}}};\n// clang-format on\n\n}}  // namespace lastmove::durak\n");
}

Weights train(int generations) {
    Random random(1);
    Weights weights{};
    std::vector<Model> models;
    for (Network& network : weights) network = models.emplace_back(random).rounded();
    std::vector<Sample> samples;
    for (int generation = 0; generation < generations; ++generation) {
        // The first orders are poor, and what they take says little about later ones.
        const bool early = generation < 4;
        if (early) samples.clear();
        const std::size_t kept = samples.size();
        const int deals = gather(weights, std::min(12 + 2 * generation, 22),
                                 nodes_per_generation / (early ? 8 : 1), random, samples);
        fmt::print(stderr, "generation {}: {} deals, {} samples\n", generation + 1, deals,
                   samples.size() - kept);
        if (samples.size() > most_samples) {
            samples.erase(samples.begin(), samples.end() - most_samples);
        }
        std::vector<Sample> lessons = samples;
        random.shuffle(lessons);
        const float left = 1 - static_cast<float>(generation) / static_cast<float>(generations);
        for (const Sample& sample : lessons) models[sample.network].learn(sample, 0.002F * left);
        for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = models[i].rounded();
    }
    return weights;
}

}  // namespace
}  // namespace lastmove::durak::trainer

int main(int count, char** arguments) try {
    using namespace lastmove::durak::trainer;
    const auto generations = count == 1 ? usual_generations : lastmove::parse_natural(arguments[1]);
    if (count > 2 || !generations || *generations > 10'000) {
        std::fputs("usage: durak_trainer [GENERATIONS] > src/solvers/durak/weights.cpp\n", stderr);
        return 2;
    }
    print(train(static_cast<int>(*generations)));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "durak_trainer: %s\n", error.what());
    return 1;
}
