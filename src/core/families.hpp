// Named families of graphs, such as grid:3x5 and line(complete:6).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/position.hpp"

namespace lastmove {

struct FamilyInfo {
    std::string_view name;
    /// As typed after the name: ":RxC" or "(G,H)".
    std::string_view parameters;
    std::string_view summary;
};

/// The families of graphs, then those of durak deals.
const std::vector<FamilyInfo>& families();

/// Whether the text starts with the name of a family of graphs and a ':' or '('.
bool names_family(std::string_view text);

/// A family's name, taken apart and checked.
struct Family {
    std::string name;
    /// In order. A board always has two: queens:8 is {8, 8}.
    std::vector<std::uint64_t> numbers{};
    /// The P of random:N,P,SEED.
    double probability = 0;
    std::vector<Family> operands{};
};

/// Throws InputError for an unknown name or bad parameters, but not for a size.
Family parse_family(std::string_view text);

struct FamilySize {
    std::uint64_t vertices = 0;
    std::uint64_t edges = 0;
};

/// Without building the graph. Both saturate. Edges are an estimate where they are random,
/// and may be too few for a power, or for the line graph of a line graph or of a king, knight or
/// queens board.
FamilySize size_of(const Family& family);

/// Throws LimitError, before building anything, past the limits.
Graph build(const Family& family);

}  // namespace lastmove
