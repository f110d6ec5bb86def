// The fuzzer's targets on their seeds, and on seeded changes to those.
#include "../../fuzz/targets.hpp"
#include "base/text.hpp"
#include "core/random.hpp"
#include "helpers.hpp"

namespace lastmove::test {
namespace {

std::string mutated(Random& random, std::string text, const std::string& donor) {
    for (int changes = random.between(1, 3); changes > 0; --changes) {
        const std::size_t at = random.below(text.size() + 1);
        const std::string piece = random.chance(0.2)
                                      ? std::string(1, static_cast<char>(random.below(256)))
                                      : donor.substr(random.below(donor.size()), random.below(5));
        text.replace(at, random.chance(0.5) ? piece.size() : random.below(4), piece);
    }
    return text;
}

TEST(Fuzz, TargetsAcceptTheirSeedsAndSurviveChanges) {
    for (const fuzz::Target& target : fuzz::targets()) {
        const std::vector<std::string> seeds = target.seeds();
        for (const std::string& seed : seeds) {
            EXPECT_TRUE(target.run(seed)) << target.name << ": " << printable(seed);
        }
        Random random(7);
        const int rounds = target.name == "checkpoints" ? 150 : 1500;
        int refused = 0;
        for (int round = 0; round < rounds; ++round) {
            const std::string& seed = seeds[round % seeds.size()];
            const std::string input = mutated(random, seed, seeds[random.below(seeds.size())]);
            ASSERT_NO_THROW(refused += target.run(input) ? 0 : 1)
                << target.name << ": " << printable(input);
        }
        EXPECT_GT(refused, 0) << target.name;
        EXPECT_LT(refused, rounds) << target.name;
    }
}

}  // namespace
}  // namespace lastmove::test
