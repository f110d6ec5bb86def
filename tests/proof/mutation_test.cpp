// No change to a valid proof, above or below the compression, makes a false claim pass.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "proof/cases.hpp"

namespace lastmove::test {
namespace {

constexpr std::size_t head = 4;

Lines false_claims(const Position& position) {
    Lines claims;
    for (const Winner winner : {Winner::first, Winner::second, Winner::draw}) {
        if (winner == true_winner(position)) continue;
        claims.push_back("winner " + std::string(to_string(winner)));
    }
    const Nimber own = has_nimber(position) ? Oracle().nimber(*start(position)) : 9;
    for (Nimber nimber = 0; nimber < 4; ++nimber) {
        if (nimber != own) claims.push_back("nimber " + std::to_string(nimber));
    }
    return claims;
}

void mutate_step(Random& random, Lines& lines) {
    static const Lines steps{"seen",   "end",   "all",     "items",    "units",      "acyclic",
                             "sum",    "sum 1", "play 0",  "play -1",  "nimber 0",   "nimber 1",
                             "same",   "",      "pairing", "kernel 0", "matching /", "small",
                             "heaps",  "path",  "replies", "trim",     "count",      "race",
                             "outrun", "give",  "bound 0", "#1",       "=1",         "skip",
                             "aside:", "1:",    "proof:"};
    if (lines.size() == head) lines.emplace_back();
    const auto any = [&] { return lines.begin() + random.between(head, lines.size() - 1); };
    const auto at = any();
    switch (random.below(7)) {
        case 0: lines.erase(at); break;
        case 1: lines.insert(at, std::string(*any())); break;
        case 2: std::iter_swap(at, any()); break;
        case 3: *at = steps[random.below(steps.size())]; break;
        case 4: lines.erase(at, std::max(at, any())); break;
        case 5: *lines.erase(at, std::max(at, any())) = random.chance(0.5) ? "seen" : "end"; break;
        default: {
            constexpr std::string_view characters = "0123456789 /-#=";
            if (at->empty()) break;
            (*at)[random.below(at->size())] = characters[random.below(characters.size())];
        }
    }
}

/// A position so like the other that many of the same steps apply, and often of another value.
Position neighbour_of(Random& random, Position position) {
    std::vector<Edge>& edges = position.graph.edges;
    const auto vertex = [&] { return static_cast<Vertex>(random.below(position.graph.vertices)); };
    const auto drop_one = [&](auto& list) {
        if (!list.empty()) list.erase(list.begin() + random.below(list.size()));
    };
    Deal& deal = position.deal;
    Formula& formula = position.formula;
    const int kind = random.between(0, 3);
    if (!deal.attacker.empty()) {
        if (kind == 0) deal.cap = !deal.cap;
        if (kind == 1) deal.transfer = !deal.transfer;
        if (kind == 2) deal.trump = deal.defender[0].suit;
        if (kind == 3) std::swap(deal.attacker[0], deal.defender[0]);
    } else if (!formula.prefix.empty()) {
        if (kind == 0) drop_one(formula.clauses);
        if (kind == 1) formula.clauses.push_back({random.between(1, 5)});
        if (kind > 1) formula.prefix[random.below(formula.prefix.size())].universal ^= true;
    } else if (kind == 0) {
        position.misere = !position.misere;
    } else if (kind == 1) {
        drop_one(edges);
    } else if (kind == 2 || position.settings.numbers("heights").empty()) {
        edges.push_back({vertex(), vertex()});
    } else {
        position.settings["heights"].numbers[vertex()] = random.between(1, 3);
    }
    return position;
}

Lines some_proof(Random& random, const Position& position) {
    return lines_of(proof_file(position, {.nimber = has_nimber(position) && random.chance(0.5)}));
}

TEST(ProofMutants, NoStepsProveAnotherValue) {
    Random random(3);
    for (const Game& game : games()) {
        for (int round = 0; round < 4; ++round) {
            const Position position = small_position(random, game);
            const Lines valid = some_proof(random, position);
            for (const std::string& claim : false_claims(position)) {
                Lines lines = valid;
                lines[2] = claim;
                for (int mutations = 0; mutations < 8; ++mutations) {
                    const Verification verdict = verdict_on(lines);
                    ASSERT_FALSE(verdict.valid) << joined(lines, "\n");
                    ASSERT_THAT(verdict.error, testing::ContainsRegex("^line [0-9]+"));
                    mutate_step(random, lines);
                }
            }
        }
    }
}

TEST(ProofMutants, NoLemmasProveAnotherValue) {
    Random random(6);
    for (const auto& [position, options] : positions_for_every_step()) {
        const Lines valid = lines_of(proof_file(position, options));
        for (int mutant = 0; mutant < 12; ++mutant) {
            Lines lines = valid;
            lines[2] = options.nimber
                           ? "nimber " + std::to_string(std::stoi(valid[2].substr(7)) ^ 1)
                       : valid[2] == "winner first" ? "winner second"
                                                    : "winner first";
            // The last lines are the nearest to the claim.
            lines.insert(lines.end() - 1, Lines{"all", "play 0", "nimber 1", "trim"}[mutant % 4]);
            for (int mutations = 0; mutations < mutant / 4; ++mutations) mutate_step(random, lines);
            ASSERT_FALSE(verdict_on(lines).valid) << write(position);
        }
    }
}

TEST(ProofMutants, EveryCitationCounts) {
    Random random(7);
    int changed = 0;
    for (const auto& [position, options] : positions_for_every_step()) {
        const Lines valid = lines_of(proof_file(position, options));
        for (int mutant = 0; mutant < 20; ++mutant) {
            const std::size_t at = random.below(valid.size());
            if (!valid[at].starts_with('#') && !valid[at].starts_with('=')) continue;
            Lines lines = valid;
            lines[at] = valid[at][0] + std::to_string(std::stoi(valid[at].substr(1)) + 1);
            EXPECT_FALSE(verdict_on(lines).valid) << write(position) << lines[at];
            ++changed;
        }
    }
    EXPECT_GT(changed, 20);
}

TEST(ProofMutants, StepsPassOnAnotherPositionOnlyIfTheClaimHoldsThere) {
    Random random(4);
    int passed = 0;
    int rejected = 0;
    for (const Game& game : games()) {
        for (int round = 0; round < 6; ++round) {
            const Position position = small_position(random, game);
            const Lines valid = some_proof(random, position);
            for (int mutant = 0; mutant < 15; ++mutant) {
                Lines lines = valid;
                lines[1] = trimmed(write(neighbour_of(random, position)));
                if (mutant % 3 == 0) mutate_step(random, lines);
                const Verification verdict = verdict_on(lines);
                ASSERT_TRUE(is_sound(verdict)) << joined(lines, "\n");
                ++(verdict.valid ? passed : rejected);
            }
        }
    }
    EXPECT_GT(passed, 100);
    EXPECT_GT(rejected, 500);
}

TEST(ProofMutants, EveryCutIsRejectedWithTheMissingLine) {
    const Lines valid = lines_of(proof_file(read("grid:3x5", {.game = "node-kayles"})));
    for (std::size_t kept = head; kept < valid.size(); ++kept) {
        EXPECT_THAT(
            verdict_on(Lines(valid.begin(), valid.begin() + kept)).error,
            testing::StartsWith("line " + std::to_string(kept + 1) + ": the proof is cut short"));
    }
}

TEST(ProofMutants, DamagedBytesNeverChangeTheClaim) {
    const std::string file =
        proof_file(read("grid:3x4", {.game = "node-kayles"}), {.nimber = true});
    const Verification original = verdict_on_file(file);
    ASSERT_TRUE(original.valid);
    for (std::size_t at = 0; at < file.size(); ++at) {
        ASSERT_FALSE(verdict_on_file(file.substr(0, at)).valid) << at;
        for (const int bit : {0, 3, 7}) {
            std::string damaged = file;
            damaged[at] = static_cast<char>(damaged[at] ^ 1 << bit);
            try {
                // A few bits of a frame, such as its window's size, do not change its text.
                const Verification verdict = verdict_on_file(damaged);
                ASSERT_TRUE(is_sound(verdict));
                ASSERT_TRUE(!verdict.valid || verdict.position == original.position) << at;
            } catch (const InputError& error) {
                ASSERT_THAT(error.what(), testing::HasSubstr("use a newer lastmove"));
            }
        }
    }
    EXPECT_FALSE(verdict_on_file(file + "x").valid);
    EXPECT_FALSE(verdict_on_file(file + file).valid);
}

}  // namespace
}  // namespace lastmove::test
