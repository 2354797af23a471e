#include <atomic>
#include <thread>

#include "support/work_queue.hpp"
#include "verif/tests/helpers.hpp"

namespace roundfold {
namespace {

class Caching : public testing::Test {
 protected:
  CacheEntry obtain(int input) {
    return cache.obtain("kind", input, [&](Job& job) {
      job.write("product", "made");
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      return Json(++times_made);
    });
  }

  Sandbox sandbox;
  Cache cache{sandbox.path()};
  std::atomic<int> times_made = 0;
};

TEST_F(Caching, MakesAnEntryOnceForEachInput) {
  EXPECT_EQ(obtain(1).result, 1);
  EXPECT_EQ(obtain(2).result, 2);
  EXPECT_EQ(obtain(1).result, 1);
  EXPECT_EQ(read_file(obtain(1).folder / "product"), "made");
}

TEST_F(Caching, ThoseWhoAskAtOnceShareOneMaking) {
  WorkQueue queue;
  for (int i = 0; i < 4; ++i) queue.add([&] { EXPECT_EQ(obtain(1).result, 1); });
  queue.run(4);
  EXPECT_EQ(times_made, 1);
}

TEST_F(Caching, ADamagedEntryIsMadeAgain) {
  write_file(obtain(1).folder / "entry.json", "{\"res");
  EXPECT_EQ(obtain(1).result, 2);
}

TEST_F(Caching, AFailedJobStoresNothingButKeepsItsLogs) {
  const auto failing = [&] {
    return cache.obtain("kind", 1, [](Job& job) -> Json {
      job.run({"shell", "/bin/sh", "", {}}, {"step", {"-c", "echo ERROR: no luck; exit 4"}});
      return 0;
    });
  };
  EXPECT_THAT(failing,
              ThrowsMessage<ToolError>(AllOf(HasSubstr("shell exited with code 4: ERROR: no luck"),
                                             HasSubstr("logs: " + sandbox.path("failed")))));
  EXPECT_TRUE(fs::is_empty(sandbox.path("unfinished")));
  EXPECT_EQ(obtain(1).result, 1);
}

TEST_F(Caching, OpeningClearsLeftoversButNotWorkInProgress) {
  sandbox.write("unfinished/kind-abandoned/half", "");
  const CacheEntry entry = cache.obtain("kind", 1, [&](Job& job) {
    job.write("product", "made");
    const Cache another(sandbox.path());
    return Json(0);
  });
  EXPECT_TRUE(fs::exists(entry.folder / "product"));
  EXPECT_TRUE(fs::is_empty(sandbox.path("unfinished")));
}

}  // namespace
}  // namespace roundfold
