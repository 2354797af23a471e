// HPC's built-in answers. The author published none for the 1999 revision.
#include "algorithms/hpc/answer_fields.hpp"
#include "algorithms/hpc/answers.hpp"
#include "verif/vectors/monte_carlo.hpp"

namespace roundfold::hpc {
namespace {

struct ScanAnswer {
  std::size_t bits;
  std::string_view words;
};

// From the author's len-scan-1200: each case of Tiny, and each size that has a kernel of its own.
constexpr auto scan_answers = std::to_array<ScanAnswer>({
    {1, "0000000000000000"},
    {3, "0000000000000004"},
    {4, "0000000000000004"},
    {5, "0000000000000000"},
    {6, "0000000000000007"},
    {15, "0000000000005d18"},
    {16, "000000000000a2f6"},
    {36, "000000052a79b826"},
    {64, "1ce25bcb4eab6c30"},
    {65, "498da40989038b400000000000000000"},
    {128, "662e608d93fc9607374af1ce1e9c78d8"},
    {129, "9a21a534b062281a1af8046593c2e6800000000000000001"},
    {256, "db98e8f6b1c7ea25606d21d7b33bb84bd25004f663455d219de04821416c0d42"},
    {512,
     "f7291fd61f4a105f43cc297b66aa048ac45595eca6c7c3a410c381c12865e6bc"
     "5f95aea9ba4ec6ef1e63299915f48d99a420183096e607e980b05adcbb623fd5"},
    {1024,
     "6c89020694630ca1725515ab29fac3a138955a151c9e80a5a9484f25772bf79e"
     "ccf0f08f43519d1aeb4e189d2a6b8704775450c4c679b0916967f857916835d0"
     "f044c9bc26e64285beeb194e89c2fdcc07fdab47570bf25b557441ded64cebec"
     "e7f40afe09e5c25efe4d3b8b098e815af5a23c67590501117039d262d3fb85b2"},
});

// The key, the IV and the input are 16 zero bytes each.
struct ChainAnswer {
  const char* mode;
  bool decrypt;
  std::string_view words;
};

// The first record of each Monte Carlo file of the AES submission.
constexpr auto chain_answers = std::to_array<ChainAnswer>({
    {"ecb", false, "3eaa24bc33106ba0876085bb56faeb43"},
    {"ecb", true, "c718b2fb955cfd7fe5e441652f4126a5"},
    {"cbc", false, "8d1f0490ff6d40696c4cef4e87f30d6d"},
    {"cbc", true, "b96bdf6f4ad0a05ebb96f5acc56684a1"},
});

struct BlockAnswer {
  const char* revision;
  std::size_t bits;
  std::size_t key_bits;
  Backup backup;
  std::string_view key;
  std::string_view spice;
  std::string_view plaintext;
  std::string_view ciphertext;
};

// clang-format off
constexpr auto block_answers = std::to_array<BlockAnswer>({
    // Not official: made for this project, and confirmed by github.com/iscgar/hasty-pudding.
    {"1999", 1, 128, 0, "5b115795f9a11f62dac5ec57079c27be", "", "01", "00"},
    {"1999", 4, 128, 0, "460573399fd427c8380f8caa914506ae", "", "0f", "09"},
    {"1999", 7, 128, 0, "bf1abf2be86106164be05f232a441be3", "", "40", "22"},
    {"1999", 35, 128, 0, "6e82fa303eaf501df03b51d480ed4680", "", "4379849307", "11bab49c06"},
    {"1999", 64, 128, 0,
     "2de68267139e46ee9b767827ed270687",
     "",
     "6f0ca6d7050b1a44",
     "d22448f69d9d34f7"},
    {"1999", 0, 128, 0,
     "dc527b916aae80ca911e573c6c012d99",
     "2efb03131f8a531a1caa57f0c4ae978c91418edbb7d88ed5c6ee29a825f95d15"
     "deed59f71b24c40f1be095d9a7b15dcb4cb7b7715d6eaebf66dbe80096594e13",
     "",
     ""},
    {"1999", 128, 0, 0,
     "",
     "",
     "655602e1ccc007c281d424f2f72b3c5b",
     "48a9e6f194836ea22d3395b3aa10c8bc"},
    {"1999", 128, 65, 0,
     "8d3e28883125f0a601",
     "",
     "acc4341cc0fcedf9e5243e8d9f3e44ea",
     "caab8a63f08ccac0aeecbff6283d8ba8"},
    {"1999", 128, 256, 0,
     "394c99e760f043d485c3d86d2154e9e41b7465edca11b66cb71b38eb030153d6",
     "12ac15f5fbd984de7e14d06c0362390c42c5a463b8d7954eedef54ccd3ad5bdf"
     "3451a720302f9efe77ff7f48aa49fb04db5b291eea5675bc5f11266d60aa3465",
     "d78ca664491756dab54841c393870e9f",
     "54348e7943084c7cf9c7239dba75d6e2"},
    {"1999", 257, 128, 0,
     "0929a569d6ae17bfff0f380466e00fae",
     "",
     "f3156801922026a6eb3c22cc0c08da625e1a2455f14a2d836c509c9fe20be51c"
     "00",
     "d9826e5004d1030618e9dd51b6e9fe581a2567b7d88500cd0c3e1b11ac944bd4"
     "00"},
    {"1999", 512, 7, 0,
     "63",
     "126babe841d593045c6e1de3852cd1c4f9cb0ca2c6d99e4a4a5c79aa30ecd170"
     "86a203241f40ee70fd8fba5e9a607ab3d0e23bc4973dba7baa086a3c923a01ff",
     "69207cd536858af14982fdf631dbba93fca1c6c7b394f6e13a6d4e2958aba69f"
     "271a40d4cb8bf0d8d72e4e241158710f4c18687ea78616f2642b337ede25123e",
     "56e2d487f0b7ca194f69aa212e8fa14a8e7190c04cd93b7e91429bf453915490"
     "4787714c3fec091d7f3bdbc642bd9fde09b4f61d5bab928c2b41d24f82237048"},
    {"1999", 513, 128, 0,
     "af71ab5806628c650295e3d010535197",
     "",
     "d217b1c2b075c65602890a0b5b846605cf043c26dffb63f4f84222e6b1ab8e63"
     "9e0e46c0a95c61521116ffb67242d0e3632f27ca952b2aa8b4fd639915682468"
     "00",
     "3cb51b08a7a5622ce3016aa12340eec2252e5c4de8c70d7fcf7f3a7893d732de"
     "876aee8e0af8d863fad865e1532d8fa6d5e683d3fe5750518ea7ca6f2236c7b9"
     "00"},
    {"1999", 12, 128, 0x1234560,
     "613236a7f827873241659c31cee6de95",
     "8fd832fc6352e05cbc017d38f7a061d28925cd6eb668b9666219323218c34694"
     "16c94759080fddb9e97e8291665b64182e3cf982701e48ee59bbdffe2786f7fa",
     "630a",
     "cf08"},
    // From the author's mct14.
    {"1998", 128, 128, 0x1,
     "0c81831c8a4facbfd96216219d493747",
     "ef844040b408e424a0e9311b73abb09408a74302251f67c90fc31e9f87100e5c"
     "1fc9cc97fff6cb09c63d233c0e4a6ff8e45b712677a2fa89b7c1dad7814fad98",
     "0535d4724f0bdd6dd0b6fc52eef2341e",
     "66cbee3d30344366f3bb3ee19899aa77"},
});
// clang-format on

Bytes parse_words(std::string_view words, std::size_t bits) {
  Bytes bytes = with_words_reversed(parse_hex(words));
  bytes.resize(bytes_in(bits));
  return bytes;
}

KnownAnswer answer_of(const ScanAnswer& source) {
  return length_scan_answer({}, "1998", source.bits, parse_words(source.words, source.bits));
}

KnownAnswer answer_of(const ChainAnswer& source) {
  const Bytes zeros(16);
  const Trial trial{source.decrypt, zeros, parse_words(source.words, 128), aes_monte_carlo_steps};
  return make_answer({}, source.mode, "1998",
                     {.key = zeros, .iv = zeros, .trials = {trial}, .bits = 128});
}

KnownAnswer answer_of(const BlockAnswer& source) {
  const auto trials = both_ways(parse_hex(source.plaintext), parse_hex(source.ciphertext));
  return make_answer({}, "ecb", source.revision,
                     {.key = parse_hex(source.key),
                      .tweak = parse_hex(source.spice),
                      .trials = trials,
                      .bits = source.bits,
                      .key_bits = source.key_bits,
                      .backup = source.backup});
}

// Two blocks of zeros under a key of zeros, with the spices 0 and 1. Each is a record of the same
// source as the other answers of 1999.
KnownAnswer spice_counter_answer() {
  const Bytes ciphertext =
      parse_hex("a8e26ebc61a60f5a76a86cc7900a0b1591d09c171762a52801d8e3a25a1c72cf");
  return make_answer({}, spice_counter_mode, "1999",
                     {.key = Bytes(16), .trials = both_ways(Bytes(32), ciphertext), .bits = 128});
}

}  // namespace

KnownAnswers built_in_answers() {
  KnownAnswers answers;
  for (const auto& source : block_answers) answers.push_back(answer_of(source));
  answers.push_back(spice_counter_answer());
  for (const auto& source : scan_answers) answers.push_back(answer_of(source));
  for (const auto& source : chain_answers) answers.push_back(answer_of(source));
  return numbered_as_built_in(std::move(answers));
}

}  // namespace roundfold::hpc
