#include "model.hpp"

#include <algorithm>
#include <cmath>

namespace lastmove::durak::trainer {
namespace {

constexpr int batch = 128;
/// Features are learnt less this, which is about their mean.
constexpr float centre = 2;
/// What 1 is in the rounded hidden layer.
constexpr float hidden_one = 96;
constexpr float largest_input = 127 / hidden_one;
/// A search that takes far longer than expected pulls no harder than this.
constexpr float strongest_pull = 12;

}  // namespace

Model::Model(Random& random) {
    for (int row = 0; row < offset_row; ++row) {
        for (float& weight : weights_[row])
            weight = static_cast<float>(random.fraction() - 0.5) / 4;
    }
    weights_[offset_row] = {-4, -4};
}

void Model::learn(const Sample& sample, float rate) {
    features_ = sample.count;
    std::array<float, most_features> inputs;
    Row active = weights_[bias_row];
    for (int feature = 0; feature < features_; ++feature) {
        inputs[feature] = static_cast<float>(sample.features[feature]) - centre;
        for (int unit = 0; unit < hidden_units; ++unit) {
            active[unit] += inputs[feature] * weights_[feature][unit];
        }
    }
    for (float& sum : active) sum = std::max(sum, 0.0F);

    Row blame{};
    for (int head = 0; head < 2; ++head) {
        const Row& outputs = weights_[head_row + head];
        float score = weights_[offset_row][head];
        for (int unit = 0; unit < hidden_units; ++unit) score += outputs[unit] * active[unit];
        const float slope = std::min(std::exp(score) * sample.nodes, strongest_pull) -
                            (sample.won[head] ? 1.0F : 0.0F);
        gradient_[offset_row][head] += slope;
        for (int unit = 0; unit < hidden_units; ++unit) {
            gradient_[head_row + head][unit] += slope * active[unit];
            blame[unit] += slope * outputs[unit];
        }
    }
    for (int unit = 0; unit < hidden_units; ++unit) {
        blame[unit] = active[unit] > 0 ? blame[unit] : 0;
        gradient_[bias_row][unit] += blame[unit];
    }
    for (int feature = 0; feature < features_; ++feature) {
        for (int unit = 0; unit < hidden_units; ++unit) {
            gradient_[feature][unit] += inputs[feature] * blame[unit];
        }
    }
    if (++seen_ % batch == 0) step(rate);
}

void Model::step(float rate) {
    for (int row = 0; row <= offset_row; ++row) {
        if (row == features_) row = bias_row;
        const float largest = row < bias_row ? largest_input : 30;
        for (int unit = 0; unit < hidden_units; ++unit) {
            // The small term keeps a dead unit's means from decaying into slow subnormal numbers.
            const float slope = gradient_[row][unit] + 1e-12F;
            float& mean = mean_[row][unit];
            float& square = square_[row][unit];
            mean += (slope - mean) / 10;
            square += (slope * slope - square) / 200;
            const float moved = weights_[row][unit] - rate * mean / (std::sqrt(square) + 1e-3F);
            weights_[row][unit] = std::min(std::max(moved, -largest), largest);
        }
    }
    gradient_ = {};
}

Network Model::rounded() const {
    Network network{};
    for (int unit = 0; unit < hidden_units; ++unit) {
        float bias = hidden_one * weights_[bias_row][unit];
        for (int feature = 0; feature < features_; ++feature) {
            const float weight = std::round(hidden_one * weights_[feature][unit]);
            network.input[feature / 2][2 * unit + feature % 2] = static_cast<std::int8_t>(weight);
            bias -= centre * weight;
        }
        network.bias[unit] = static_cast<std::int16_t>(std::lround(bias));
        for (int head = 0; head < 2; ++head) {
            const float weight = weights_[head_row + head][unit] * 128 * score_scale / hidden_one;
            network.output[head][unit] = static_cast<std::int16_t>(std::lround(weight));
        }
    }
    for (int head = 0; head < 2; ++head) {
        network.offset[head] =
            static_cast<int>(std::lround(score_scale * weights_[offset_row][head]));
    }
    return network;
}

}  // namespace lastmove::durak::trainer
