// One network in floating point, fitted by Adam.
//
// A head's output s is read as a rate, e^s, of searches won per node searched. The loss is that of
// a Poisson process, e^s * nodes - won * s, which is least at e^s = P(won) / E(nodes).
#pragma once

#include <array>

#include "core/random.hpp"
#include "sample.hpp"

namespace lastmove::durak::trainer {

class Model {
public:
    explicit Model(Random& random);

    /// Takes a step after each batch of samples.
    void learn(const Sample& sample, float rate);
    Network rounded() const;

private:
    using Row = std::array<float, hidden_units>;
    /// A row for each feature, then the biases, the two heads, and one that starts with the
    /// offsets.
    static constexpr int bias_row = most_features;
    static constexpr int head_row = bias_row + 1;
    static constexpr int offset_row = head_row + 2;
    using Rows = std::array<Row, offset_row + 1>;

    void step(float rate);

    Rows weights_{};
    Rows gradient_{};
    Rows mean_{};
    Rows square_{};
    /// How many the samples have. The rows of any others are left at 0 when rounded.
    int features_ = 0;
    int seen_ = 0;
};

}  // namespace lastmove::durak::trainer
