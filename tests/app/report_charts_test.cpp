// What the report's charts show, and where, before any tool draws them.
#include <fmt/format.h>

#include "app/measure/frontier.hpp"
#include "app/measure/results_file.hpp"
#include "app/report/best.hpp"
#include "app/report/charts.hpp"
#include "app/report/curve_plot.hpp"
#include "app/report/letters.hpp"
#include "app/report/plot_layout.hpp"
#include "tests/helpers/helpers.hpp"
#include "tests/helpers/sample_rows.hpp"
#include "verif/record/random.hpp"

namespace roundfold {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

Strings words_of(const Drawing& drawing) {
  Strings words;
  for (const Text& text : drawing.texts) words.push_back(replace_all(text.words, "†", ""));
  return words;
}

Drawing first_panel(const Chart& chart) { return chart.panels.at(0).drawing; }

TEST(Frontier, HoldsWhatNoOtherBeatsInCellsRamsAndThroughput) {
  Rows rows{routed("small", 1000, 100),      routed("fast", 2000, 900),
            routed("beaten", 2000, 800),     routed("twin", 1000, 100),
            routed("with RAM", 500, 950, 4), routed("more RAM", 500, 950, 5),
            routed("elsewhere", 9000, 10),   routed("failed", 1, 9999)};
  rows[6].device = "ecp5-25k";
  rows[7].status = status::failed;
  EXPECT_THAT(find_frontier(rows), ElementsAre(true, true, false, true, true, false, true, false));
}

TEST(Best, NamesTheFastestTheBestPerCellAndTheSmallestBesideSoftware) {
  Rows rows{routed("a", 300, 17, 3),   routed("b", 3000, 950),      routed("c", 6000, 1500),
            routed("d", 10, 9999),     measured("cpu:avx2", 8000),  measured("avr:small", 0.1),
            measured("avr:fast", 0.5), measured("mcs51:fast", 0.03)};
  rows[3].status = status::unroutable;
  Strings found;
  for (const auto& line : best_table(rows).lines) {
    found.push_back(join({line.cells[1], line.cells[2], line.cells[3]}, "; "));
  }
  EXPECT_THAT(found, ElementsAre("8051 at 12 MHz; fastest; mcs51:fast†",
                                 "AVR at 16 MHz; fastest; avr:fast†",
                                 "cpu:avx2; fastest; cpu:avx2†", "ice40-hx8k; fastest; c†",
                                 "ice40-hx8k; per cell; b†", "ice40-hx8k; smallest; a†"));
  EXPECT_THAT(words_of(first_panel(platform_chart(rows))),
              IsSupersetOf({"8051 at 12 MHz", "0.03", "AVR at 16 MHz", "0.5", "cpu:avx2", "8,000",
                            "ice40-hx8k", "1,500"}));
  EXPECT_THAT(words_of(first_panel(flash_chart(rows))),
              IsSupersetOf({"small (120 B)", "AVR, in clocks", "8051, in machine cycles"}));
}

TEST(Best, OneStreamIsFromItsOwnRowAndNeverBeatsIndependentBlocks) {
  Rows rows{measured("cpu:a", 3812), measured("cpu:a", 3719), measured("cpu:a", 9000),
            measured("cpu:b", 3623)};
  rows[0].mode = "single";
  rows[1].mode = "many";
  rows[1].single_stream_mbps = 4998;
  rows[2].mode = "tree";
  rows[3].single_stream_mbps = 3984;
  const Strings words = words_of(first_panel(platform_chart(rows)));
  EXPECT_THAT(words, IsSupersetOf({"9,000", "3,812", "3,623", "3,623"}));
  EXPECT_THAT(words, AllOf(Not(Contains("4,998")), Not(Contains("3,984"))));
  EXPECT_EQ(std::ranges::count(words, "9,000"), 1);
}

TEST(Best, TheShippedResultsHaveOneStreamOnEveryPlatformAndNoneIsTheFaster) {
  const Rows rows = read_results(shipped_results);
  const std::vector<WorkloadBest> workloads = find_best(rows);
  ASSERT_FALSE(workloads.empty());
  for (const WorkloadBest& workload : workloads) {
    for (const PlatformBest& platform : workload.platforms) {
      SCOPED_TRACE(workload.name + " on " + platform.name);
      const Row& stream = rows[platform.fastest_chained];
      EXPECT_NE(stream.mode, "many");
      EXPECT_GT(own_chained_mbps(stream), 0);
      EXPECT_LE(own_chained_mbps(stream), rows[platform.fastest].throughput_mbps);
    }
  }
}

TEST(AreaTime, SoftwareStandsOnlyBesideCoresOfItsBlockSize) {
  Rows rows{routed("narrow", 1000, 100), measured("cpu:first", 500), measured("cpu:second", 800)};
  rows[0].block_bits = rows[1].block_bits = 128;
  rows[2].block_bits = 512;
  EXPECT_THAT(words_of(first_panel(area_time_chart(rows))),
              AllOf(Contains("cpu:first"), Not(Contains(HasSubstr("second")))));

  rows.push_back(routed("wide", 4000, 900));
  rows.back().block_bits = 512;
  EXPECT_THAT(words_of(first_panel(area_time_chart(rows))),
              IsSupersetOf({"cpu:first, 128 bits", "cpu:second, 512 bits"}));
}

TEST(AreaTime, NeitherAn8BitKernelNorADistantCpuStretchesTheAxes) {
  const Row core = routed("width=8", 300, 4);
  EXPECT_EQ(
      first_panel(area_time_chart({core, measured("avr:fast", 0.5), measured("cpu", 9000)})).marks,
      first_panel(area_time_chart({core})).marks);
  EXPECT_EQ(words_of(first_panel(area_time_chart({core, measured("avr:fast", 0.5)}))),
            words_of(first_panel(area_time_chart({core}))));
}

TEST(AreaTime, ShowsRamsAndTheSpreadOverSeedsOnlyWhereThereAreAny) {
  EXPECT_THAT(words_of(first_panel(area_time_chart({with_spread(routed("a", 300, 17, 3))}))),
              IsSupersetOf({"a (3 RAMs)", "uses block RAM", "spread over seeds"}));
  EXPECT_THAT(words_of(first_panel(area_time_chart({routed("a", 300, 17)}))),
              AllOf(Not(Contains(HasSubstr("RAM"))), Not(Contains(HasSubstr("seeds")))));
}

TEST(AreaTime, AUsersCoreStandsOutOfACrowdThatBeatsIt) {
  Rows rows;
  for (int i = 1; i <= 40; ++i) rows.push_back(routed(fmt::format("unroll={}", i), 100 * i, i));
  EXPECT_THAT(words_of(first_panel(area_time_chart(rows))), Not(Contains("your core")));

  rows.push_back(routed("top=mine", 3000, 2));
  rows.back().provenance = {{"own_core", {{"top", "mine"}}}};
  const Drawing panel = first_panel(area_time_chart(rows));
  EXPECT_THAT(words_of(panel), IsSupersetOf({"top=mine", "your core"}));
  const auto is_green = [](const auto& mark) { return mark.first.colour == ink::green; };
  EXPECT_EQ(std::ranges::count_if(panel.marks, is_green), 2) << "the point, and its key";
}

Box box_of(const Text& text) {
  const double width = text_width(text.words, text.size);
  const double share_before = static_cast<int>(text.align) / 2.0;
  return {text.at.x - share_before * width, text.at.y - text.size / 2, width, text.size};
}

// Returns how many labels there are.
std::size_t expect_clear_labels(const Drawing& drawing) {
  std::vector<Box> labels;
  for (const Text& text : drawing.texts) {
    if (!text.words.starts_with("unroll")) continue;
    const Box box = box_of(text);
    for (const Box& other : labels) EXPECT_FALSE(box.overlaps(other)) << text.words;
    for (const auto& [marker, spot] : drawing.marks) {
      EXPECT_FALSE(box.grown(marker.size / 2).contains(spot)) << text.words;
    }
    for (const auto& [pen, line] : drawing.lines) {
      EXPECT_TRUE(pen.colour == ink::faint || !box.is_crossed_by(line)) << text.words;
    }
    labels.push_back(box);
  }
  return labels.size();
}

TEST(AreaTime, LabelsTouchNoOtherLabelPointOrLine) {
  Random random;
  for (const int points : {8, 8, 8, 20, 20, 400}) {
    Rows rows;
    for (int i = 0; i < points; ++i) {
      const auto cells = static_cast<int>(1000 + random() % 5000);
      const double mbps = cells * static_cast<double>(20 + random() % 200) / 1000;
      rows.push_back(with_spread(routed(fmt::format("unroll={}", i), cells, mbps)));
    }
    const std::size_t labels = expect_clear_labels(first_panel(area_time_chart(rows)));
    EXPECT_GE(labels, 8) << points;
  }
}

TEST(PlotLayout, AnAxisIsLogarithmicAndHasTicksEvenForOnePoint) {
  EXPECT_DOUBLE_EQ((LogAxis{10, 1000}).fraction(100), 0.5);
  EXPECT_THAT(LogAxis::around({2500}).ticks(), ElementsAre(2000, 2500, 3000));
  for (int value = 100; value < 1000; ++value) {
    EXPECT_GE(LogAxis::around({value + 0.5}).ticks().size(), 2) << value;
  }
  EXPECT_THAT(LogAxis::around({10, 10'000}).ticks(5), ElementsAre(10, 100, 1000, 10'000));
}

TEST(PlotLayout, ALineCrossesABoxOnlyIfItPassesThroughIt) {
  const Box box{10, 10, 20, 10};
  EXPECT_TRUE(box.is_crossed_by({{0, 15}, {40, 15}}));
  EXPECT_TRUE(box.is_crossed_by({{20, 0}, {20, 12}}));
  EXPECT_TRUE(box.is_crossed_by({{0, 0}, {40, 30}}));
  EXPECT_FALSE(box.is_crossed_by({{0, 15}, {9, 15}}));
  EXPECT_FALSE(box.is_crossed_by({{0, 18}, {18, 0}}));
}

TEST(CurvePlot, PutsPointsAndBandsWhereItsAxesSay) {
  Curve curve = joined("shown", 0);
  curve.points = {{0, 0}, {10, 1}, {11, 1}};
  const Drawing drawing = lettered({{.title = "Title",
                                     .x = linear_axis("x", 0, 10, 2),
                                     .y = named_axis({"top", "low"}),
                                     .curves = {curve, scattered("without points", 1)},
                                     .bands = {{"band", &Spot::x, 5, 10}}}});
  EXPECT_THAT(words_of(drawing),
              ElementsAre("(a) Title", "0", "5", "10", "x", "top", "low", "", "band", "shown"));

  const Box& frame = usual_frame;
  // The point beyond the axis has no mark, and the key has one.
  ASSERT_EQ(drawing.marks.size(), 3);
  EXPECT_EQ(drawing.marks[0].second, (Spot{frame.left, frame.top + frame.height / 4}));
  EXPECT_EQ(drawing.marks[1].second, (Spot{frame.right(), frame.bottom() - frame.height / 4}));
  EXPECT_EQ(drawing.shades.at(0).corner, (Spot{frame.left + frame.width / 2, frame.top}));
  EXPECT_EQ(drawing.shades.at(0).opposite, (Spot{frame.right(), frame.bottom()}));
}

TEST(Charts, PanelsGetDistinctAndHarmlessFileNames) {
  Rows rows(3, routed("a", 1000, 100));
  rows[1].device = "../A b";
  rows[2].device = "a/b";
  EXPECT_THAT(panel_names(area_time_chart(rows)),
              ElementsAre("area-time-threefish-256-a-b", "area-time-threefish-256-a-b-2",
                          "area-time-threefish-256-ice40-hx8k"));
}

Row core_of_another(const std::string& algorithm, const Json& provenance) {
  Row row = routed("", 500, 5000);
  row.algorithm = algorithm;
  row.design = algorithm + ":top=x";
  row.provenance = provenance;
  row.provenance["own_core"] = Json::object();
  return row;
}

TEST(AreaTime, OtherAlgorithmsOfTheSameKindStandBesideOursAndOffTheFrontier) {
  const Rows rows{routed("a", 1000, 100), core_of_another("mine", {}),
                  core_of_another("standard", {{"baseline", true}}),
                  core_of_another("my-hash", {{"model", {{"is_hash", true}}}})};
  std::map<std::string, Strings> panels;
  const Chart chart = area_time_chart(rows);
  for (const auto& [subject, drawing] : chart.panels) panels[subject] = words_of(drawing);
  EXPECT_FALSE(panels.contains("standard-ice40-hx8k"));
  const Strings& ours = panels.at("threefish-256-ice40-hx8k");
  EXPECT_THAT(ours, IsSupersetOf({"a", "mine:top=x", "standard:top=x", "your core", "baseline"}));
  EXPECT_THAT(ours, AllOf(Not(Contains("my-hash:top=x")), Not(Contains("dominated"))));
}

}  // namespace
}  // namespace roundfold
