// --ports and adapt. Most cores here are toys, since those are built in a moment.
#include <bit>

#include "fpga/devices/devices.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/adapt/map_search.hpp"
#include "verif/bench/simulation.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/own/own_core.hpp"

namespace roundfold {
namespace {

constexpr std::uint64_t toy_seed = 0x0123456789abcdef;

std::uint64_t word_at(const Bytes& bytes, std::size_t at) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < 8; ++i) word = word << 8 | bytes.at(at + i);
  return word;
}

Bytes bytes_of(std::uint64_t word) {
  Bytes bytes;
  for (int shift = 56; shift >= 0; shift -= 8)
    bytes.push_back(static_cast<std::uint8_t>(word >> shift));
  return bytes;
}

std::uint64_t toy_round(std::uint64_t x, std::uint64_t k) { return std::rotl(x + k, 13) ^ k; }

Bytes toy_cipher(const KeyMaterial& key, const Message& message, const std::string& /*revision*/) {
  std::uint64_t k = toy_seed;
  for (std::size_t at = 0; at < key.bytes.size() / 8 * 8; at += 8) {
    k = std::rotl(k, 7) + word_at(key.bytes, at);
  }
  std::uint64_t x = word_at(message.data, 0);
  for (int round = 0; round < 6; ++round) {
    x = message.decrypt ? std::rotr(x ^ k, 13) - k : toy_round(x, k);
  }
  return bytes_of(x);
}

Algorithm toy_hash(const std::function<void(Bytes&)>& pad) {
  return {.name = "toy-hash",
          .family = "toy-hash",
          .kind = Algorithm::Kind::hash,
          .block_bytes = 32,
          .digest_bits = 64,
          .reference = [pad](const KeyMaterial&, Message message, const std::string&) {
            pad(message.data);
            std::uint64_t state = toy_seed;
            for (const std::uint8_t byte : message.data) state = toy_round(state ^ byte, toy_seed);
            return bytes_of(state);
          }};
}

const Algorithm cipher{.name = "toy",
                       .family = "toy",
                       .kind = Algorithm::Kind::cipher,
                       .block_bytes = 8,
                       .keys = {16, 16, 32},
                       .reference = toy_cipher};

const Algorithm plain_hash = toy_hash([](Bytes&) {});

const Algorithm sponge = toy_hash([](Bytes& data) {
  data.push_back(6);
  while (data.size() % 32 != 0) data.push_back(0);
  data.back() |= 0x80;
});

const Algorithm counted_hash = toy_hash([](Bytes& data) {
  const Bytes length = bytes_of(8 * data.size());
  data.push_back(0x80);
  while (data.size() % 32 != 24) data.push_back(0);
  data.insert(data.end(), length.rbegin(), length.rend());
});

OwnCore toy_core(const std::string& top) {
  return {.sources = {.files = {data_folder() / "tests/verif/cores/toy_cores.sv"}, .top = top}};
}

class Ports : public ShellTest {
 protected:
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }

  Design design_with(const Algorithm& algorithm, OwnCore core, const std::string& text) {
    core.ports_file = folder.write("ports.toml", text);
    return own_design(make_design(algorithm, {}), core);
  }

  static SimulationResult simulated(const Design& design) {
    return simulate(Cache(cache_folder()), design, read_rtl(design), {.cases = 500});
  }

  void copy_example(const std::string& name) {
    fs::copy(data_folder() / "examples" / name, folder.path(), fs::copy_options::recursive);
  }
};

struct Convention {
  std::string top;
  const Algorithm* algorithm;
  Strings lines;  // of its ports file

  // The core's own, as read from its source. 0 if they depend on the data.
  double cycles_per_block;
  std::uint64_t latency_cycles;
};

std::ostream& operator<<(std::ostream& stream, const Convention& convention) {
  return stream << convention.top;
}

class Conventions : public Ports, public testing::WithParamInterface<Convention> {};

TEST_P(Conventions, AreFoundAndCostNoCycle) {
  const Convention& convention = GetParam();
  const OwnCore core = toy_core(convention.top);
  const FoundMap found = search_for_map(make_design(*convention.algorithm, {}), core);
  const std::string text = port_map_text(found.map);
  ASSERT_TRUE(found.works) << text << join(found.unsettled, "\n");
  for (const std::string& line : convention.lines) EXPECT_THAT(text, HasSubstr(line + "\n"));

  // Only a scan input makes no difference.
  EXPECT_EQ(found.unsettled.size(), found.map.ties.count("scan_in"));

  const SimulationResult result = simulated(design_with(*convention.algorithm, core, text));
  ASSERT_TRUE(result.ok()) << text << result.failure;
  EXPECT_EQ(result.counts.decryptions > 0, found.map.has(PortRole::decrypt));
  if (convention.cycles_per_block == 0) return;
  EXPECT_EQ(result.timing->cycles_per_block, convention.cycles_per_block) << text;
  EXPECT_EQ(result.timing->latency_cycles, convention.latency_cycles) << text;
}

const std::vector<Convention> usual_conventions{
    {"init_next",
     &cipher,
     {R"(key_start = "init")", R"(key_done = "ready")", R"(done = "result_valid")",
      R"(decrypt = "!encdec")", "key_bytes = [32, 16]", "key_codes = [1, 0]"},
     8,
     8},
    {"valid_pipeline", &cipher, {R"(reset = "i_rst")", R"(done = "o_valid")"}, 1, 6},
    {"axis_cipher",
     &cipher,
     {R"(protocol = "axi4-stream")", R"(key_ready = "s_axis_key_tready")",
      R"(byte_order = "little")"},
     5,
     4},
    {"counted_hash", &plain_hash, {R"(init = "reset")", R"(last_bytes = "byte_num")"}, 0, 0}};

const std::vector<Convention> rarer_conventions{
    {"ld_done",
     &cipher,
     {R"(reset = "!rst")", R"(byte_order = "swapped-32")", R"(key_order = "big")",
      "tie = { scan_in = 0 }"},
     7,
     7},
    {"bare_pipeline", &cipher, {"latency = 6"}, 1, 6},
    {"no_clock", &cipher, {"latency = 0"}, 1, 0},
    {"nameless",
     &cipher,
     {R"(clock = "a")", R"(hold_start = "yes")", R"(byte_order = "little-reflected")"},
     0,
     0},
    {"eager_ready", &cipher, {R"(done = "done")"}, 4, 3},
    {"axis_hash", &plain_hash, {R"(keep = "s_axis_tkeep")", R"(output_order = "big")"}, 8, 8},
    {"word_hash", &sponge, {R"(padding = "fips-202")", R"(init = "init")"}, 11, 22},
    {"word_hash", &counted_hash, {R"(padding = "length-little")"}, 11, 22}};

std::string convention_name(const testing::TestParamInfo<Convention>& info) {
  return info.param.top + std::to_string(info.index);
}

INSTANTIATE_TEST_SUITE_P(Usual, Conventions, testing::ValuesIn(usual_conventions), convention_name);
INSTANTIATE_TEST_SUITE_P(LongRarer, Conventions, testing::ValuesIn(rarer_conventions),
                         convention_name);

class LongPorts : public Ports {};

const std::string init_next_ports = R"(protocol = "start-done"
clock = "clk"
reset = "!reset_n"
start = "next"
done = "result_valid"
key_start = "init"
key_done = "ready"
key = "key"
input = "block"
output = "result"
byte_order = "big"
tie = { encdec = 1, keylen = 1 }
)";

TEST_F(Ports, EachFaultOfAFileIsNamed) {
  const std::vector<std::array<std::string, 3>> faults{
      {"clock =", "clok =", "ports.toml:2: unknown key"},
      {"start-done", "wishbone", "ports.toml:1: protocol: unknown value"},
      {"\"next\"", "\"go\"", "start: the core has no port 'go'; its inputs are block, clk,"},
      {"\"next\"", "\"ready\"", "start: ready is an output of the core"},
      {"\"result_valid\"", "\"result\"", "done: result has 64 bits; it needs 1 bit"},
      {"\"key\"\ninput = \"block\"", "\"block\"\ninput = \"key\"", "input: key has 256 bits"},
      {", keylen = 1", "", "nothing drives the input keylen"},
      {"keylen = 1", "keylen = 2", "keylen has 1 bit, which cannot hold 2"},
      {"keylen = 1", "keylen = 1, next = 0", "next cannot be both tied and start"},
      {"done = \"result_valid\"\n", "", "done is missing"},
      {"\"block\"", "\"!block\"", "only a control of one bit can be active low"},
      {"key = \"key\"", "key = \"key\"\nkey_bytes = 8", "toy has no key of 8 bytes"},
      {"key = \"key\"", "key = \"key\"\nin_valid = \"next\"", "in_valid means the same as start"}};
  for (const auto& fault : faults) {
    const std::string text = replace_all(init_next_ports, fault[0], fault[1]);
    EXPECT_THAT([&] { design_with(cipher, toy_core("init_next"), text); },
                ThrowsMessage<InputError>(HasSubstr(fault[2])));
  }
}

TEST_F(Ports, AMapThatFitsAndFailsIsGivenItsRemedy) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"\"big\"", "\"little\"", "works with byte_order = \"big\""},
      {"encdec = 1", "encdec = 0", "works with encdec = 1 in tie"},
      {"keylen = 1", "keylen = 0", "works with keylen = 1 in tie"}};
  for (const auto& [from, to, remedy] : mistakes) {
    const Design design =
        design_with(cipher, toy_core("init_next"), replace_all(init_next_ports, from, to));
    EXPECT_THAT(design.own->adaptation->cause.value_or(""),
                AllOf(HasSubstr("result gave"), HasSubstr(remedy)));
  }
}

TEST_F(Ports, AHangIsToldInTheNamesOfTheCore) {
  const std::string text = replace_all(init_next_ports, "!reset_n", "reset_n");
  EXPECT_THAT(simulated(design_with(cipher, toy_core("init_next"), text)).failure,
              AllOf(HasSubstr("ready stayed high for"), HasSubstr("clocks after init"),
                    HasSubstr("works with reset = \"!reset_n\""), Not(HasSubstr("_ready_o"))));
}

TEST_F(LongPorts, AStreamIsFoundFromItsDataAndMustHonourItsStalls) {
  OwnCore core = toy_core("axis_cipher");
  core.sources.parameters = {"Stalls=0"};
  const Design design = design_with(cipher, core, R"(protocol = "axi4-stream"
clock = "aclk"
reset = "!aresetn"
key = "s_axis_key_tdata"
)");
  EXPECT_THAT(simulated(design).failure,
              AllOf(HasSubstr("a stalled output must hold still"), HasSubstr("m_axis_t")));
}

TEST_F(LongPorts, ACountOfClocksDoesNotHideABrokenDone) {
  OwnCore core = toy_core("ld_done");
  const std::string text = read_file(core.sources.files.front());
  core.sources.files = {folder.write("broken.sv", replace_all(text, "left == 1 && !ld", "0"))};
  const FoundMap found = search_for_map(make_design(cipher, {}), core);
  EXPECT_FALSE(found.works);
  EXPECT_THAT(found.unsettled, ElementsAre(HasSubstr("after 7 clocks, but done does not mark it")));
}

TEST_F(Ports, VectorsAloneAreEnoughToFindThePace) {
  copy_example("aes-128");
  const std::string core = " --rtl aes128.v --top aes128 --ports ports.toml";
  const std::string sim = "roundfold sim aes-128 --cases 50 --json --vectors fips197.rsp";
  const Json result = Json::parse(output_of(sim + core));
  EXPECT_EQ(result["cycles_per_block"], 10);
  EXPECT_EQ(result["latency_cycles"], 11);
}

TEST_F(LongPorts, AWrongCoreGetsOnlyAGuess) {
  copy_example("sha-256");
  output_of("sed -i 's/6a09e667/6a09e668/' sha256.v");
  expect_error("roundfold adapt sha-256 --rtl sha256.v --top sha256 --out guess.toml", 1,
               "no trial brought the answer of sha-256 to any output");
  EXPECT_THAT(read_file(folder.path("guess.toml")),
              AllOf(HasSubstr("only a best guess"), HasSubstr("input = \"block\"")));
  expect_error("roundfold kat sha-256 --rtl sha256.v --top sha256 --ports ports.toml", 1,
               "digest gave");
}

TEST_F(Ports, TheHashExampleNeedsNoVerilogOfItsUser) {
  copy_example("sha-256");
  const std::string core = " sha-256 --rtl sha256.v --top sha256";
  const Json found = Json::parse(output_of("roundfold adapt" + core + " --out 'my ports' --json"));
  EXPECT_EQ(found["cycles_per_block"], 67);
  const auto tidied = [&](const std::string& file) {
    return port_map_text(parse_port_map(read_file(folder.path(file)), file));
  };
  EXPECT_EQ(tidied("my ports"), tidied("ports.toml"));

  output_of(R"((printf '\xef\xbb\xbf'; sed 's/$/\r/' ports.toml) > saved.toml)");
  EXPECT_THAT(output_of("roundfold kat" + core + " --ports saved.toml"), HasSubstr(" 0 failed"));
  expect_error("roundfold adapt" + core + " --out sha256.v", 2, "--force replaces it");
  expect_error("roundfold sim" + core + " --ports absent.toml", 2, "absent.toml");
  expect_error("roundfold sim sha-256 --ports ports.toml", 2, "go with --rtl");
}

TEST_F(LongPorts, ARowIsOfTheCoreAloneAndGoesStaleWithItsPorts) {
  REQUIRE_TOOL(yosys_spec);
  copy_example("sha-256");
  folder.write("mine.toml", R"([[hardware]]
algorithm = "sha-256"
rtl = "sha256.v"
top = "sha256"
ports = "ports.toml"
devices = "ice40-hx8k"
seeds = 1
)");
  output_of("roundfold sweep mine.toml --out results");
  const Json row = Json::parse(read_file(folder.path("results/results.json")))["rows"][0];
  EXPECT_EQ(row["status"], "routed");
  EXPECT_EQ(row["cycles_per_block"], 67);
  EXPECT_GT(row["adapter_cells"], 512);
  // The window, the digest and the working words. The adapter holds another block.
  EXPECT_THAT(row["ffs"].get<int>(), AllOf(testing::Ge(1024), testing::Lt(1024 + 100)));

  const std::string report = "roundfold report results/results.json --out page --force 2>&1";
  EXPECT_THAT(output_of(report), Not(HasSubstr("stale")));
  output_of("echo 'rest = 3' >> ports.toml");
  EXPECT_THAT(output_of(report), HasSubstr("stale"));
}

}  // namespace
}  // namespace roundfold
