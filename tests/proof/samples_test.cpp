// Proofs that were once written stay valid. Never regenerate these files; add a folder for a new
// version of the format.
#include <gmock/gmock.h>

#include <fstream>
#include <set>
#include <sstream>

#include "proof/cases.hpp"
#include "support/data.hpp"

namespace lastmove::test {
namespace {

/// Verifies the samples of a folder, and returns the names of their steps.
std::set<std::string> steps_of_samples(const std::string& folder) {
    std::set<std::string> steps;
    for (const auto& row : data_rows(folder + "/claims.tsv")) {
        const std::string path = data_path(folder + "/" + row[0]);
        const Verification verdict = verify(path);
        EXPECT_TRUE(verdict.valid) << row[0] << ": " << verdict.error;
        EXPECT_EQ(verdict.position.game, row[1]);
        EXPECT_EQ(to_string(verdict.winner), row[2]) << row[0];
        EXPECT_EQ(verdict.nimber ? std::to_string(*verdict.nimber) : "-", row[3]) << row[0];
        std::ostringstream bytes;
        bytes << std::ifstream(path, std::ios::binary).rdbuf();
        for (const std::string& line : lines_of(bytes.str())) {
            steps.insert(line.substr(0, line.find(' ')));
        }
    }
    return steps;
}

TEST(ProofSamples, VersionTwoOpensForEver) {
    EXPECT_THAT(
        steps_of_samples("proof-v2"),
        testing::IsSupersetOf({"small", "sum", "heaps", "path", "pairing", "replies", "image",
                               "race", "count", "outrun", "trim", "symmetry", "mirror", "kernel",
                               "matching", "answers", "give", "bound"}));
}

TEST(ProofSamples, VersionOneOpensForEver) {
    EXPECT_THAT(
        steps_of_samples("proof-v1"),
        testing::IsSupersetOf({"seen", "end", "play", "all", "nimber", "items", "sum", "same",
                               "pairing", "matching", "kernel", "acyclic", "units"}));
}

}  // namespace
}  // namespace lastmove::test
