// The manual is true: its tables are those of the shipped results, and its commands run.
#include "fpga/devices/devices.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/bench/verilate.hpp"

namespace roundfold {
namespace {

using Manual = ShellTest;

TEST_F(Manual, ItsFiguresAreThoseOfTheShippedResults) {
  REQUIRE_TOOL("gnuplot");
  EXPECT_EQ(output_of("roundfold-manual --check"), "");
}

TEST_F(Manual, AnEditedFigureIsFoundAndPutRight) {
  REQUIRE_TOOL("gnuplot");
  output_of(
      "mkdir -p app/report docs/results/figures fpga && for part in README.md rtl sw "
      "app/report/templates "
      "fpga/{flow,results,requirements.txt}; do cp -r " +
      shell_quote(data_folder().string()) + "/$part $part; done");
  const std::string manual = "ROUNDFOLD_DATA=. roundfold-manual";
  output_of(manual +
            " && cp README.md true.md && sed -i '/^| `serpent` |/s/cells/cell/' README.md");
  EXPECT_EQ(shell(manual + " --check").code, 1);
  output_of(manual + " && cmp README.md true.md");
}

TEST_F(Manual, EveryLinkLeadsToAFile) {
  EXPECT_EQ(output_of("cd " + shell_quote(data_folder().string()) + R"( &&
      grep -oP '\]\(\K(?!https?:)[^)# ]+(?=[)#])' $(find *.md docs -name '*.md') | while IFS=: read -r page link; do
        [ -e "$(dirname "$page")/$link" ] || echo "$page: $link"
      done)"),
            "");
}

class LongManual : public ShellTest {
 protected:
  void SetUp() override {
    REQUIRE_TOOL(verilator_spec);
    REQUIRE_TOOL(yosys_spec);
    for (const char* name : {"README.md", "docs", "examples"}) {
      fs::create_symlink(data_folder() / name, folder.path(name));
    }
    fs::create_symlink(build_folder(), folder.path("build"));
  }

  // Runs every block of shell commands on a page, in order and in one shell.
  std::string output_of_page(const std::string& page) const {
    const std::string text = read_file(data_folder() / page);
    std::string script = "set -e\n";
    bool is_inside = false;
    for (const auto line : split(text, '\n')) {
      if (line.starts_with("```")) {
        is_inside = line == "```sh";
      } else if (is_inside) {
        script += std::string(line) + "\n";
      }
    }
    return output_of(script);
  }
};

TEST_F(LongManual, TheReadmesCommandsRunAndItsQuickPlanShowsEveryFamily) {
  // The real scripts would build and test again, beneath the tests that they are running.
  const fs::path scripts = folder.path("scripts");
  fs::create_directory(scripts);
  fs::copy_file(data_folder() / "scripts/quickstart", scripts / "quickstart");
  for (const char* name : {"build", "test"}) fs::create_symlink("/bin/true", scripts / name);
  output_of_page("README.md");

  const Json results = Json::parse(read_file(folder.path("results/quick/results.json")));
  std::map<std::string, std::set<std::string>> places;
  for (const Json& row : results["rows"]) {
    EXPECT_EQ(row["status"], row["design"].is_null() ? "measured" : "routed");
    EXPECT_GT(row["throughput_mbps"], 0);
    places[row["algorithm"]].insert(row["device"].is_null() ? "cpu" : row["device"]);
  }
  for (const char* algorithm : {"threefish-256", "skein-256", "serpent", "hpc"}) {
    EXPECT_THAT(places[algorithm], ElementsAre("8052", "atmega1284p", "cpu", "ecp5-25k"));
  }
}

TEST_F(LongManual, ACoreIsPickedAndExported) {
  EXPECT_THAT(
      output_of_page("docs/guides/choosing-a-core.md"),
      AllOf(HasSubstr("export serpent:width=8,direction=both,keys=stored"), HasSubstr("PASS")));
}

TEST_F(LongManual, AUsersCoreIsPlacedOnThePlot) {
  output_of_page("docs/guides/placing-your-core.md");
  EXPECT_THAT(read_file(folder.path("results/compared/area-time.svg")),
              AllOf(HasSubstr("top=wrapped_threefish"), HasSubstr("unroll=4,stages=5")));
}

TEST_F(LongManual, AKernelIsWeighedAgainstAnAccelerator) {
  EXPECT_THAT(output_of_page("docs/guides/kernel-or-accelerator.md"),
              AllOf(HasSubstr("export skein-256 --on avr:balanced"),
                    HasSubstr("export skein-256:width=16"), HasSubstr("The accelerator wins")));
}

}  // namespace
}  // namespace roundfold
