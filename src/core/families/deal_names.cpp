#include "core/families/deal_names.hpp"

namespace lastmove {

const std::vector<DealFamilyInfo>& deal_families() {
    static const std::vector<DealFamilyInfo> list{
        {"deal", "A,D,SEED[,PACK[,STOCK]]",
         "durak: A random cards against D from a pack (36), table rules, spades trump"},
        {"deals", "A,D,COUNT,SEED[,PACK[,STOCK]]",
         "durak: COUNT such deals, with the seeds from SEED up"},
        {"abstract-deals", "A,D,SUITS,RANKS,COUNT,SEED[,STOCK]",
         "durak: COUNT random deals from SUITS x RANKS cards, the paper's rules"},
        {"one-suit", "N", "durak: every way to share N cards of one suit, neither hand empty"}};
    return list;
}

const DealFamilyInfo* find_deal_family(std::string_view text) {
    for (const DealFamilyInfo& info : deal_families()) {
        if (text.starts_with(info.name) && text.substr(info.name.size()).starts_with(':')) {
            return &info;
        }
    }
    return nullptr;
}

}  // namespace lastmove
