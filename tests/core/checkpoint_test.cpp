#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>

#include "batch/journal.hpp"
#include "games/prepare.hpp"
#include "lastmove/io.hpp"
#include "support/data.hpp"

namespace lastmove::test {
namespace {

/// A copy of a checkpoint that release 0.1.0 saved at a time limit, in the search of queens:16.
class OldCheckpoint : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::copy_file(data_path("checkpoint-runs/v1/stopped.lmc"), path_);
        settings_ = open_checkpoint({.game = "node-kayles"}, Detail::everything,
                                    {.path = path_, .description = "a test"})
                        ->settings();
        settings_.warn = [this](const std::string& message) { warnings_.push_back(message); };
    }
    void TearDown() override { std::filesystem::remove(path_); }

    Checkpoint opened(unsigned revision) {
        settings_.revision = revision;
        return Checkpoint(settings_);
    }

    static std::size_t restored_entries(Checkpoint& checkpoint, const std::string& family) {
        Context context(Options{});
        Table<2> table(context, std::size_t{1} << 20);
        checkpoint.begin(prepared(read(family, {.game = "node-kayles"})));
        checkpoint.restore({"node kayles values 1", &table});
        std::size_t count = 0;
        table.save(SIZE_MAX, [&](const SavedEntry&) { ++count; });
        return count;
    }

    const std::string path_ = testing::TempDir() + "checkpoint-" + std::to_string(getpid());
    Checkpoint::Settings settings_;
    std::vector<std::string> warnings_;
};

TEST_F(OldCheckpoint, GivesItsEntriesToItsOwnPositionOnly) {
    for (int run = 0; run < 2; ++run) {
        Checkpoint checkpoint = opened(0);
        EXPECT_EQ(restored_entries(checkpoint, "queens:15"), 0U);
        EXPECT_GT(restored_entries(checkpoint, "queens:16"), 0U);
        checkpoint.finish(false);
    }
    EXPECT_THAT(warnings_, testing::IsEmpty());
}

TEST_F(OldCheckpoint, IsRetiredByACorrection) {
    EXPECT_NE(opened(0).peek(), nullptr);
    {
        Checkpoint corrected = opened(1);
        EXPECT_EQ(corrected.peek(), nullptr);
        EXPECT_EQ(restored_entries(corrected, "queens:16"), 0U);
        corrected.finish(false);
    }
    EXPECT_EQ(opened(1).peek(), nullptr);
    EXPECT_THAT(warnings_, testing::ElementsAre(testing::HasSubstr("correction")));
    // The faulty release must not add its answers to the corrected ones.
    EXPECT_THROW(opened(0), InputError);
}

}  // namespace
}  // namespace lastmove::test
