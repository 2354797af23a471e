// Replays the fuzzer's seeds, whole and damaged. A seed named bad-* must be refused, and any other
// taken.
#include "tests/fuzz/readers.hpp"
#include "tests/helpers/helpers.hpp"
#include "verif/record/random.hpp"

namespace roundfold::fuzz {
namespace {

class Readers : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Fuzz, Readers, testing::Values("vectors", "plan", "design", "results"),
                         test_name);

bool accepts(Reader read, const std::string& input) {
  try {
    read(input);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

TEST_P(Readers, TakeTheirSeedsOrRefuseThemAsBadInput) {
  const Reader read = readers().at(GetParam());
  for (const auto& seed : fs::directory_iterator(data_folder() / "tests/fuzz/seeds" / GetParam())) {
    const std::string input = read_file(seed.path());
    SCOPED_TRACE(seed.path().filename());
    EXPECT_EQ(accepts(read, input), !seed.path().filename().string().starts_with("bad-"));

    Random random;
    for (int i = 0; i < 50; ++i) {
      std::string damaged = input;
      damaged[random() % input.size()] = input[random() % input.size()];
      damaged.erase(random() % input.size(), random() % 4);
      EXPECT_NO_THROW(accepts(read, damaged)) << damaged;
    }
  }
}

}  // namespace
}  // namespace roundfold::fuzz
