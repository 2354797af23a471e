// Results that were opened in pandas, and saved in the ways that it and Python's json have.
#include <fmt/format.h>

#include "app/measure/results_file.hpp"
#include "support/error.hpp"
#include "tests/helpers/helpers.hpp"

namespace roundfold {
namespace {

Json rows_in(const std::string& text, const std::string& name = "results.json") {
  return results_document(read_results(Sandbox().write(name, text)));
}

TEST(DataFrame, EveryOrientationGivesTheSameRows) {
  const Json expected = rows_in(R"({"format": 2, "rows": [
      {"algorithm": "NaN", "status": "routed", "luts": 256, "params": {"unroll": 4}},
      {"algorithm": "b", "status": "failed"}]})");
  const std::string first =
      R"({"algorithm": "NaN", "status": "routed", "luts": 256.0, "params": {"unroll": 4}})";
  const std::string second = R"({"algorithm": "b", "status": "failed", "luts": NaN, "note": NaN})";
  for (const std::string& text :
       Strings{fmt::format(R"({{"format": 2.0, "rows": [{}, {}]}})", first, second),
               fmt::format("[{}, {}]", first, second), fmt::format("{}\n{}\n", first, second),
               fmt::format(R"({{"0": {}, "1": {}}})", first, second),
               fmt::format(R"({{"schema": {{}}, "data": [{}, {}]}})", first, second),
               fmt::format(R"([{{"format": 2, "rows": {}}}, {{"format": 2, "rows": {}}}])", first,
                           second),
               fmt::format(R"({{"format": {{"0": 2, "1": 2}}, "rows": {{"0": {}, "1": {}}}}})",
                           first, second),
               R"({"algorithm": {"0": "NaN", "1": "b"}, "status": {"0": "routed", "1": "failed"},
               "luts": {"0": 256.0, "1": null}, "params.unroll": {"0": 4.0, "1": null}})",
               R"({"columns": ["algorithm", "status", "luts", "params"], "index": [0, 1],
               "data": [["NaN", "routed", 256.0, "{\"unroll\": 4}"], ["b", "failed", "", ""]]})"}) {
    EXPECT_EQ(to_text(rows_in(text)), to_text(expected)) << text;
  }
  EXPECT_THAT([&] { rows_in(replace_all(first, "256.0", "256.5")); },
              ThrowsMessage<InputError>(HasSubstr("row 1: luts: expected a count")));
}

TEST(DataFrame, RowsThatHaveLostTheirFormatKeepTheirMeaning) {
  for (const fs::path& file :
       {data_folder() / "tests/app/released/results.json", results_file_at(shipped_results)}) {
    const Json bare = Json::parse(read_file(file)).at("rows");
    EXPECT_TRUE(rows_in(bare.dump()) == results_document(read_results(file))) << file;
  }
}

TEST(DataFrame, ACsvTableIsNamedAsSuch) {
  for (const char* name : {"results.csv", "saved.txt"}) {
    EXPECT_THAT([&] { rows_in(results_csv({}), name); },
                ThrowsMessage<InputError>(HasSubstr("this is a CSV table")));
  }
}

}  // namespace
}  // namespace roundfold
