// The 8052's kernels, and the simulator that runs them.
#include <set>

#include "models/reference/serpent.hpp"
#include "sw/generators/mcs51/serpent_circuits.hpp"
#include "tests/helpers/mcu_helpers.hpp"
#include "verif/mcu/mcs51_program.hpp"

namespace roundfold::mcu::mcs51 {
namespace {

using ucsim::Memory;

Kernel named(const KernelName& name) { return kernel_named(mcs51_target(), name); }
Files kernel_files(const KernelName& name) { return named(name).files(); }

std::vector<KernelName> kernels_where(const std::function<bool(const KernelName&)>& wanted) {
  auto kernels = kernel_names(mcs51_target());
  std::erase_if(kernels, std::not_fn(wanted));
  return kernels;
}

bool is_assembly(const KernelName& kernel) { return kernel.variant != "c"; }

bool is_present_assembly(const KernelName& kernel) {
  return is_assembly(kernel) && kernel.revision != "1.1" && kernel.revision != "1998";
}

SimulatedKernel load(const KernelName& kernel) {
  return {Cache(cache_folder()), named(kernel), kernel_files(kernel)};
}

class Mcs51 : public testing::Test {
 protected:
  void SetUp() override {
    for (const ToolSpec& tool : mcs51_target().tools()) REQUIRE_TOOL(tool);
  }
};

class LongMcs51 : public Mcs51 {};
class Mcs51Kernel : public Mcs51, public testing::WithParamInterface<KernelName> {};
class Mcs51Promises : public Mcs51Kernel {};

// Runs the kernel once on random input, with a key of a block's size, and checks the result.
void run_on_random_input(SimulatedKernel& program, const KernelName& kernel, Random& random,
                         bool decrypt) {
  const std::size_t block = block_bytes_of(kernel);
  const Bytes key = random_bytes(random, block);
  const Bytes plain = random_bytes(random, 2 * block);
  if (is_hash(kernel)) {
    EXPECT_EQ(program.hash(key, plain, block), reference_digest(kernel, key, plain, block));
    return;
  }
  const Bytes tweak = random_bytes(random, tweak_bytes_of(kernel));
  const Bytes cipher = reference_encryption(kernel, key, tweak, plain);
  EXPECT_EQ(program.crypt(key, tweak, decrypt, decrypt ? cipher : plain), decrypt ? plain : cipher);
}

// Builds the folder as a user would, and gives what the example leaves on port 1.
int run_example(const Files& files, const Strings& make_arguments = {}) {
  constexpr Address port_1 = 0x90;
  const Sandbox sandbox;
  expect_builds_with_make(sandbox, files, make_arguments);
  ucsim::Script script;
  script.break_on_write(Memory::special_registers, port_1);
  script.run(0, 40'000'000);
  script.dump(Memory::special_registers, port_1, 1);
  return script.play(sandbox.path("kernel/example.ihx")).dumps.at(0).at(0);
}

TEST_P(Mcs51Kernel, MatchesTheReference) {
  const auto program = mcs51_target().load(Cache(cache_folder()), named(GetParam()));
  expect_matches_reference(*program, GetParam());
}

TEST_P(Mcs51Kernel, ItsExampleBuildsAndPasses) {
  EXPECT_EQ(run_example(kernel_files(GetParam())), 1);
}

// How many different lists of cycle counts three runs give.
std::size_t distinct_timings(const KernelName& kernel, bool decrypt) {
  SimulatedKernel program = load(kernel);
  Random random(2);
  std::set<std::vector<std::int64_t>> timings;
  for (int run = 0; run < 3; ++run) {
    run_on_random_input(program, kernel, random, decrypt);
    std::vector<std::int64_t> cycles;
    for (const CallRecord& call : program.last_calls()) cycles.push_back(call.cycles);
    timings.insert(cycles);
  }
  return timings.size();
}

TEST_P(Mcs51Promises, TakesTheSameTimeForAllKeysAndData) {
  EXPECT_EQ(distinct_timings(GetParam(), false), 1);
  if (is_hash(GetParam())) return;
  EXPECT_EQ(distinct_timings(GetParam(), true), 1);
}

TEST_F(LongMcs51, OnlyInCDoesHpcsTimeDependOnItsData) {
  EXPECT_EQ(distinct_timings({"hpc", "c", "1999"}, false), 3);
}

TEST_P(Mcs51Promises, IsRightAmidFrequentInterrupts) {
  SimulatedKernel program = load(GetParam());
  program.set_interrupt_period(37);
  Random random(3);
  for (const bool decrypt : {false, true}) {
    run_on_random_input(program, GetParam(), random, decrypt);
    for (const CallRecord& call : program.last_calls()) {
      EXPECT_GT(call.cycles_in_interrupts, call.cycles / 4);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Assembly, Mcs51Kernel, testing::ValuesIn(kernels_where(is_assembly)),
                         kernel_test_name);
INSTANTIATE_TEST_SUITE_P(LongC, Mcs51Kernel,
                         testing::ValuesIn(kernels_where(std::not_fn(is_assembly))),
                         kernel_test_name);
INSTANTIATE_TEST_SUITE_P(Assembly, Mcs51Promises,
                         testing::ValuesIn(kernels_where(is_present_assembly)), kernel_test_name);

// The wide state in C has the same sources.
INSTANTIATE_TEST_SUITE_P(LongC, Mcs51Promises,
                         testing::Values(KernelName{"threefish-256", "c", "1.3"},
                                         KernelName{"skein-256", "c", "1.3"},
                                         KernelName{"serpent", "c", "1"}),
                         kernel_test_name);

TEST_F(Mcs51, KernelsStayWithinTheirBudgets) {
  struct Budget {
    KernelName kernel;
    int cycles;
    int flash_bytes;
    int ram_bytes;
  };
  const std::vector<Budget> budgets{{{"threefish-256", "fast", "1.3"}, 10'400, 6'656, 112},
                                    {{"threefish-256", "small", "1.3"}, 11'900, 2'300, 112},
                                    {{"threefish-256", "small", "1.1"}, 13'000, 2'500, 112},
                                    {{"threefish-512", "fast", "1.3"}, 22'500, 12'288, 184},
                                    {{"threefish-512", "small", "1.3"}, 23'800, 4'400, 184},
                                    {{"serpent", "fast", "1"}, 12'800, 7'168, 600},
                                    {{"serpent", "small", "1"}, 40'000, 1'600, 100},
                                    {{"hpc", "fast", "1999"}, 14'000, 10'240, 2'560},
                                    {{"hpc", "small", "1999"}, 30'000, 4'096, 2'560}};
  for (const auto& [kernel, cycles, flash_bytes, ram_bytes] : budgets) {
    SCOPED_TRACE(kernel.algorithm + " " + kernel.variant);
    const Figures figures = load(kernel).measure();
    EXPECT_LE(figures.cycles_per_block, cycles);
    EXPECT_LE(figures.flash_bytes, flash_bytes);
    EXPECT_LE(figures.ram_bytes, ram_bytes);
    EXPECT_LE(figures.key_setup_cycles.value_or(0), 1'000'000);
  }
}

TEST_F(Mcs51, SkeinCostsAtMostATenthMoreThanThreefish) {
  for (const std::string bits : {"256", "512"}) {
    for (const char* variant : {"fast", "small"}) {
      const double cipher = load({"threefish-" + bits, variant, "1.3"}).measure().cycles_per_block;
      EXPECT_THAT(load({"skein-" + bits, variant, "1.3"}).measure().cycles_per_block,
                  AllOf(testing::Gt(cipher), testing::Le(1.1 * cipher)));
    }
  }
}

TEST_F(Mcs51, TheNarrowStateNeedsNoExternalRam) {
  for (const char* algorithm : {"threefish-256", "skein-256"}) {
    for (const char* variant : {"fast", "small"}) {
      EXPECT_EQ(load({algorithm, variant, "1.3"}).basic_image().external_bytes, 0);
    }
  }
}

TEST_F(Mcs51, TheLinkerDropsDecryptionAndTheKeyedStart) {
  for (const KernelName& kernel : kernels_where(is_assembly)) {
    const auto symbols = load(kernel).basic_image().symbols;
    const std::string prefix = "_" + named(kernel).prefix;
    EXPECT_TRUE(symbols.contains(prefix + (is_hash(kernel) ? "_update" : "_encrypt")));
    EXPECT_THAT(symbols,
                Not(testing::Contains(testing::Key(testing::ContainsRegex("decrypt|mac")))));
  }
}

// Bit variables and a second register bank cut direct RAM into pieces.
TEST_F(Mcs51, KernelsLinkBesideBitsAndARegisterBankInAnyMemoryModel) {
  const std::vector<std::pair<KernelName, std::string>> cases{
      {{"skein-256", "fast", "1.3"}, "--model-small --stack-auto"},
      {{"skein-512", "fast", "1.3"}, "--model-large"},
      {{"serpent", "fast", "1"}, "--model-small"},
      {{"hpc", "fast", "1999"}, "--model-medium"}};
  for (const auto& [kernel, model] : cases) {
    Files files = kernel_files(kernel);
    files.at("example.c") +=
        "__bit seen;\nvoid tick(void) __interrupt(1) __using(1) { seen = 1; }\n";
    EXPECT_EQ(run_example(files, {"MODEL=" + model}), 1) << kernel.algorithm;
  }
}

TEST_F(Mcs51, AnExampleNoticesAWrongAnswer) {
  Files files = kernel_files({"threefish-256", "c", "1.3"});
  EXPECT_EQ(run_example(files), 1);
  EXPECT_EQ(run_example(files, {"DEFINES=-DRF_STATE_BITS=256 -DRF_THREEFISH_1_1"}), 2);
}

TEST_F(Mcs51, SkeinTakesPiecesOfAnySizeFromEveryMemorySpace) {
  const KernelName kernel{"skein-256", "small", "1.3"};
  const SimulatedKernel program = load(kernel);
  constexpr Pointer idata{Space::idata, 0xD8};
  const std::vector<std::pair<Pointer, std::size_t>> pieces{
      {idata, 40},       {free_xdata, 0},   {{Space::code, 0x80F0}, 24},  {{Space::pdata, 9}, 33},
      {free_xdata, 255}, {free_xdata, 257}, {{Space::code, 0x80F0}, 600}, {idata, 1}};
  Random random(4);
  Bytes message;
  Session session = program.new_session();
  session.call("rf51_skein256_init", {{32}});
  for (const auto& [place, bytes] : pieces) {
    const Bytes piece = random_bytes(random, bytes);
    message.insert(message.end(), piece.begin(), piece.end());
    session.write(place, piece);
    session.call("rf51_skein256_update", {place.as_argument(), number_argument(bytes, 2)});
  }
  session.call("rf51_skein256_final", {idata.as_argument()});
  session.read(idata, 32);
  EXPECT_EQ(session.play().reads.at(0), reference_digest(kernel, {}, message, 32));
}

// A message that long would take days, so this sets the position in the tweak.
TEST_F(Mcs51, SkeinsPositionCarriesPast32Bits) {
  const SimulatedKernel program = load({"skein-256", "fast", "1.3"});
  const Pointer tweak{Space::idata, program.whole_image().address_of("rf51_threefish256_tweak")};
  Session session = program.new_session();
  session.call("rf51_skein256_init", {{32}});
  session.write(tweak, number_argument(0xFFFF'FFFF'FFE0, 8));
  session.call("rf51_skein256_update", {free_xdata.as_argument(), number_argument(33, 2)});
  session.read(tweak, 8);
  EXPECT_EQ(session.play().reads.at(0), number_argument(0x1'0000'0000'0000, 8));
}

TEST_F(Mcs51, SkeinRefusesAWrongDigestLengthAndKeepsItsState) {
  const KernelName kernel{"skein-512", "small", "1.3"};
  const SimulatedKernel program = load(kernel);
  Session session = program.new_session();
  session.call("rf51_skein512_init_mac", {{64}, free_xdata.as_argument(), {0}});
  for (const std::uint8_t digest_bytes : Bytes{0, 65, 255}) {
    session.call("rf51_skein512_init", {{digest_bytes}});
    session.call("rf51_skein512_init_mac", {{digest_bytes}, free_xdata.as_argument(), {4}});
  }
  session.call("rf51_skein512_final", {free_xdata.as_argument()});
  session.read(free_xdata, 64);
  const SessionRecord record = session.play();
  for (std::size_t n = 0; n + 1 < record.calls.size(); ++n) {
    EXPECT_EQ(record.calls[n].result, n == 0 ? 1 : 0);
  }
  EXPECT_EQ(record.reads.at(0), reference_digest(kernel, {}, {}, 64));
}

TEST_F(Mcs51, SerpentRefusesAWrongKeyLengthAndKeepsItsKey) {
  for (const char* variant : {"fast", "small"}) {
    const KernelName kernel{"serpent", variant, "1"};
    const SimulatedKernel program = load(kernel);
    const Pointer block{Space::idata, program.whole_image().address_of("rf51_serpent_block")};
    const Bytes key{1, 2, 3};
    Session session = program.new_session();
    session.write(free_xdata, key);
    for (const std::uint8_t key_bytes : Bytes{3, 0, 33, 255}) {
      session.call("rf51_serpent_set_key", {free_xdata.as_argument(), {key_bytes}});
    }
    session.write(block, Bytes(16));
    session.call("rf51_serpent_encrypt");
    session.read(block, 16);
    const SessionRecord record = session.play();
    for (std::size_t n = 0; n < 4; ++n) EXPECT_EQ(record.calls[n].result, n == 0 ? 1 : 0);
    EXPECT_EQ(record.reads.at(0), reference_encryption(kernel, key, {}, Bytes(16)));
  }
}

TEST_F(Mcs51, AKeyMayBeInAnyMemorySpace) {
  for (const KernelName& kernel : {KernelName{"serpent", "small", "1"}, {"hpc", "fast", "1999"}}) {
    const SimulatedKernel program = load(kernel);
    const std::string prefix = named(kernel).prefix;
    const auto buffer = [&](Space space, const char* name) {
      return Pointer{space, program.whole_image().address_of(prefix + name)};
    };
    const Bytes spice(tweak_bytes_of(kernel));
    Random random(5);
    Session session = program.new_session();
    if (!spice.empty()) session.write(buffer(Space::xdata, "_spice"), spice);
    std::vector<Bytes> expected;
    for (const Pointer place :
         {Pointer{Space::idata, 0xE0}, {Space::pdata, 9}, {Space::code, 0x80F0}}) {
      const Bytes key = random_bytes(random, 21);
      expected.push_back(reference_encryption(kernel, key, spice, Bytes(16)));
      session.write(place, key);
      session.call(prefix + "_set_key", {place.as_argument(), number_argument(key.size(), 1)});
      session.write(buffer(Space::idata, "_block"), Bytes(16));
      session.call(prefix + "_encrypt");
      session.read(buffer(Space::idata, "_block"), 16);
    }
    EXPECT_EQ(session.play().reads, expected) << kernel.algorithm;
  }
}

TEST_F(Mcs51, InputOfTheWrongSizeIsRefused) {
  SimulatedKernel cipher = load({"threefish-256", "small", "1.3"});
  EXPECT_THROW(cipher.crypt(Bytes(31), Bytes(16), false, Bytes(32)), InputError);
  EXPECT_THROW(cipher.crypt(Bytes(32), Bytes(17), false, Bytes(32)), InputError);
  EXPECT_THROW(cipher.crypt(Bytes(32), Bytes(16), false, Bytes(33)), InputError);
  EXPECT_THROW(cipher.hash({}, {}, 32), InputError);
  SimulatedKernel hash = load({"skein-256", "small", "1.3"});
  EXPECT_THROW(hash.hash(Bytes(256), {}, 32), InputError);
  EXPECT_THROW(hash.hash({}, {}, 33), InputError);
  EXPECT_THROW(kernel_files({"serpent", "fast", "1998"}), InputError);
}

const KernelName host{"serpent", "small", "1"};

// A Serpent whose encryption begins with these lines.
SimulatedKernel with_planted(const Strings& lines) {
  const std::string entry = "_rf51_serpent_encrypt:\n";
  Files files = kernel_files(host);
  std::string& source = files.at("rf51_serpent_encrypt.asm");
  source = replace_all(source, entry, entry + join(lines, "\n") + "\n");
  return {Cache(cache_folder()), named(host), files};
}

TEST_F(Mcs51, PlantedFaultsAreCheckFailures) {
  const std::vector<std::pair<Strings, std::string>> faults{
      {{"sjmp ."}, "rf51_serpent_encrypt hung"},
      {{"lcall ."}, "overran its stack"},
      {{"ljmp 0"}, "crashed"},
      {{"ljmp 0xf000"}, "crashed"},
      {{".db 0xa5"}, "crashed"},
      {{"pop acc", "pop b", "push acc", "push b", "push acc", "ret"}, "special register 0x81"},
      {{"setb psw.3", "ret"}, "special register 0xd0"},
      {{"setb ea"}, "special register 0xa8"},
      {{"mov r0, #0xf0", "mov @r0, #0"}, "internal RAM that is not its own, at 0xf0"},
      {{"mov dptr, #3", "clr a", "movx @dptr, a"}, "external RAM that is not its own"}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { with_planted(fault.first).crypt(Bytes(16), {}, false, Bytes(48)); },
                ThrowsMessage<CheckFailure>(HasSubstr(fault.second)))
        << fault.first.front();
  }
}

TEST_F(Mcs51, FiguresFollowWhatIsPlanted) {
  const Figures before = load(host).measure();
  const Figures after = with_planted({".area XSEG (XDATA)", ".ds 100", ".area ISEG (DATA)",
                                      ".ds 10", ".area CSEG (CODE)", ".rept 20", "push acc",
                                      ".endm", ".rept 20", "pop acc", ".endm"})
                            .measure();
  EXPECT_EQ(after.cycles_per_block, before.cycles_per_block + 40 * 2);
  EXPECT_EQ(after.flash_bytes, before.flash_bytes + 40 * 2);
  EXPECT_EQ(after.stack_bytes, 2 + 20);
  EXPECT_EQ(after.ram_bytes - after.stack_bytes, before.ram_bytes - before.stack_bytes + 110);
}

TEST_F(Mcs51, ACallAndItsReturnAreCounted) {
  EXPECT_EQ(with_planted({"ret"}).measure().cycles_per_block, 4);
}

// The instruction timings of the MCS-51 family, by opcode. 0xA5 is no instruction.
constexpr std::string_view data_sheet_cycles =
    "1221111111111111"
    "2221111111111111"
    "2221111111111111"
    "2221111111111111"
    "2212111111111111"
    "2212111111111111"
    "2212111111111111"
    "2222121111111111"
    "2222422222222222"
    "2222111111111111"
    "22124-2222222222"
    "2211222222222222"
    "2211111111111111"
    "2211121122222222"
    "2222111111111111"
    "2222111111111111";

TEST_F(Mcs51, TheSimulatorTimesEveryInstructionAsTheDataSheetDoes) {
  // With operands and RAM all zero, an instruction goes on to the next or to the start of a page.
  constexpr Address start = 0x90;
  ucsim::Script script;
  for (Address length = 1; length <= 3; ++length) script.break_at(start + length);
  for (Address page = 0; page < 8; ++page) script.break_at(256 * page);
  std::string expected;
  for (std::size_t opcode = 0; opcode < data_sheet_cycles.size(); ++opcode) {
    if (data_sheet_cycles[opcode] == '-') continue;
    expected += data_sheet_cycles[opcode];
    script.reset();
    script.fill(Memory::internal, 0, internal_ram_bytes, 0);
    script.write(Memory::code, start, {static_cast<std::uint8_t>(opcode), 0, 0});
    script.run(start, 2);
  }
  std::string counted;
  for (const ucsim::Stop& stop : script.play(load(host).whole_image().program).stops) {
    counted += std::to_string(stop.machine_cycles);
  }
  EXPECT_EQ(counted, expected);
}

TEST(Mcs51Sboxes, EachCircuitIsRightOnAllInputsAndUndoesItsPartner) {
  for (std::size_t box = 0; box < serpent::sboxes.size(); ++box) {
    const auto& table = serpent::sboxes.at(box);
    const auto [forward, inverse] = generators::mcs51::serpent_circuits(box);
    EXPECT_EQ(generators::mcs51::serpent_sboxes.at(box), table);
    EXPECT_TRUE(sboxes::computes(forward, table)) << box;
    EXPECT_TRUE(sboxes::computes(inverse, sboxes::inverse_of(table))) << box;
    EXPECT_EQ(inverse.input_flips, table.at(forward.input_flips)) << box;
  }
}

}  // namespace
}  // namespace roundfold::mcu::mcs51
