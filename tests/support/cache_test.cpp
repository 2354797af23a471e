#include <atomic>
#include <thread>

#include "support/cache_contents.hpp"
#include "support/cache_workspace.hpp"
#include "support/work_queue.hpp"
#include "tests/helpers/helpers.hpp"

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

using Damage = std::function<void(const fs::path&)>;

// Each way to damage each kind of file in an entry.
void for_each_damage(const std::function<void(const char* name, const Damage&)>& visit) {
  const std::vector<Damage> damages{
      [](const fs::path& file) { fs::remove(file); },
      [](const fs::path& file) { fs::resize_file(file, 0); },
      [](const fs::path& file) { fs::resize_file(file, fs::file_size(file) - 1); },
      [](const fs::path& file) { write_file(file, read_file(file).replace(0, 1, "?")); },
      [](const fs::path& file) { write_file(file, R"({"format": 1, "result": {}})"); }};
  for (const char* name : {"product", "entry.json", "entry.sha256"}) {
    SCOPED_TRACE(name);
    for (const Damage& damage : damages) visit(name, damage);
  }
}

TEST_F(Caching, ADamagedEntryIsMadeAgain) {
  for_each_damage([&](const char* name, const Damage& damage) {
    const CacheEntry entry = obtain(1);
    damage(entry.folder / name);
    EXPECT_THROW((void)cache.without_making().obtain("kind", 1, {}), CacheMiss);
    EXPECT_EQ(obtain(1).result, entry.result.get<int>() + 1);
    EXPECT_EQ(read_file(entry.folder / "product"), "made");
  });
}

TEST_F(Caching, AnEntryInAnothersPlaceOrAFileThereIsMadeAgain) {
  const fs::path folder = obtain(1).folder;
  fs::remove_all(folder);
  fs::copy(obtain(2).folder, folder);
  EXPECT_EQ(obtain(1).result, 3);
  fs::remove_all(folder);
  write_file(folder, "");
  EXPECT_EQ(obtain(1).result, 4);
}

TEST_F(Caching, AFileThatAUserAddsIsNoDamage) {
  write_file(obtain(1).folder / "notes", "mine");
  EXPECT_EQ(obtain(1).result, 1);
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
  sandbox.write("unfinished/kind-" + cache_layout::random_key() + "/half", "");
  const CacheEntry entry = cache.obtain("kind", 1, [&](Job& job) {
    job.write("product", "made");
    const Cache another(sandbox.path());
    return Json(0);
  });
  EXPECT_TRUE(fs::exists(entry.folder / "product"));
  EXPECT_TRUE(fs::is_empty(sandbox.path("unfinished")));
}

TEST_F(Caching, WithoutMakingItOnlyFinds) {
  const auto find = [&] { return cache.without_making().obtain("kind", 1, {}); };
  EXPECT_THROW(find(), CacheMiss);
  obtain(1);
  EXPECT_EQ(find().result, 1);
}

TEST_F(Caching, AWorkspaceIsHeldAndSparedUntilItEnds) {
  fs::path folder;
  {
    const CacheWorkspace workspace(cache, "kind");
    folder = workspace.folder();
    prune_cache(sandbox.path(), {.age = {}, .bytes = 0});
    EXPECT_TRUE(fs::exists(folder));
    EXPECT_TRUE(CacheWorkspace::is_held(folder));
  }
  EXPECT_FALSE(fs::exists(folder));
  EXPECT_FALSE(CacheWorkspace::is_held(folder));
}

class CacheCommand : public testing::Test {
 protected:
  static CacheEntry use(const Cache& cache, int input) {
    return cache.obtain("kind", input, [](Job& job) {
      job.write("product", std::string(mebibyte, 'x'));
      return Json(0);
    });
  }

  static void age(const fs::path& path, int days) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::days(days));
  }

  // Of a mebibyte, and last used that many days ago.
  fs::path entry_of_age(int days) {
    fs::path folder = use(Cache(root), days).folder;
    age(folder / "entry.json", days);
    return folder;
  }

  Outcome run(Strings arguments) {
    arguments.insert(arguments.begin(), {"cache", "--json"});
    return run_roundfold(arguments, {{"ROUNDFOLD_CACHE", root}});
  }

  Sandbox sandbox;
  fs::path root = sandbox.path("cache");
};

TEST_F(CacheCommand, ShowsEachKindAndCountsASharedFileOnce) {
  const fs::path product = entry_of_age(1) / "product";
  entry_of_age(2);
  (void)Cache(root).obtain("other", 1, [&](Job& job) {
    job.link(product);
    return Json(0);
  });
  const Json shown = run({}).json();
  EXPECT_EQ(shown["path"], root.string());
  EXPECT_EQ(shown["entries"], 3);
  EXPECT_EQ(shown["kinds"]["kind"]["entries"], 2);
  EXPECT_EQ(shown["bytes"].get<std::size_t>() / mebibyte, 2);
}

TEST_F(CacheCommand, PrunesByTheLastUse) {
  const fs::path recent = entry_of_age(1);
  entry_of_age(5);
  const fs::path old = entry_of_age(20);
  const fs::path used_again = entry_of_age(30);
  use(Cache(root), 30);
  EXPECT_EQ(run({"prune", "--older-than", "2w"}).json()["removed"]["entries"], 1);
  EXPECT_FALSE(fs::exists(old));
  EXPECT_EQ(run({"prune", "--max-size", "3M"}).json()["entries"], 2);
  EXPECT_TRUE(fs::exists(recent) && fs::exists(used_again));
}

TEST_F(CacheCommand, SparesWhatARunningCommandHasUsed) {
  entry_of_age(1);
  entry_of_age(2);
  {
    const CacheEntry held = use(Cache(root), 2);
    const Json pruned = run({"prune", "--all"}).json();
    EXPECT_EQ(pruned["removed"]["entries"], 1);
    EXPECT_EQ(pruned["in_use"], 1);
    EXPECT_TRUE(fs::exists(held.folder / "product"));
  }
  EXPECT_TRUE(eventually([&] { return run({"prune", "--all"}).json()["entries"] == 0; }));
  EXPECT_TRUE(fs::is_empty(root / "locks"));
}

TEST_F(CacheCommand, CountsAndPrunesDamagedEntries) {
  int entries = 0;
  for_each_damage(
      [&](const char* name, const Damage& damage) { damage(entry_of_age(++entries) / name); });
  const fs::path emptied = entry_of_age(++entries);
  for (const auto& file : fs::directory_iterator(emptied)) fs::resize_file(file, 0);

  EXPECT_EQ(run({}).json()["entries"], entries);
  EXPECT_EQ(run({"prune", "--all"}).json()["removed"]["entries"], entries);
  EXPECT_TRUE(fs::is_empty(root / "kind"));
}

TEST_F(CacheCommand, LeavesFilesThatAreNotOurs) {
  const fs::path entry = entry_of_age(1);
  const std::string key = cache_layout::random_key();
  age(fs::path(sandbox.write("cache/failed/kind-" + key + "/rerun.sh", "")).parent_path(), 1);
  Strings kept;
  for (const std::string& name :
       Strings{"notes", "kind/notes", "kind/" + key + "/entry.json", "failed/mine/rerun.sh",
               "unfinished/novel", "locks/bike", "users/me"}) {
    kept.push_back(sandbox.write("cache/" + name, "{}"));
  }
  fs::create_directory(root / "saved");
  kept.push_back(root / "saved" / entry.filename());
  fs::copy(entry, kept.back());
  fs::create_directory_symlink(kept.back(), entry / "link");

  EXPECT_EQ(run({"prune", "--all"}).json()["removed"]["entries"], 2);
  for (const std::string& path : kept) EXPECT_TRUE(fs::exists(path)) << path;
  EXPECT_TRUE(fs::exists(fs::path(kept.back()) / "product"));
}

TEST_F(CacheCommand, MakesNoCacheAndRefusesVagueRequests) {
  EXPECT_EQ(run({}).json()["entries"], 0);
  EXPECT_EQ(run({"prune", "--all"}).code, 0);
  EXPECT_FALSE(fs::exists(root));
  for (const Strings& request : std::vector<Strings>{{"prune"},
                                                     {"--all"},
                                                     {"clean"},
                                                     {"prune", "--max-size", "10"},
                                                     {"prune", "--older-than", "1.5d"},
                                                     {"prune", "--all", "--older-than", "1d"}}) {
    EXPECT_EQ(run(request).code, 2) << join(request, " ");
  }
}

TEST(Resources, TheTightestControlGroupCounts) {
  const Sandbox unified;
  unified.write("proc/self/cgroup", "0::/a/b\n");
  unified.write("sys/fs/cgroup/a/b/memory.max", "max\n");
  unified.write("sys/fs/cgroup/a/b/cpu.max", "250000 100000\n");
  unified.write("sys/fs/cgroup/a/memory.max", "5000\n");
  unified.write("sys/fs/cgroup/a/cpu.max", "max 100000\n");
  EXPECT_EQ(cgroup_limits(unified.path()).memory_bytes, 5000);
  EXPECT_EQ(cgroup_limits(unified.path()).processors, 2);

  const Sandbox container;
  EXPECT_EQ(cgroup_limits(container.path()).memory_bytes, std::nullopt);
  container.write("proc/self/cgroup", "4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n");
  container.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
  container.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  container.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cgroup_limits(container.path()).memory_bytes, 7000);
  EXPECT_EQ(cgroup_limits(container.path()).processors, 1);
}

TEST(Resources, TasksShareTheMemoryAndOneThatIsTooLargeRunsAlone) {
  WorkQueue queue;
  std::atomic<int> taken = 0;
  std::atomic<int> started = 0;
  for (const int memory : {4, 4, 4, 25, 4, 7}) {
    const auto task = [&, memory] {
      EXPECT_LE(taken += memory, std::max(memory, 10));
      ++started;
      EXPECT_TRUE(eventually([&] { return started >= 2; }));
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      taken -= memory;
    };
    queue.add(task, memory);
  }
  queue.run(4, 10);
  EXPECT_EQ(started, 6);
}

}  // namespace
}  // namespace roundfold
