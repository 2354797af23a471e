// What holds for every record, and what a record with few parts can do.
#include "examples/xtea/record.hpp"

#include "app/measure/engine_names.hpp"
#include "tests/helpers/helpers.hpp"
#include "verif/engines/kat.hpp"

namespace roundfold {
namespace {

TEST(Records, EachHasItsOwnNameAndAReferenceOfItsSizes) {
  for (const Algorithm* algorithm : algorithms()) {
    SCOPED_TRACE(algorithm->name);
    EXPECT_EQ(&algorithm_named(algorithm->name), algorithm);
    EXPECT_TRUE(algorithm->keys.allows(algorithm->keys.usual_bytes));

    const KeyMaterial key{counting_bytes(algorithm->keys.usual_bytes)};
    const Bytes block = counting_bytes(algorithm->block_bytes);
    Message message{.data = block, .tweak = counting_bytes(algorithm->tweak_bytes)};
    message.data = algorithm->reference(key, message, algorithm->current_revision());
    if (algorithm->is_hash()) {
      EXPECT_EQ(8 * message.data.size(), algorithm->digest_bits);
      continue;
    }
    EXPECT_NE(message.data, block);
    message.decrypt = true;
    EXPECT_EQ(algorithm->reference(key, message, algorithm->current_revision()), block);
  }
}

TEST(Records, TheExampleRunsOnItsReferenceAndNamesThePartsThatItLacks) {
  const Algorithm xtea = xtea::records().front();
  const auto kat = [&](const std::string& engine) {
    return run_known_answers({.algorithms = {&xtea}, .engine = parse_engine(engine)}).front();
  };
  EXPECT_EQ(kat("reference").passed, 1);
  EXPECT_THAT([&] { kat("cpu"); }, ThrowsMessage<InputError>(HasSubstr("xtea has no CPU kernels")));
  EXPECT_THAT([&] { kat("rtl"); }, ThrowsMessage<InputError>(HasSubstr("xtea has no cores")));
  EXPECT_THAT([&] { kat("avr:c"); }, ThrowsMessage<InputError>(HasSubstr("avr:c has no xtea")));
}

}  // namespace
}  // namespace roundfold
