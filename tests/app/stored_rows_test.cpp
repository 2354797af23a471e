// Rows that were stored stay whole: through a change of format, and beside later rows and files.
#include "algorithms/registry.hpp"
#include "app/measure/hardware_point.hpp"
#include "app/measure/migration.hpp"
#include "app/measure/precedence.hpp"
#include "app/measure/rerun.hpp"
#include "app/measure/results_file.hpp"
#include "app/measure/results_folder.hpp"
#include "tests/helpers/sample_rows.hpp"
#include "tests/helpers/shell.hpp"

namespace roundfold {
namespace {

// Some of the rows that release 0.1.0 shipped, unchanged.
fs::path released_results() { return data_folder() / "tests/app/released/results.json"; }

Strings subjects_of(const Rows& rows) {
  Strings subjects;
  for (const Row& row : rows) subjects.push_back(row.subject());
  return subjects;
}

TEST(Format1, RowsTakeTodaysNamesForWhatWasMeasuredAndKeepAllElse) {
  const Rows rows = read_results(released_results());
  ASSERT_THAT(
      subjects_of(rows),
      ElementsAre("threefish-256:mask=no", "threefish-256", "skein-256:unroll=4,stages=5,mask=no",
                  "threefish-256:width=8", "skein-256:width=16,mac=yes", "serpent",
                  "threefish-256 on cpu:avx2", "skein-256 on avr:small"));
  EXPECT_EQ(rerun_command(rows[0]), "roundfold synth threefish-256:mask=no --device ecp5-25k");

  const Json before = Json::parse(read_file(released_results()))["rows"];
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Json expected = before[i];
    expected.erase("frontier");
    if (rows[i].design) {
      const Design design = parse_design(*rows[i].design);
      expected.update({{"design", design.name}, {"params", params_of(design)}});
    }
    const Json after = row_to_json(rows[i]);
    for (const auto& [field, value] : expected.items()) EXPECT_EQ(after.at(field), value) << field;
  }
}

TEST(Format1, WideMacsAndUsersCoresAreNotCalledUnmasked) {
  const auto migrated = [](const std::string& design, const Json& params) {
    Row row;
    row.algorithm = design.substr(0, design.find(':'));
    row.design = design;
    row.params = params;
    row.note = "roundfold sim " + design + " --seed 1";
    return from_format_1(row);
  };
  const Row mac = migrated("skein-512:unroll=4,mac=yes", {{"mask", "no"}});
  EXPECT_EQ(mac.design, "skein-512:unroll=4,mac=yes");
  EXPECT_EQ(mac.params["mask"], "yes");

  const Json own = {{"top", "mine"}};
  EXPECT_EQ(migrated("threefish-256:top=mine", own).design, "threefish-256:top=mine");
  EXPECT_EQ(migrated("threefish-256:top=mine", own).params, own);
  EXPECT_EQ(migrated("skein-256:mask=yes,top=mine,mask=yes", own).design,
            "skein-256:top=mine,mask=yes");

  EXPECT_EQ(migrated("skein-256", {{"mask", "no"}}).note,
            "roundfold sim skein-256:mask=no --seed 1");
  // As when a row from today's `synth --json` is put into a document of that format.
  EXPECT_EQ(migrated("skein-256", {{"mask", "yes"}}).design, "skein-256");
}

Row with_seeds(int seeds, const std::string& sources, const char* status = status::routed) {
  Row row = routed("unroll=4", 1000, 200);
  row.status = status;
  row.provenance = {{"sources_sha256", sources}};
  for (int seed = 1; seed <= seeds; ++seed) {
    row.provenance["seeds"].push_back(seed);
    row.provenance["routes"].push_back({{"seed", seed}, {"status", status}});
  }
  return row;
}

TEST(Precedence, ARowGivesWayOnlyToOneThatTellsAsMuchOrIsOfOtherSources) {
  const Row stored = with_seeds(3, "a");
  for (const Row& worse :
       {with_seeds(2, "a"), with_seeds(0, "a", status::synthesized),
        with_seeds(5, "a", status::unroutable), with_seeds(5, "a", status::timeout),
        with_seeds(5, "b", status::timeout), with_seeds(5, "b", status::failed)}) {
    const Merger merger = merge_into({stored}, {worse});
    EXPECT_EQ(row_to_json(merger.rows.at(0)), row_to_json(stored)) << worse.status;
    EXPECT_EQ(merger.upheld.size(), 1);
  }
  for (const Row& newer :
       {with_seeds(4, "a"), with_seeds(1, "b"), with_seeds(0, "b", status::does_not_fit)}) {
    const Merger merger = merge_into({stored}, {newer});
    EXPECT_EQ(row_to_json(merger.rows.at(0)), row_to_json(newer)) << newer.status;
    EXPECT_EQ(row_to_json(merger.replaced.at(0)), row_to_json(stored));
  }
  EXPECT_TRUE(merge_into({stored}, {stored}).replaced.empty());
}

class StoredRows : public ShellTest {
 protected:
  void SetUp() override { REQUIRE_TOOL("gnuplot"); }

  void store(const std::string& run, const Rows& rows) const {
    folder.write(run + "/results.json", to_text(results_document(rows)));
  }

  [[nodiscard]] Rows rows_in(const std::string& path) const {
    return read_results(folder.path(path));
  }
};

TEST_F(StoredRows, OfBothFormatsAreMergedComparedAndResumedWithoutMixingUpTheMask) {
  Row masked = rows_in(released_results()).at(1);
  masked.logic_cells = 1;
  store("new", {masked});
  output_of("mkdir old && cp " + shell_quote(released_results().string()) + " old");

  const Json changes = Json::parse(output_of("roundfold report --diff old new --json"))["changes"];
  EXPECT_EQ(changes[0]["figures"]["logic_cells"]["before"], 2918);

  folder.write("plan.toml", R"(devices = "ecp5-25k"
                               [[hardware]]
                               algorithm = "skein-256"
                               unroll = 4
                               stages = 5
                               mask = ["yes", "no"])");
  const Json left =
      Json::parse(output_of("roundfold sweep plan.toml --out old --resume "
                            "--dry-run --json"))["points"];
  EXPECT_EQ(left[0]["design"], "skein-256:unroll=4,stages=5");
  EXPECT_EQ(left[0]["reason"], "new");

  output_of("roundfold report old new --out old");
  EXPECT_EQ(Json::parse(output_of("cat old/results.json"))["format"], 2);
  const Rows merged = rows_in("old");
  EXPECT_EQ(subjects_of(merged), subjects_of(rows_in(released_results())));
  EXPECT_EQ(merged[0].logic_cells, 2662);
  EXPECT_EQ(merged[1].logic_cells, 1);
  EXPECT_EQ(rows_in("old/replaced.json").at(0).logic_cells, 2918);
}

TEST_F(StoredRows, AReportRefusesToLoseThoseOfItsOutFolder) {
  store("a", {with_seeds(3, "a")});
  store("other", {routed("unroll=8", 2000, 300)});
  store("fewer", {with_seeds(1, "a")});
  store("edited", {with_seeds(3, "b")});
  const std::string whole = output_of("cat a/results.json");
  for (const std::string runs : {"other", "fewer", "edited", "shipped", "--diff fewer other"}) {
    expect_error("roundfold report " + runs + " --out a", 2, "1 measured row that would be lost");
    EXPECT_EQ(output_of("cat a/*"), whole);
  }

  output_of("roundfold report a fewer other --out a");
  EXPECT_EQ(rows_in("a").size(), 2);
  EXPECT_EQ(rows_in("a").front().provenance["seeds"].size(), 3);

  store("more", {with_seeds(4, "a")});
  output_of("roundfold report more other --out a");
  output_of("roundfold report edited --out a --force");
  EXPECT_EQ(rows_in("a").size(), 1);
  EXPECT_EQ(rows_in("a/replaced.json").size(), 3);
}

TEST_F(StoredRows, ThatCannotBeReadAreNeverReplaced) {
  store("a", {with_seeds(1, "a")});
  for (const char* text : {"", R"({"format": 3, "rows": []})", R"({"mine": 1})"}) {
    folder.write("out/results.json", text);
    for (const std::string command : {"report a", "report a --force", "sweep quick"}) {
      expect_error("roundfold " + command + " --out out", 2, "it is left as it is");
      EXPECT_EQ(output_of("cat out/*"), text);
    }
  }
}

TEST_F(StoredRows, AReportIsNotDrawnOverAUsersFiles) {
  store("a", {with_seeds(1, "a")});
  folder.write("a/results.csv", "my,table");
  EXPECT_EQ(output_of("roundfold report a >/dev/null && cat a/results.yours-1.csv"), "my,table");

  // As release 0.1.0 left it, on no list.
  output_of("rm a/*");
  store("a", {with_seeds(1, "a")});
  folder.write("a/.report-files", "");
  folder.write("a/results.csv", results_csv({}));
  output_of("roundfold report a");
  for (const std::string edit : {"first", "second"}) {
    output_of("echo " + edit + " >a/tables.tex && roundfold report a && roundfold report a");
  }
  EXPECT_EQ(output_of("cat a/*yours*"), "first\nsecond\n");
  EXPECT_THAT(output_of("cat a/tables.tex"), HasSubstr("documentclass"));
}

TEST_F(StoredRows, DraftsOfKilledWritersGoAndThoseOfLiveOnesStay) {
  store("a", {with_seeds(1, "a")});
  for (const std::string name :
       {".roundfold.1", ".roundfold.2", "results.json.3", "report.html.4", "my film.5"}) {
    folder.write("out/" + name + ".partial", "half");
  }
  const Descriptor writer = try_lock(folder.path("out/.roundfold.2.partial"));
  EXPECT_EQ(output_of("roundfold report a --out out >/dev/null && ls -A out | grep partial"),
            ".roundfold.2.partial\nmy film.5.partial\n");

  folder.write("cases/.roundfold.1.partial", "half");
  output_of("roundfold vectors serpent --cases 1 --out cases && ! ls -A cases | grep partial");
}

}  // namespace
}  // namespace roundfold
