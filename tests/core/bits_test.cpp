#include "base/bits.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/random.hpp"
#include "platform/kernel.hpp"

namespace lastmove {
namespace {

template <int Words>
std::set<int> members_of(const Bits<Words>& bits) {
    std::set<int> members;
    bits.for_each([&](int member) { members.insert(member); });
    return members;
}

template <int Words>
void expect_acts_as_a_set(int capacity) {
    Random random(capacity);
    EXPECT_EQ(Bits<Words>::full(capacity).count(), capacity);
    for (int round = 0; round < 20; ++round) {
        Bits<Words> a(capacity);
        Bits<Words> b = a.cleared();
        std::set<int> both;
        std::set<int> only_a;
        for (int member = 0; member < capacity; ++member) {
            if (random.chance(0.2)) b.insert(member);
            if (!random.chance(0.2)) continue;
            a.insert(member);
            (b.contains(member) ? both : only_a).insert(member);
        }
        EXPECT_EQ(members_of(a & b), both);
        EXPECT_EQ(members_of(a - b), only_a);
        EXPECT_TRUE((a ^ b) == (a | b) - (a & b));
        EXPECT_EQ(a.intersects(b), !both.empty());
        EXPECT_EQ(a.subset_of(b), only_a.empty());
        EXPECT_NE(a < b, b < a);
        for (const int member : members_of(a)) EXPECT_EQ(a.pop_lowest(), member);
        EXPECT_TRUE(a.empty());
    }
}

TEST(Bits, EveryWidthActsAsASet) {
    expect_acts_as_a_set<1>(64);
    expect_acts_as_a_set<2>(100);
    expect_acts_as_a_set<4>(256);
    expect_acts_as_a_set<any_width>(300);
    expect_acts_as_a_set<any_width>(1500);
}

TEST(Bits, PortableExtractAndDeposit) {
    EXPECT_EQ(extract_bits(0b1011'0010, 0b1111'0011), 0b10'1110U);
    EXPECT_EQ(deposit_bits(0b10'1110, 0b1111'0011), 0b1011'0010U);
    EXPECT_EQ(extract_bits(Word{1} << 63, Word{3} << 62), 2U);
}

}  // namespace
}  // namespace lastmove
