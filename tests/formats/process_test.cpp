#include "platform/process.hpp"

#include "helpers.hpp"

namespace lastmove::test {
namespace {

using End = ProcessResult::End;

TEST(Process, PassesMoreThanAPipeHolds) {
    const std::string input(1'000'000, 'x');
    std::string told;
    const auto tell = [&](std::string_view piece) { told += piece; };
    const ProcessResult result = run_program({"cat"}, {.input = input, .on_output = tell});
    EXPECT_EQ(told, input);
    EXPECT_TRUE(result.succeeded());
    EXPECT_EQ(result.output, input);
    EXPECT_TRUE(run_program({"true"}, {.input = input}).succeeded());
}

TEST(Process, LeavesArgumentsAlone) {
    EXPECT_EQ(run_program({"printf", "%s", "$HOME; * `x`"}).output, "$HOME; * `x`");
    EXPECT_THAT(split_command(R"(a  'b c' "d\"e" f\ g '' $x)"),
                ElementsAre("a", "b c", "d\"e", "f g", "", "$x"));
    EXPECT_THROW(split_command("a 'b"), InputError);
}

TEST(Process, TellsHowItEnded) {
    const ProcessResult failed = run_program({"sh", "-c", "echo oh >&2; exit 3"});
    EXPECT_EQ(failed.ending(), "exited with status 3");
    EXPECT_EQ(failed.errors, "oh\n");
    EXPECT_EQ(run_program({"sh", "-c", "kill -9 $$"}).end, End::signalled);
    EXPECT_EQ(run_program({"sleep", "100"}, {.seconds = 0.02}).end, End::timed_out);
    EXPECT_EQ(run_program({"sleep", "100"}, {.cancelled = [] { return true; }}).end,
              End::cancelled);
    EXPECT_EQ(run_program({"yes"}, {.most_output = 1000}).end, End::too_much_output);
    EXPECT_EQ(run_program({"sh", "-c", "sleep 100 & echo done"}).output, "done\n");
}

TEST(Process, NamesAMissingProgram) {
    EXPECT_FALSE(program_exists("no-such-program"));
    const auto run = [] { run_program({"no-such-program"}, {.package = "its-package"}); };
    EXPECT_THAT(run, testing::ThrowsMessage<SystemError>(HasSubstr("install its-package")));
}

}  // namespace
}  // namespace lastmove::test
