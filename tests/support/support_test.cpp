#include <atomic>

#include "support/digest.hpp"
#include "support/work_queue.hpp"
#include "tests/helpers/helpers.hpp"

namespace roundfold {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;

constexpr TextLimits small_limits{.file_bytes = mebibyte, .line_bytes = 100};

TEST(Hex, TakesEitherCaseAndBlanks) {
  EXPECT_THAT(parse_hex(" 0xAb c\tD 0f "), ElementsAre(0xab, 0xcd, 0x0f));
  EXPECT_EQ(to_hex(Bytes{0xab, 0x01}), "ab01");
}

TEST(Hex, RefusesOddLengthsAndOtherLetters) {
  EXPECT_THAT([] { parse_hex("abc"); }, ThrowsMessage<InputError>(HasSubstr("odd number")));
  EXPECT_THAT([] { parse_hex("abzz"); }, ThrowsMessage<InputError>(HasSubstr("'zz'")));
}

TEST(Text, QuotedWordsSurviveTheShell) {
  for (const std::string word : {"plain", "two words", "it's", "$HOME;`x`", ""}) {
    EXPECT_EQ(run_program({"sh", "-c", "printf %s " + shell_quote(word)}).out, word);
  }
}

TEST(Digest, IsSha256) {
  // FIPS 180-2, appendix B.1.
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(TextFile, ReadsTheSameHoweverItWasSaved) {
  const Sandbox sandbox;
  for (const std::string& saved : {"a\nb"s, "a\r\nb"s, "a\rb"s, "\xEF\xBB\xBF"s + "a\nb",
                                   "\xFF\xFE"s + "a\0\r\0\n\0b\0"s, "\xFE\xFF"s + "\0a\0\n\0b"s}) {
    EXPECT_EQ(read_text(sandbox.write("file", saved), small_limits), "a\nb");
  }
}

TEST(TextFile, RefusesLongLinesBinaryDataAndEndlessInput) {
  const Sandbox sandbox;
  const auto reading = [](const std::string& path) {
    return [=] { read_text(path, small_limits); };
  };
  EXPECT_THAT(
      reading(sandbox.write("long", "ok\n" + std::string(101, 'x'))),
      ThrowsMessage<InputError>(HasSubstr("long:2: the line has 101 bytes; the limit is 100")));
  EXPECT_THAT(reading(sandbox.write("binary", "a\0b"s)),
              ThrowsMessage<InputError>(HasSubstr("binary:1: binary data")));
  EXPECT_THAT(reading("/dev/zero"), ThrowsMessage<InputError>(HasSubstr("limit of 1 MiB")));
  EXPECT_THAT(reading(sandbox.path()), ThrowsMessage<InputError>(HasSubstr("Is a directory")));
}

TEST(Process, ReportsExitCodesAndSignals) {
  EXPECT_EQ(run_program({"sh", "-c", "exit 7"}).code, 7);
  EXPECT_EQ(run_program({"sh", "-c", "kill -s KILL $$"}).code, -9);
  EXPECT_THROW(run_program({"no-such-program"}), ToolError);
}

TEST(Process, RunningOutOfTimeEndsTheChildrenToo) {
  const Sandbox sandbox;
  const Completion completion = run_process({.arguments = {"sh", "-c", "sleep 300 & echo $!; wait"},
                                             .output = sandbox.path("pid"),
                                             .time_limit = 2s});
  EXPECT_EQ(completion.ending, Completion::Ending::timed_out);
  const int child = std::stoi(read_file(sandbox.path("pid")));
  EXPECT_TRUE(eventually([&] { return !process_is_running(child); }));
}

TEST(WorkQueue, RunsTasksThatTasksAdd) {
  WorkQueue queue;
  std::atomic<int> done = 0;
  for (int i = 0; i < 50; ++i) queue.add([&] { queue.add_first([&] { ++done; }); });
  queue.run(4);
  EXPECT_EQ(done, 50);
}

TEST(WorkQueue, StopsAtAnErrorAndPassesItOn) {
  WorkQueue queue;
  bool ran_on = false;
  queue.add([] { throw InputError("stop"); });
  queue.add([&] { ran_on = true; });
  EXPECT_THROW(queue.run(1), InputError);
  EXPECT_FALSE(ran_on);
}

}  // namespace
}  // namespace roundfold
