// scripts/check-layers, on a small tree with one fault at a time.
#include "support/locations.hpp"
#include "tests/helpers/shell.hpp"

namespace roundfold {
namespace {

class Layers : public ShellTest {
 protected:
  void SetUp() override {
    output_of(
        "mkdir -p algorithms app/{analysis,cli,integrate,measure,report} fpga models support sw "
        "tests tools verif");
    folder.write("verif/bench/driver.cpp",
                 include_of("support/text.hpp") + include_of("verif/own/a.hpp"));
    output_of(check);
  }

  void expect_fault(const std::string& file, const std::string& text,
                    const std::string& complaint) {
    folder.write(file, text);
    const Outcome outcome = shell(check);
    EXPECT_EQ(outcome.code, 1) << file;
    EXPECT_THAT(outcome.out, HasSubstr(complaint));
    fs::remove(folder.path(file));
  }

  static std::string include_of(const std::string& header) {
    return "#include \"" + header + "\"\n";
  }

  const std::string check = shell_quote((data_folder() / "scripts/check-layers").string()) + " .";
};

TEST_F(Layers, EachKindOfFaultIsNamed) {
  expect_fault("models/a.cpp", include_of("sw/driver/a.h"), "models may not include sw/driver/a.h");
  expect_fault("app/measure/a.cpp", include_of("app/report/a.hpp"), "app/measure may not include");
  expect_fault("verif/own/a.hpp", include_of("verif/bench/driver.hpp"), "include each other");
  expect_fault("app/loose.cpp", "", "belong in one of app's folders");
  expect_fault("app/cli/a.cpp", R"(if (name == "serpent") return;)", "may know those names");
}

}  // namespace
}  // namespace roundfold
