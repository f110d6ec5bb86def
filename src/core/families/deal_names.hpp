// The names of the families of deals, which formats/cards makes.
#pragma once

#include <string_view>
#include <vector>

namespace lastmove {

struct DealFamilyInfo {
    std::string_view name;
    std::string_view parameters;
    std::string_view summary;
};

const std::vector<DealFamilyInfo>& deal_families();

/// The family whose name and a colon the text starts with, or null.
const DealFamilyInfo* find_deal_family(std::string_view text);

}  // namespace lastmove
