#include "project/process.h"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <thread>

#include "project/parallel.h"

namespace sam {
namespace {

TEST(SystemRunner, PassesWordsAsTheyAreAndMoreThanAPipeHolds) {
  SystemRunner runner;
  EXPECT_EQ(runner.Run({.words = {"printf", "%s|", "a b", "$HOME;*", ""}}).output, "a b|$HOME;*||");
  const std::string input(1 << 20, 'x');
  EXPECT_TRUE(runner.Run({.words = {"cat"}, .input = input}).output == input);
  EXPECT_EQ(runner.Run({.words = {"true"}, .input = input}).status, 0);
}

TEST(SystemRunner, ReportsHowTheChildEnded) {
  SystemRunner runner;
  const ProcessResult result = runner.Run({.words = {"sh", "-c", "echo $HOME >&2; exit 7"}, .variables = {"HOME=h"}});
  EXPECT_EQ(result.status, 7);
  EXPECT_EQ(result.errors, "h\n");
  EXPECT_EQ(runner.Run({.words = {"sh", "-c", "kill $$"}}).status, 143);
  EXPECT_EQ(runner.Run({.words = {"no such program"}}).status, kCannotStart);
}

// Were the jobs run in turn, the first would wait for ever.
TEST(RunInParallel, RunsAJobOnEachCoreAtOnce) {
  const unsigned cores = std::thread::hardware_concurrency();
  std::latch all_started(cores);
  RunInParallel(cores, [&](size_t /*index*/) { all_started.arrive_and_wait(); });
  EXPECT_TRUE(all_started.try_wait());
}

TEST(RunInParallel, FinishesNestedJobsAndRethrowsTheFirstFailure) {
  std::atomic<int> done = 0;
  const auto job = [&](size_t index) {
    RunInParallel(10, [&](size_t /*inner*/) { ++done; });
    if (index >= 3) throw std::runtime_error(std::to_string(index));
  };
  EXPECT_THAT([&] { RunInParallel(10, job); }, testing::ThrowsMessage<std::runtime_error>("3"));
  EXPECT_EQ(done, 100);
}

}  // namespace
}  // namespace sam
