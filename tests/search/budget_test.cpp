#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <list>

#include "core/symmetry.hpp"
#include "platform/machine.hpp"
#include "search/context.hpp"

namespace lastmove {
namespace {

constexpr std::size_t mebibyte = 1 << 20;

template <class Work>
std::string_view limit_under(const Options& options, const Work& work) {
    return limit_met([&] { within_limits(options, work); });
}

TEST(Budget, CountsWhatIsAllocatedAndFreed) {
    const Options options{.memory = 20 * mebibyte};
    EXPECT_EQ(limit_under(options, [] { return std::vector<char>(30 * mebibyte); }), "memory");
    EXPECT_EQ(limit_under(options, [] { return std::list<int>(mebibyte); }), "memory");
    const auto again_and_again = [] {
        for (int round = 0; round < 20; ++round) std::vector<char>(5 * mebibyte).at(0) = 1;
    };
    EXPECT_EQ(limit_under(options, again_and_again), "");
}

TEST(Budget, CallsThatTakeTheDefaultShareIt) {
    const std::size_t most = memory_limit({}) / 4 * 3;
    const Budget second({});
    const Budget own({.memory = memory_limit({})});
    {
        Budget first({});
        first.count(static_cast<std::ptrdiff_t>(most));
        EXPECT_FALSE(second.has_room(most));
        EXPECT_TRUE(own.has_room(most));
    }
    EXPECT_TRUE(second.has_room(most));
}

TEST(Budget, StopsNautyAndLeavesItFitForUse) {
    const Adjacency isolated(Graph{.vertices = 200});
    Budget budget({});
    int checks = 0;
    budget.cancel_if([&] { return ++checks > 5; });
    const auto search = [&] {
        const Budget::Scope scope(&budget);
        find_symmetry(isolated, {.canonical = true});
    };
    EXPECT_EQ(limit_met(search), "interrupt");
    EXPECT_EQ(find_symmetry(Adjacency(Graph{.vertices = 4}), {.canonical = true}).order, 24);
}

TEST(Budget, ATableThatLeavesOffGrowingGivesNoWrongValue) {
    std::atomic<bool> cancel{false};
    Context context({.threads = 1, .memory = 200 * mebibyte, .cancel = &cancel});
    auto& table = context.table<1>();
    constexpr std::uint32_t count = 400'000;
    const auto kept = [&] {
        std::uint32_t found = 0;
        for (std::uint32_t key = 0; key < count; ++key) {
            const auto value = table.find({key});
            found += value ? 1 : 0;
            if (value && *value != key) ADD_FAILURE() << key;
        }
        return found;
    };
    table.make_room(count);
    for (std::uint32_t key = 0; key < count; ++key) table.store({key}, key, 1);
    const std::uint32_t before = kept();
    const std::size_t used = context.budget().used();
    cancel = true;
    table.make_room(100 * std::size_t{count});
    EXPECT_LE(context.budget().used(), 2 * used);
    EXPECT_LT(kept(), before);
    EXPECT_GT(kept(), 0U);
}

class Container : public testing::Test {
protected:
    ~Container() override { std::filesystem::remove_all(root_); }

    void write(const std::string& path, const std::string& text) const {
        std::filesystem::create_directories((root_ / path).parent_path());
        std::ofstream(root_ / path) << text << '\n';
    }
    ContainerLimits limits_of(const std::string& groups) const {
        write("groups", groups);
        return container_limits(root_ / "groups", root_);
    }

private:
    std::filesystem::path root_ =
        testing::TempDir() + "lastmove-groups-" + std::to_string(getpid());
};

TEST_F(Container, HasTheLeastLimitsOfItsGroupsInVersion2) {
    write("pod:a:b/memory.max", "max");
    write("pod:a:b/cpu.max", "250000 100000");
    write("pod:a:b/job/memory.high", "5000");
    write("pod:a:b/job/cpu.max", "max 100000");
    EXPECT_EQ(limits_of("0::/pod:a:b/job").memory, 5000U);
    EXPECT_EQ(limits_of("0::/pod:a:b/job").cores, 3U);
    EXPECT_EQ(limits_of("0::/pod:a:b").memory, SIZE_MAX);
    write("memory.max", "4000");
    EXPECT_EQ(limits_of("0::/pod:a:b/job").memory, 4000U);
    EXPECT_EQ(limits_of("0::/").memory, 4000U);
}

TEST_F(Container, HasTheLeastLimitsOfItsGroupsInVersion1) {
    write("memory/a:b/memory.limit_in_bytes", "7000");
    write("cpu,cpuacct/cpu.cfs_quota_us", "-1");
    write("cpu,cpuacct/a:b/cpu.cfs_quota_us", "50000");
    write("cpu,cpuacct/a:b/cpu.cfs_period_us", "100000");
    const ContainerLimits limits = limits_of("4:memory:/a:b\n3:cpu,cpuacct:/a:b\n0::/");
    EXPECT_EQ(limits.memory, 7000U);
    EXPECT_EQ(limits.cores, 1U);
}

}  // namespace
}  // namespace lastmove
