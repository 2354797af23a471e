#include "app/report/figure.hpp"
#include "app/report/frontier.hpp"
#include "app/report/plot_layout.hpp"
#include "app/report/results_file.hpp"
#include "verif/tests/helpers.hpp"

namespace roundfold {
namespace {

Row routed(const std::string& parameters, int cells, double mbps, int brams = 0) {
  Row row;
  row.algorithm = "threefish-256";
  row.design = "threefish-256:" + parameters;
  row.device = "ice40-hx8k";
  row.status = status::routed;
  row.logic_cells = cells;
  row.brams = brams;
  row.throughput_mbps = mbps;
  return row;
}

TEST(Frontier, HoldsWhatNoOtherBeatsInCellsRamsAndThroughput) {
  Rows rows{routed("small", 1000, 100),      routed("fast", 2000, 900),
            routed("beaten", 2000, 800),     routed("twin", 1000, 100),
            routed("with RAM", 500, 950, 4), routed("more RAM", 500, 950, 5),
            routed("elsewhere", 9000, 10),   routed("failed", 1, 9999)};
  rows[6].device = "ecp5-25k";
  rows[7].status = status::failed;
  EXPECT_THAT(find_frontier(rows), ElementsAre(true, true, false, true, true, false, true, false));
}

TEST(Figure, SoftwareStandsOnlyBesideCoresOfItsBlockSize) {
  REQUIRE_TOOL(gnuplot_spec);
  Rows rows{routed("narrow", 1000, 100), routed("", 0, 500), routed("", 0, 2000)};
  rows[0].block_bits = rows[1].block_bits = 128;
  rows[2].block_bits = 512;
  rows[1].engine = "first";
  rows[2].engine = "second";
  EXPECT_THAT(draw_figure(rows), AllOf(HasSubstr("first, one thread"), Not(HasSubstr("second"))));

  rows.push_back(routed("wide", 4000, 900));
  rows.back().block_bits = 512;
  EXPECT_THAT(draw_figure(rows),
              AllOf(HasSubstr("first, 128 bits"), HasSubstr("second, 512 bits")));
}

TEST(PlotLayout, AnAxisIsLogarithmicAndHasTicksEvenForOnePoint) {
  EXPECT_DOUBLE_EQ((LogAxis{10, 1000}).fraction(100), 0.5);
  EXPECT_THAT(LogAxis::around({2500}).ticks(), ElementsAre(2000, 2500, 3000));
  for (int value = 100; value < 1000; ++value) {
    EXPECT_GE(LogAxis::around({value + 0.5}).ticks().size(), 2) << value;
  }
  EXPECT_THAT(LogAxis::around({10, 10'000}).ticks(), ElementsAre(10, 100, 1000, 10'000));
}

TEST(PlotLayout, LabelsStayInsideAndApart) {
  LabelPlacer placer(200, 100);
  std::vector<Box> placed;
  while (const auto box = placer.place(20, 50, 60, 14)) {
    EXPECT_GE(box->left, 0);
    for (const Box& other : placed) EXPECT_FALSE(box->overlaps(other));
    placed.push_back(*box);
  }
  EXPECT_GE(placed.size(), 2);
}

TEST(Csv, QuotesWhatItMustAndNeverStartsAFormula) {
  Row row = routed("unroll=4,stages=5", 1000, 100.5);
  row.note = "=1+\"1\"";
  const std::string csv = results_csv({row});
  EXPECT_THAT(csv, testing::StartsWith("algorithm,design,params,engine,device,"));
  EXPECT_THAT(csv,
              HasSubstr("\nthreefish-256,\"threefish-256:unroll=4,stages=5\",,,ice40-hx8k,,,routed,"
                        "\"'=1+\"\"1\"\"\","));
  EXPECT_THAT(csv, HasSubstr(",100.5,"));
}

class Reporting : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_TOOL(gnuplot_spec); }

  std::string store(const std::string& folder, const Rows& rows) {
    sandbox.write(folder + "/results.json", to_text(results_document(rows)));
    return sandbox.path(folder);
  }

  std::string page_for(const Rows& rows) {
    const Outcome outcome = run_roundfold({"report", store("run", rows)});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return read_file(sandbox.path("run/report.html"));
  }

  Sandbox sandbox;
};

TEST_F(Reporting, ThePageHasThePlotAndEveryRowAndFetchesNothing) {
  Row lost = routed("unroll=8", 9000, 0);
  lost.status = status::does_not_fit;
  const std::string page =
      page_for({routed("unroll=4", 1000, 200), routed("unroll=2", 2000, 100), lost});
  EXPECT_THAT(page, AllOf(HasSubstr("<svg"), HasSubstr("Pareto frontier"), HasSubstr("dominated"),
                          HasSubstr(">unroll=4<"), HasSubstr("<td>does_not_fit, stale</td>")));
  EXPECT_THAT(page, Not(testing::ContainsRegex("<script|<link|src=|href=.[^#]")));
  const std::string svg = read_file(sandbox.path("run/area-time.svg"));
  EXPECT_THAT(page, HasSubstr(svg.substr(svg.find("<svg"))));
}

TEST_F(Reporting, WithNothingRoutedThePageSaysSo) {
  EXPECT_THAT(page_for({}), HasSubstr("nothing to plot"));
}

TEST_F(Reporting, ABrowserSeesOddNamesAsText) {
  REQUIRE_TOOL("chromium");
  Row row = routed("<i>'a\"`b`&\nc", 1000, 200);
  row.note = "<i>note</i>";
  page_for({row});
  const Outcome browser = run_program(
      {"chromium", "--headless", "--no-sandbox", "--disable-background-networking",
       "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + sandbox.path("profile"),
       "--dump-dom", sandbox.path("run/report.html")});
  EXPECT_THAT(browser.out, AllOf(HasSubstr("&lt;i&gt;note&lt;/i&gt;"), HasSubstr("Pareto frontier"),
                                 Not(HasSubstr("<i>"))));
}

TEST_F(Reporting, MergingKeepsTheLaterOfTwoLikeRows) {
  const std::string first =
      store("a", {routed("unroll=4", 1000, 200), routed("unroll=8", 2000, 300)});
  const std::string second = store("b", {routed("unroll=4", 900, 250)});
  EXPECT_EQ(run_roundfold({"report", first, second}).code, 2);
  ASSERT_EQ(run_roundfold({"report", first, second, "--out", sandbox.path("both")}).code, 0);
  const Rows merged = read_results(sandbox.path("both"));
  ASSERT_EQ(merged.size(), 2);
  EXPECT_EQ(merged[0].logic_cells, 900);
  EXPECT_EQ(merged[1].logic_cells, 2000);
}

TEST(ResultsFile, BadInputIsNamed) {
  const Sandbox sandbox;
  const std::vector<std::pair<std::string, std::string>> refusals{
      {R"({"format": 1, "rows": [)", "not valid JSON"},
      {"[]", "not a results file"},
      {R"({"format": 2, "rows": []})", "this version reads format 1"},
      {R"({"format": 1, "rows": [{"algorithm": "x", "status": "routed", "luts": "many"}]})",
       "row 1: luts: expected a count"},
      {std::string(100'000, '['), "nested more than"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { read_results(sandbox.write("results.json", refusal.first)); },
                ThrowsMessage<InputError>(HasSubstr(refusal.second)));
  }
}

}  // namespace
}  // namespace roundfold
