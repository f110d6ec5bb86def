#include "targets.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "base/text.hpp"
#include "lastmove/io.hpp"

namespace lastmove::fuzz {

const std::vector<Target>& targets() {
    static const std::vector<Target> all = {
        formats_target(), families_target(),    cards_target(), lines_target(),
        proofs_target(),  checkpoints_target(), rules_target()};
    return all;
}

void demand(bool holds, std::string_view property, std::string_view detail) {
    if (holds) return;
    throw std::logic_error("it is false that " + std::string(property) + ": " + printable(detail));
}

std::size_t take_choice(std::string_view& input, std::size_t count) {
    if (input.empty()) return 0;
    const auto byte = static_cast<unsigned char>(input[0]);
    input.remove_prefix(1);
    return byte % count;
}

bool has_large_number(std::string_view text) {
    for (std::size_t at = 0; (at = text.find_first_of("123456789", at)) != text.npos;) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
        if (end - at > 4 && end - at < 9) return true;
        at = end;
    }
    return false;
}

const std::vector<Position>& sample_positions() {
    static const std::vector<Position> all = [] {
        std::vector<Position> list;
        const auto add = [&](std::string text, const char* game, const char* format = "") {
            list.push_back(
                *Reader::from_text(std::move(text), {.game = game, .format = format}).next());
        };
        const std::string named = R"({"vertices":5,"labels":["a","b c","1-2","é","\"#"],)"
                                  R"("edges":[[0,1],[1,2],[2,3],[3,4],[4,0],[1,3]])";
        for (const char* game : {"node-kayles", "arc-kayles", "gp-avoidance", "edge-geography"}) {
            add(named + "}", game);
        }
        add("union(cycle:5,path:4)", "node-kayles");
        add("complement(grid:2x3)", "clique-forming");
        add("grid:2x3", "gp-achievement");
        add("cycle:5", "trail-trap");
        add(named + R"(,"tokens":[0]})", "uir");
        add(named + R"(,"tokens":[1],"heights":[1,2,1,2,1]})", "dif");
        add(named + R"(,"tokens":[0,2],"heights":[1,2,1,1,1]})", "upf");
        const std::string paths = R"({"vertices":3,"edges":[[0,1],[0,1],[1,2,4],[2,2],[2,0,3]])";
        add(paths + R"(,"tokens":[0]})", "edge-geography");
        add(paths + R"(,"distinct":true})", "partizan-edge-geography");
        add("Oslo\nOsaka\nAnkara\nÅbo\nAddis Ababa\n", "edge-geography", "words");
        add("6S 9H 6D / 7S AH 10D trump=H", "durak");
        add("6S 6H 9D / 6D 7H 8S 9S trump=D transfer=on", "durak");
        add("a1 b2 c1 / a2 c3 b1", "durak-defence");
        add("p cnf 4 3\na 1 0\ne 2 3 0\n1 2 4 0\n-1 -2 0\n3 -4 0\n", "qbf");
        return list;
    }();
    return all;
}

std::string scratch_path() {
    return std::filesystem::temp_directory_path() / ("lastmove-fuzz-" + std::to_string(getpid()));
}

std::string take_scratch() {
    std::ostringstream bytes;
    bytes << std::ifstream(scratch_path(), std::ios::binary).rdbuf();
    std::filesystem::remove(scratch_path());
    return bytes.str();
}

}  // namespace lastmove::fuzz
