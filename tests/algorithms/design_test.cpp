
#include "algorithms/registry.hpp"
#include "tests/helpers/helpers.hpp"

namespace roundfold {
namespace {

TEST(DesignName, ListsOnlyWhatDiffersFromTheDefaultsInAFixedOrder) {
  const std::vector<std::pair<std::string, std::string>> names{
      {"threefish-256:", "threefish-256"},
      {"threefish-256:unroll=1,stages=1,direction=encrypt", "threefish-256"},
      {"Threefish-512: Direction=BOTH, stages=5, unroll=4",
       "threefish-512:unroll=4,stages=5,direction=both"},
      {"threefish-512:width=512", "threefish-512"},
      {"threefish-256:direction=both,width=16", "threefish-256:width=16,direction=both"},
      {"skein-512:mac=yes,digest=256,width=8,unroll=1", "skein-512:width=8,digest=256,mac=yes"},
      {"threefish-256:unroll=all,stages=72", "threefish-256:unroll=all"},
      {"threefish-1024:unroll=all,stages=80", "threefish-1024:unroll=all"},
      {"threefish-1024:unroll=all,stages=1", "threefish-1024:unroll=all,stages=1"}};
  for (const auto& [given, canonical] : names) EXPECT_EQ(parse_design(given).name, canonical);
}

TEST(DesignName, TheCatalogueIsCanonical) {
  for (const Algorithm* family : core_families()) {
    for (const auto& name : family->hardware->catalogue) EXPECT_EQ(parse_design(name).name, name);
  }
}

TEST(DesignName, AnIllegalOneIsRefusedWithTheLegalValues) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"threefish-128", "use threefish-256, threefish-512, threefish-1024, skein-256"},
      {"threefish-256:unrol=4",
       "unknown parameter 'unrol'; use unroll, stages, width, mixes, direction or mask"},
      {"threefish-256:unroll=3", "unroll must be 1, 2, 4, 8 or all, not '3'"},
      {"threefish-256:stages=3", "stages must be 1 or 2 with unroll=1"},
      {"threefish-256:unroll=4,stages=6", "stages must be 1 to 5 with unroll=4"},
      {"threefish-256:unroll=4,stages=0", "stages must be 1 to 5"},
      {"threefish-1024:unroll=all,stages=102", "stages must be 1 to 101 with unroll=all"},
      {"threefish-256:direction=decrypt", "direction must be encrypt or both"},
      {"threefish-256:width=32", "width must be 8, 16 or 256 with unroll=1,stages=1, not '32'"},
      {"threefish-512:unroll=4,width=16", "width must be 512 with more than one round or stage"},
      {"skein-256:stages=2,width=8", "width must be 256 with more than one round or stage"},
      {"skein-256:width=16,digest=264", "digest must be"},
      {"threefish-256:unroll", "expected PARAMETER=VALUE"},
      {"threefish-256:unroll=4,unroll=8", "'unroll' is given twice"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { parse_design(refusal.first); },
                ThrowsMessage<InputError>(HasSubstr(refusal.second)));
  }
}

}  // namespace
}  // namespace roundfold
