// The AVR's kernels, and the simulator that runs them.
#include <fmt/format.h>

#include <set>

#include "models/reference/serpent.hpp"
#include "sw/generators/avr/serpent_circuits.hpp"
#include "sw/generators/avr/two_address.hpp"
#include "tests/helpers/mcu_helpers.hpp"
#include "verif/mcu/avr_program.hpp"

namespace roundfold::mcu::avr {
namespace {

using testing::Throws;

constexpr const char* small_device = "atmega328p";

Kernel named(const KernelName& name) { return kernel_named(avr_target(), name); }
Files kernel_files(const KernelName& name) { return named(name).files(); }

auto kernels_with(const Strings& variants) {
  auto kernels = kernel_names(avr_target());
  std::erase_if(kernels, [&](const auto& kernel) { return !contains(variants, kernel.variant); });
  return testing::ValuesIn(kernels);
}

SimulatedKernel load(const KernelName& kernel, const Board& board = {}) {
  return {Cache(cache_folder()), named(kernel), kernel_files(kernel), board};
}

Build build(const KernelName& kernel) {
  return build_kernel(Cache(cache_folder()), named(kernel), kernel_files(kernel), usual_device);
}

class Avr : public testing::Test {
 protected:
  void SetUp() override {
    for (const ToolSpec& tool : avr_target().tools()) REQUIRE_TOOL(tool);
  }
};

class LongAvr : public Avr {};
class AvrKernel : public Avr, public testing::WithParamInterface<KernelName> {};
class AvrFolder : public AvrKernel {};

// Checks every function once, on random input of fixed lengths, and gives the cycles of all.
std::int64_t run_once(SimulatedKernel& program, const KernelName& kernel, Random& random) {
  const std::int64_t start = program.simulator().cycles();
  const std::size_t block = block_bytes_of(kernel);
  const Bytes key = random_bytes(random, block);
  const Bytes data = random_bytes(random, 3 * block);
  if (is_hash(kernel)) {
    EXPECT_EQ(program.hash(key, data, block), reference_digest(kernel, key, data, block));
  } else {
    const Bytes tweak = random_bytes(random, tweak_bytes_of(kernel));
    expect_both_directions(program, kernel, key, tweak, data);
  }
  return program.simulator().cycles() - start;
}

TEST_P(AvrKernel, MatchesTheReference) {
  expect_matches_reference(*avr_target().load(Cache(cache_folder()), named(GetParam())),
                           GetParam());
}

TEST_P(AvrKernel, TimeDependsOnSecretsOnlyForHpcInC) {
  SimulatedKernel program = load(GetParam());
  Random random(2);
  std::set<std::int64_t> times;
  for (int run = 0; run < 8; ++run) times.insert(run_once(program, GetParam(), random));
  EXPECT_EQ(times.size() > 1, GetParam().algorithm == "hpc" && GetParam().variant == "c");
}

TEST_P(AvrKernel, IsRightAmidFrequentInterrupts) {
  SimulatedKernel program = load(GetParam());
  Random random(3);
  // The interrupt takes most of each period, and a short one leaves an instruction or two.
  for (const std::size_t period : {31, 41}) {
    program.simulator().call("start_timer", {{period, true}});
    const std::int64_t before = program.simulator().interrupts();
    const std::int64_t cycles = run_once(program, GetParam(), random);
    EXPECT_GT(program.simulator().interrupts() - before, cycles / 50);
  }
}

TEST_P(AvrKernel, IsRightWithInterruptsDisabled) {
  SimulatedKernel program = load(GetParam());
  program.simulator().enable_interrupts(false);
  Random random(4);
  run_once(program, GetParam(), random);
}

TEST_P(AvrKernel, IsRightWhereverItsBuffersAndStackAre) {
  Random random(5);
  for (int skew = 15; skew <= UINT8_MAX; skew += 40) {
    SimulatedKernel program = load(GetParam(), {.skew = static_cast<std::uint8_t>(skew)});
    run_once(program, GetParam(), random);
  }
}

// Every call is checked to write only to its arguments and its stack, so this makes it reentrant.
TEST_P(AvrKernel, HasNoVariablesOfItsOwn) {
  const bool has_a_string = is_hash(GetParam()) && GetParam().variant == "c";
  EXPECT_EQ(build(GetParam()).static_bytes, has_a_string ? sizeof "SHA3\1" : 0);
}

Image make_example(const Files& files, const Strings& make_arguments = {}) {
  const Sandbox sandbox;
  expect_builds_with_make(sandbox, files, make_arguments);
  Job job(sandbox.path("kernel"));
  return read_image(job, "example.elf");
}

int run_example(const Image& image, const Board& board = {}) {
  return Simulator(image, board).call("main", {}).result;
}

TEST_P(AvrFolder, ItsExampleBuildsAndPasses) {
  REQUIRE_TOOL("make");
  const Call call = Simulator(make_example(kernel_files(GetParam())), {}).call("main", {});
  EXPECT_EQ(call.result, 0);
  const std::int64_t spare_stack = named(GetParam()).example_stack_bytes - call.stack_bytes;
  EXPECT_THAT(spare_stack, AllOf(testing::Ge(0), testing::Le(16))) << call.stack_bytes;
}

TEST_P(AvrFolder, TheLinkerDropsDecryptionAndTheMac) {
  REQUIRE_TOOL("make");
  Files files = kernel_files(GetParam());
  files["example.c"] = replace_all(files["example.c"], "_decrypt(", "_encrypt(");
  for (const auto& [name, value] : make_example(files).symbols) {
    EXPECT_FALSE(name.ends_with("_decrypt") || name.ends_with("_init_mac")) << name;
  }
}

TEST_P(AvrFolder, RunsOnTheAtmega328pUnlessItsTableIsTooBig) {
  if (GetParam().algorithm == "hpc") {
    EXPECT_THAT([] { load(GetParam(), {small_device}); },
                ThrowsMessage<InputError>(HasSubstr("too little RAM")));
    return;
  }
  SimulatedKernel program = load(GetParam(), {small_device});
  expect_matches_reference(program, GetParam());
}

INSTANTIATE_TEST_SUITE_P(Assembly, AvrKernel, kernels_with({"fast", "balanced", "small"}),
                         kernel_test_name);
INSTANTIATE_TEST_SUITE_P(LongC, AvrKernel, kernels_with({"c"}), kernel_test_name);
INSTANTIATE_TEST_SUITE_P(Fast, AvrFolder, kernels_with({"fast"}), kernel_test_name);
INSTANTIATE_TEST_SUITE_P(LongOthers, AvrFolder, kernels_with({"balanced", "small", "c"}),
                         kernel_test_name);

TEST_F(Avr, AnExampleFailsOnAWrongAnswer) {
  REQUIRE_TOOL("make");
  Files files = kernel_files({"serpent", "small", "1"});
  files["example.c"] = replace_all(files["example.c"], "0x26, 0x4e", "0x26, 0x4f");
  const Image image = make_example(files, {std::string("MCU=") + small_device});
  EXPECT_EQ(run_example(image, {small_device}), 1);
}

TEST_F(LongAvr, AllAlgorithmsLinkIntoOneRelaxedProgram) {
  REQUIRE_TOOL("make");
  for (const char* variant : {"fast", "small", "c"}) {
    Files files = kernel_files({"skein-256", variant, "1.3"});
    files.merge(kernel_files({"skein-512", variant, "1.3"}));
    files.merge(kernel_files({"serpent", variant, "1"}));
    files.merge(kernel_files({"hpc", variant, "1999"}));
    const Strings keeping_all{"LDFLAGS=-mrelax", "SOURCES=" + join(sources_in(files), " ")};
    EXPECT_EQ(run_example(make_example(files, keeping_all)), 0) << variant;
  }
}

TEST(LongPortableC, PassesOnThisProcessorToo) {
  REQUIRE_TOOL("make");
  REQUIRE_TOOL("cc");
  for (const KernelName& kernel : kernel_names(avr_target())) {
    if (kernel.variant != "c") continue;
    const Sandbox sandbox;
    expect_builds_with_make(
        sandbox, kernel_files(kernel),
        {"CC=cc", "DEVICE_FLAGS=", "CFLAGS=-std=c99 -Wall -Wextra -Wpedantic", "example.elf"});
    EXPECT_EQ(run_program({sandbox.path("kernel/example.elf")}).code, 0) << kernel.algorithm;
  }
}

// Skein-256's functions, without the driver between.
class AvrSkein : public AvrKernel {
 protected:
  void SetUp() override {
    AvrKernel::SetUp();
    if (IsSkipped() || HasFailure()) return;
    const Build built = build(GetParam());
    simulator_.emplace(built.image, Board{});
    context_ = simulator_->allocate(built.context_bytes);
  }

  // The context is the first argument.
  bool call(const std::string& function, std::vector<Argument> arguments) {
    arguments.insert(arguments.begin(), {context_.address});
    return simulator_->call("rf_skein256_" + function, arguments, {context_}).result != 0;
  }

  std::optional<Simulator> simulator_;
  Buffer context_;
};

TEST_P(AvrSkein, AWrongDigestLengthChangesNothing) {
  const Bytes before = simulator_->read(context_);
  for (const std::size_t digest_bytes : {0, 33, 255}) {
    EXPECT_FALSE(call("init", {{digest_bytes, true}}));
    EXPECT_FALSE(call("init_mac", {{digest_bytes, true}, {context_.address}, {1, true}}));
  }
  EXPECT_EQ(simulator_->read(context_), before);
}

TEST_P(AvrSkein, AnEmptyKeyIsNone) {
  const Buffer chain{context_.address, 32};
  ASSERT_TRUE(call("init_mac", {{20, true}, {0}, {0, true}}));
  const Bytes keyed = simulator_->read(chain);
  ASSERT_TRUE(call("init", {{20, true}}));
  EXPECT_EQ(simulator_->read(chain), keyed);
}

TEST_P(AvrSkein, ThePositionHas64Bits) {
  const Buffer position{static_cast<std::uint16_t>(context_.address + 40), 8};
  ASSERT_TRUE(call("init", {{32, true}}));
  simulator_->write(position, parse_hex("e0ffffffffffff7f"));
  call("update", {{simulator_->allocate(33).address}, {33}});
  EXPECT_EQ(to_hex(simulator_->read(position)), "0000000000000080");
}

INSTANTIATE_TEST_SUITE_P(Variants, AvrSkein,
                         testing::Values(KernelName{"skein-256", "fast", "1.3"},
                                         KernelName{"skein-256", "small", "1.3"},
                                         KernelName{"skein-256", "c", "1.3"}),
                         kernel_test_name);

TEST_F(Avr, WrongSizesAreRefused) {
  const auto refuses = [](const KernelName& kernel, std::size_t key, std::size_t tweak,
                          std::size_t blocks) {
    EXPECT_THAT([&] { load(kernel).crypt(Bytes(key), Bytes(tweak), false, Bytes(blocks)); },
                Throws<InputError>())
        << kernel.algorithm << " " << kernel.variant << ": " << key << ", " << tweak;
  };
  for (const char* variant : {"fast", "small", "c"}) {
    for (const std::size_t key : {0, 33, 255, 272}) refuses({"serpent", variant, "1"}, key, 0, 16);
  }
  refuses({"hpc", "fast", "1999"}, 256, 64, 16);
  refuses({"hpc", "fast", "1999"}, 16, 63, 16);
  refuses({"threefish-256", "fast", "1.3"}, 16, 16, 32);
  refuses({"threefish-256", "fast", "1.3"}, 32, 16, 33);
  refuses({"skein-256", "fast", "1.3"}, 32, 0, 32);
  refuses({"serpent", "balanced", "1"}, 16, 0, 16);
  for (const std::size_t digest : {0, 33, 288}) {
    EXPECT_THROW(load({"skein-256", "fast", "1.3"}).hash({}, {}, digest), InputError);
  }
}

TEST_F(Avr, KernelsStayWithinTheirBudgets) {
  struct Budget {
    KernelName kernel;
    Figures most;
  };
  const auto within = [](double cycles, std::int64_t flash, std::int64_t ram) {
    return Figures{.cycles_per_block = cycles, .flash_bytes = flash, .ram_bytes = ram};
  };
  // The balanced variant is to beat Fhreefish in cycles and flash, and pays for it in RAM.
  const std::vector<Budget> budgets{
      {{"threefish-256", "fast", "1.3"}, within(8'400, 8'192, 128)},
      {{"threefish-256", "balanced", "1.3"}, within(8'797, 2'503, 416)},
      {{"threefish-256", "small", "1.3"}, within(36'000, 600, 136)},
      {{"skein-256", "fast", "1.3"}, within(9'200, 9'216, 200)},
      {{"skein-256", "small", "1.3"}, within(38'000, 1'100, 200)},
      {{"threefish-512", "fast", "1.3"}, within(23'500, 16'384, 200)},
      {{"threefish-512", "small", "1.3"}, within(68'000, 650, 200)},
      {{"serpent", "fast", "1"}, within(7'500, 6'144, 600)},
      {{"serpent", "small", "1"}, within(40'000, 1'200, 100)},
      {{"hpc", "fast", "1999"}, within(8'000, 8'192, 2'560)},
      {{"hpc", "small", "1999"}, within(14'000, 3'584, 2'560)}};
  for (const auto& [kernel, most] : budgets) {
    SCOPED_TRACE(kernel.algorithm + " " + kernel.variant);
    const Figures figures = load(kernel).measure();
    EXPECT_LE(figures.cycles_per_block, most.cycles_per_block);
    EXPECT_LE(figures.flash_bytes, most.flash_bytes);
    EXPECT_LE(figures.ram_bytes, most.ram_bytes);
    EXPECT_LE(figures.key_setup_cycles.value_or(0), 800'000);
  }
}

TEST_F(Avr, SkeinCostsAtMostATenthMoreThanItsThreefish) {
  for (const KernelName& kernel : kernel_names(avr_target())) {
    if (!is_hash(kernel)) continue;
    KernelName cipher = kernel;
    cipher.algorithm = replace_all(kernel.algorithm, "skein", "threefish");
    const double ratio =
        load(kernel).measure().cycles_per_block / load(cipher).measure().cycles_per_block;
    EXPECT_THAT(ratio, AllOf(testing::Gt(1), testing::Le(1.1))) << kernel.variant;
  }
}

// Measures a Threefish whose encryption is `code` and a return. `$` separates instructions.
Figures measure_code(const std::string& code, bool with_interrupts = false) {
  const KernelName kernel{"threefish-256", "small", "1.3"};
  Files files = kernel_files(kernel);
  files["rf_threefish256.S"] = fmt::format(
      "#include \"rf_avr.inc\"\n"
      "public rf_threefish256_decrypt\nret\n"
      "public rf_threefish256_encrypt\n{}\nret\n",
      replace_all(code, " $ ", "\n"));
  const Sandbox sandbox;
  SimulatedKernel program(Cache(sandbox.path("cache")), named(kernel), files);
  if (with_interrupts) program.simulator().call("start_timer", {{31, true}});
  return program.measure();
}

TEST_F(Avr, TheSimulatorCountsCyclesAsTheDataSheetDoes) {
  // From the instruction set summary of the ATmega1284P's data sheet.
  const std::vector<std::pair<std::string, int>> timings{
      {"add r0, r2 $ adc r0, r2 $ sub r0, r2 $ sbc r0, r2 $ subi r18, 1 $ sbci r18, 1", 6},
      {"and r0, r2 $ andi r18, 1 $ or r0, r2 $ ori r18, 1 $ eor r0, r2 $ com r0 $ neg r0", 7},
      {"inc r0 $ dec r0 $ cp r0, r2 $ cpc r0, r2 $ cpi r18, 1 $ lsr r0 $ ror r0 $ asr r0", 8},
      {"swap r0 $ bst r0, 1 $ bld r0, 1 $ sec $ set $ cli $ sei $ nop", 8},
      {"mov r0, r2 $ ldi r18, 1 $ in r0, SREG_PORT $ out SREG_PORT, r0", 4},
      {"movw 26, 22 $ movw 30, 22", 2},
      {"adiw r24, 1 $ sbiw r24, 1 $ mul r2, r3 $ clr r1", 2 + 2 + 2 + 1},
      {"ld r0, X $ ld r0, X+ $ ld r0, -X $ ld r0, Z+ $ ld r0, -Z $ ldd r0, Z + 9", 6 * 2},
      {"st X, r0 $ st X+, r0 $ st -X, r0 $ st Z+, r0 $ st -Z, r0 $ std Z + 9, r0", 6 * 2},
      {"lds r0, 0x100 $ sts 0x4A, r0 $ push r0 $ pop r0", 4 * 2},
      {"lpm $ lpm r0, Z $ lpm r0, Z+", 3 * 3},
      {"rjmp 1f $ 1: jmp 2f $ 2: load_constant 30, gs(3f) $ ijmp $ 3:", 2 + 3 + 2 + 2},
      {"rjmp 2f $ 1: ret $ 2: rcall 1b $ call 1b", 2 + (3 + 4) + (4 + 4)},
      {"load_constant 30, gs(1b) $ icall", 2 + 3 + 4},
      {"sez $ brne 1f $ breq 1f $ 1:", 1 + 1 + 2},
      {"sbrs r1, 0 $ nop $ sbrc r1, 0 $ nop $ sbrc r1, 0 $ jmp 0", (1 + 1) + 2 + 3},
      {"ldi r18, 1 $ cpse r1, r18 $ nop $ cpse r1, r1 $ nop", 1 + (1 + 1) + 2}};
  // The program grows by a row at a time, from just the call and the return.
  std::string code;
  double cycles = 4 + 4;
  EXPECT_EQ(measure_code(code).cycles_per_block, cycles);
  for (const auto& [row, row_cycles] : timings) {
    code += row + "\n";
    cycles += row_cycles;
    ASSERT_EQ(measure_code(code).cycles_per_block, cycles) << row;
  }
}

TEST_F(Avr, FlashAndRamAreWhatTheCodeTakes) {
  const Figures figures = measure_code(
      "push r2 $ push r3 $ push r4 $ pop r4 $ pop r3 $ pop r2 $ load_constant 30, wanted $ ret\n"
      "table wanted $ .space 10 $ table unwanted $ .space 100");
  EXPECT_EQ(figures.flash_bytes, 9 * 2 + 10);
  EXPECT_EQ(figures.stack_bytes, 2 + 3);
  EXPECT_EQ(figures.ram_bytes, 32 + 64 + 2 + 3);
}

TEST_F(Avr, PlantedFaultsAreReported) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"1: rjmp 1b", "hangs"},
      {"jmp 0x1F000", "crashed"},
      {"jmp 0", "crashed"},
      {".word 1", "crashed"},
      {"sts 0xF000, r0", "crashed"},
      {"cli $ sleep", "crashed"},
      {"1: rcall 1b", "overran its stack"},
      {"grow_stack 30, 639 $ rcall 1f $ grow_stack 30, -639 $ 1:", "overran its stack"},
      {"inc r17", "changed r17"},
      {"inc r28", "changed r28"},
      {"inc r1", "left r1"},
      {"cli", "interrupt flag"},
      {"pop r0 $ pop r18 $ push r0 $ push r18 $ push r0", "stack"},
      {"movw 30, 22 $ ldd r0, Z + 32 $ com r0 $ std Z + 32, r0", "outside its buffers"}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { measure_code(fault.first); },
                ThrowsMessage<CheckFailure>(HasSubstr(fault.second)))
        << fault.first;
  }
}

TEST_F(Avr, InterruptsExposeDataBelowTheStackPointer) {
  const std::string code =
      "push r2 $ pop r2 $ .rept 40 $ nop $ .endr $ get_stack_pointer 30 $ ld r2, Z";
  EXPECT_NO_THROW(measure_code(code));
  EXPECT_THROW(measure_code(code, true), CheckFailure);
}

// The S-box that a circuit's instructions compute, complements included.
sboxes::Sbox run_instructions(const sboxes::Circuit& circuit, unsigned output_flips) {
  const auto program = generators::avr::two_address_program(circuit);
  sboxes::Sbox outputs{};
  for (unsigned input = 0; input < outputs.size(); ++input) {
    std::array<unsigned, generators::avr::most_slots> slots{};
    for (unsigned i = 0; i < 4; ++i) slots[i] = (input ^ circuit.input_flips) >> i & 1;
    for (const auto& [mnemonic, target, source] : program.instructions) {
      if (mnemonic == "mov") slots.at(target) = slots.at(source);
      if (mnemonic == "and") slots.at(target) &= slots.at(source);
      if (mnemonic == "or") slots.at(target) |= slots.at(source);
      if (mnemonic == "eor") slots.at(target) ^= slots.at(source);
    }
    unsigned output = output_flips;
    for (unsigned i = 0; i < 4; ++i) output ^= slots[program.outputs[i]] << i;
    outputs[input] = static_cast<std::uint8_t>(output);
  }
  return outputs;
}

TEST(AvrSboxes, GiveSerpentsValuesForAllInputs) {
  for (std::size_t number = 0; number < 8; ++number) {
    const auto [forward, inverse] = generators::avr::serpent_circuits(number);
    const sboxes::Sbox& sbox = serpent::sboxes[number];
    EXPECT_EQ(run_instructions(forward, inverse.input_flips), sbox) << number;
    EXPECT_EQ(run_instructions(inverse, forward.input_flips), sboxes::inverse_of(sbox)) << number;
  }
}

}  // namespace
}  // namespace roundfold::mcu::avr
