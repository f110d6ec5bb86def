// A proof, packed or as text. One that is accepted must agree with the solver.
#include <sstream>

#include "lastmove/io.hpp"
#include "proof/lines.hpp"
#include "proof/verify.hpp"
#include "targets.hpp"

namespace lastmove::fuzz {
namespace {

bool run_proofs(std::string_view input) {
    if (has_large_number(input)) return false;
    Options options{.threads = 1, .memory = 64 << 20, .time = 1};
    std::istringstream stream{std::string(input)};
    Verification found;
    if (!accepts([&] { found = proof::verify_stream(stream, options); })) return false;
    demand(found.valid == (found.error + found.limit).empty(), "a rejection has a reason");
    if (!found.valid) return false;
    options.nimber = found.nimber.has_value();
    const Result result = solve(found.position, options);
    demand(!result.limit.empty() || (result.winner == found.winner &&
                                     result.nimber == found.nimber && result.score == found.score),
           "a valid proof agrees with the solver");
    return true;
}

std::vector<std::string> proof_seeds() {
    std::vector<std::string> seeds;
    std::vector<Position> positions = sample_positions();
    // Just large enough for the steps that small positions do without.
    for (
        const char* text :
        {R"({"game":"node-kayles","vertices":13,"edges":[[0,1],[1,2],[2,3],[3,4],[4,5],[5,6],[6,7],[7,8],[8,9],[9,10],[10,11],[2,12]]})",
         R"({"game":"upr","vertices":9,"edges":[[0,1],[1,2],[2,3],[3,4],[4,5],[5,6],[6,7],[7,8],[1,3],[5,7]],"tokens":[4,3],"heights":[1,2,1,1,1,1,1,2,1]})",
         R"({"game":"dir","vertices":6,"edges":[[0,1],[0,2],[1,2],[2,3],[3,4],[2,5],[5,0]],"tokens":[0]})"}) {
        positions.push_back(proof::position_in(text).value());
    }
    positions.push_back(positions[positions.size() - 3]);
    positions.back().misere = true;
    positions.push_back(read("hypercube:4", {.game = "gp-avoidance"}));
    positions.push_back(read("complete:7", {.game = "trail-trap"}));
    for (const Position& position : positions) {
        for (const bool nimber : {false, true}) {
            const Options options{.nimber = nimber, .threads = 1, .memory = 64 << 20};
            if (!accepts([&] { prove(position, options, scratch_path()); })) continue;
            std::istringstream file(take_scratch());
            if (seeds.empty()) seeds.push_back(file.str());
            proof::LineReader lines(file, SIZE_MAX);
            std::string& text = seeds.emplace_back();
            while (const auto line = lines.next()) text.append(*line).append("\n");
        }
    }
    seeds.emplace_back(R"(lastmove-proof 1
{"game":"node-kayles","vertices":3,"edges":[[0,1]]}
winner second
items
sum 1
all
play 0
end
end
all
play 0
end
end
end
)");
    return seeds;
}

}  // namespace

Target proofs_target() { return {"proofs", run_proofs, proof_seeds}; }

}  // namespace lastmove::fuzz
