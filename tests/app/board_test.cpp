// roundfold bitstream, and kat on a simulated board behind a pseudo-terminal.
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>

#include <thread>

#include "algorithms/registry.hpp"
#include "app/integrate/bitstream/board_top.hpp"
#include "app/integrate/bitstream/simulated_board.hpp"
#include "fpga/flow/synthesis.hpp"
#include "support/digest.hpp"
#include "sw/driver/roundfold_registers.h"
#include "tests/helpers/hdl_tools.hpp"
#include "verif/engines/board_protocol.hpp"
#include "verif/engines/serial_board.hpp"

namespace roundfold {
namespace {

using board_protocol::read_frame;
using board_protocol::write_frame;
using Leds = SimulatedBoard::Leds;

constexpr const char* smallest = "threefish-256:width=8";
constexpr std::uint64_t reset_clocks = 65536;
constexpr Leds running{.pass = true, .fail = true};
constexpr Leds passed{.pass = true, .fail = false};
constexpr Leds failed{.pass = false, .fail = true};

HdlDesign top_of(const std::string& name, const std::string& board = "icebreaker",
                 const fs::path& rtl_folder = {}) {
  const Design design = parse_design(name);
  return board_rtl(design, board_named(board), board_rom(design), rtl_folder);
}

SimulatedBoard power_up(const HdlDesign& top, const std::string& board = "icebreaker",
                        Build kind = Build::usual) {
  return {Cache(cache_folder()), top, board_named(board), kind};
}

std::string with_wrong_constant(const Sandbox& sandbox) {
  return sandbox.faulty_rtl("threefish/rf_threefish_pkg.sv", "1BD1_1BDA", "1BD1_1BDB");
}

Bytes operator+(Bytes first, const Bytes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

board_protocol::Reply ask(SimulatedBoard& board, const Bytes& requests) {
  const auto reply = board_protocol::parse_reply(board.exchange(requests));
  if (!reply) throw std::runtime_error("no reply to " + to_hex(requests));
  return *reply;
}

// A port whose other end is a function from the bytes that arrive to those that are sent back.
class Terminal {
 public:
  using FarEnd = std::function<Bytes(const Bytes&)>;

  explicit Terminal(FarEnd far_end) : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    if (!master_ || grantpt(master_.get()) != 0 || unlockpt(master_.get()) != 0) {
      throw std::runtime_error("no pseudo-terminal: " + system_error_text());
    }
    path_ = ptsname(master_.get());
    slave_ = Descriptor(open(path_.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    thread_ = std::jthread([this, far_end = std::move(far_end)](const std::stop_token& stop) {
      while (!stop.stop_requested()) serve(far_end);
    });
  }

  // The board's time passes only with traffic, so it is first brought out of reset.
  explicit Terminal(SimulatedBoard& board)
      : Terminal([&board](const Bytes& bytes) {
          while (board.clocks() < reset_clocks) board.exchange({});
          return board.exchange(bytes);
        }) {}

  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] Outcome kat(Strings arguments) const {
    arguments.insert(arguments.begin(), "kat");
    append(arguments, {"--on", "serial:" + path_});
    return run_roundfold(arguments);
  }

 private:
  void serve(const FarEnd& far_end) const {
    pollfd watched{.fd = master_.get(), .events = POLLIN, .revents = 0};
    if (poll(&watched, 1, 20) <= 0) return;
    Bytes bytes(4096);
    bytes.resize(std::max<ssize_t>(0, read(master_.get(), bytes.data(), bytes.size())));
    const Bytes answer = far_end(bytes);
    EXPECT_EQ(write(master_.get(), answer.data(), answer.size()), std::ssize(answer));
  }

  Descriptor master_;
  Descriptor slave_;  // kept open, so that the terminal outlives each of its users
  std::string path_;
  std::jthread thread_;
};

void expect_error(const Outcome& outcome, int code, const std::string& message) {
  EXPECT_EQ(outcome.code, code) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(message));
}

class BoardTest : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }

  Sandbox sandbox;
};

// The self-test

TEST_F(BoardTest, TheSelfTestPassesAndLeavesNoKeyOrFault) {
  SimulatedBoard board = power_up(top_of(smallest));
  EXPECT_EQ(board.leds(), running);
  EXPECT_EQ(board.await_self_test(), passed);
  const std::uint32_t status = ask(board, read_frame(ROUNDFOLD_REG_STATUS)).word;
  EXPECT_EQ(status & ~ROUNDFOLD_STATUS_WIPING, ROUNDFOLD_STATUS_IN_READY);
}

TEST_F(BoardTest, AFaultyCoreFailsTheSelfTestAndIsRefusedEverywhere) {
  const std::string rtl = with_wrong_constant(sandbox);
  SimulatedBoard board = power_up(top_of(smallest, "icebreaker", rtl));
  EXPECT_EQ(board.await_self_test(), failed);
  expect_error(Terminal(board).kat({"threefish-256"}), 1, "failed its self-test, at step");

  REQUIRE_TOOL(yosys_spec);
  REQUIRE_TOOL(nextpnr_ice40_spec);
  REQUIRE_TOOL(icepack_spec);
  expect_error(run_roundfold({"bitstream", smallest, "--board", "icebreaker", "--rtl-dir", rtl,
                              "--out", sandbox.path("image")}),
               1, "(Encrypt 32 bytes, against a known answer)");
  EXPECT_FALSE(fs::exists(sandbox.path("image")));
}

TEST_F(BoardTest, ACoreThatNeverAnswersFailsTheSelfTest) {
  const std::string rtl =
      sandbox.faulty_rtl("bus/rf_bus_registers.sv", ".valid_i(out_valid_i)", ".valid_i(1'b0)");
  SimulatedBoard board = power_up(top_of(smallest, "icebreaker", rtl));
  // The host comes while the test is still waiting.
  expect_error(Terminal(board).kat({"threefish-256"}), 1, "failed its self-test, at step");
  EXPECT_EQ(board.leds(), failed);
}

TEST_F(BoardTest, EveryToolReadsTheTop) {
  REQUIRE_TOOL("iverilog");
  for (const auto& board : board_names()) {
    const HdlDesign top = top_of("serpent:width=8", board);
    const Outcome linted = lint(in_board_shell(top, board_named(board)));
    EXPECT_EQ(linted.code, 0) << linted.err;
    const Outcome compiled = compile_with_icarus(top, sandbox.path("compiled"));
    EXPECT_EQ(compiled.code, 0) << compiled.err;
  }
}

// The protocol

TEST_F(BoardTest, TheManualsFramesAreAnswered) {
  SimulatedBoard board = power_up(top_of(smallest));
  board.await_self_test();
  const std::string manual = read_file(data_folder() / "docs/reference/board-protocol.md");
  for (const auto& [request, reply] :
       {std::pair{"80 7f", "80 01 00 18 12 05 71"},
        std::pair{"ca 10 00 00 00 00 25 8a 75", "8a 10 00 00 00 00 65"}}) {
    EXPECT_THAT(manual, AllOf(HasSubstr(request), HasSubstr(reply)));
    EXPECT_EQ(to_hex(board.exchange(parse_hex(request))), to_hex(parse_hex(reply)));
  }
}

TEST_F(BoardTest, EveryLostStrayOrChangedByteOfAWriteIsReportedOnce) {
  SimulatedBoard board = power_up(top_of(smallest));
  board.await_self_test();
  const Bytes frame = write_frame(ROUNDFOLD_REG_IRQ_ENABLE, 5);
  std::vector<Bytes> damaged;
  for (std::ptrdiff_t at = 0; at < std::ssize(frame); ++at) {
    damaged.push_back(frame);
    damaged.back().erase(damaged.back().begin() + at);
    for (unsigned bit = 0; bit < 8; ++bit) {
      damaged.push_back(frame);
      damaged.back()[at] ^= 1U << bit;
    }
    for (const std::uint8_t stray : Bytes{0x00, 0x55, 0x80, 0xff}) {
      damaged.push_back(frame);
      damaged.back().insert(damaged.back().begin() + at, stray);
    }
  }
  const Bytes read_back = read_frame(ROUNDFOLD_REG_IRQ_ENABLE);
  for (const Bytes& bytes : damaged) {
    EXPECT_TRUE(ask(board, bytes + read_back).saw_damage) << to_hex(bytes);
    const auto next = ask(board, write_frame(ROUNDFOLD_REG_IRQ_ENABLE, 2) + read_back);
    EXPECT_FALSE(next.saw_damage) << to_hex(bytes);
    EXPECT_EQ(next.word, 2) << to_hex(bytes);
  }
}

TEST_F(BoardTest, KatGetsOverLostAndStrayBytesInBothDirections) {
  SimulatedBoard board = power_up(top_of(smallest));
  board.await_self_test();
  const Json expected = Terminal(board).kat({"threefish-256", "--json"}).json();

  const std::vector<void (*)(Bytes&)> mishaps{
      [](Bytes& bytes) { bytes.erase(bytes.begin()); }, [](Bytes& bytes) { bytes.pop_back(); },
      [](Bytes& bytes) { bytes.insert(bytes.begin() + 1, 0x2a); },
      [](Bytes& bytes) { bytes[1] ^= 4; }};
  for (const bool in_request : {true, false}) {
    for (const auto mishap : mishaps) {
      // Once in a write of the key, or in the reply with the first word of a result.
      const std::uint8_t target =
          in_request ? write_frame(ROUNDFOLD_REG_KEY, 0)[0] : read_frame(ROUNDFOLD_REG_DATA_OUT)[0];
      std::atomic<bool> has_struck = false;
      const auto strike = [&](Bytes bytes) {
        if (bytes.size() > 1 && bytes[0] == target && !has_struck.exchange(true)) mishap(bytes);
        return bytes;
      };
      const Terminal terminal([&](const Bytes& bytes) {
        return in_request ? board.exchange(strike(bytes)) : strike(board.exchange(bytes));
      });
      const Outcome outcome = terminal.kat({"threefish-256", "--json"});
      ASSERT_EQ(outcome.code, 0) << outcome.err;
      EXPECT_EQ(outcome.json()["passed"], expected["passed"]);
      EXPECT_TRUE(has_struck);
    }
  }
}

// kat

class KatOnBoard : public BoardTest, public testing::WithParamInterface<std::string> {};

// It connects during the self-test, and must pass the quick records that the cycle model does.
TEST_P(KatOnBoard, PassesTheBuiltInAnswers) {
  const Design design = parse_design(GetParam());
  const std::string name = design.algorithm == "serpent" ? "ulx3s-85f" : "icebreaker";
  SimulatedBoard board = power_up(top_of(design.name, name), name);
  const Outcome outcome = Terminal(board).kat({design.algorithm, "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["design"], design.name);
  EXPECT_EQ(board.leds(), passed);
  EXPECT_EQ(ask(board, read_frame(ROUNDFOLD_REG_STATUS)).word & ROUNDFOLD_STATUS_KEYED, 0);

  const std::string model = "model" + design.name.substr(design.algorithm.size());
  const Json expected =
      run_roundfold({"kat", design.algorithm, "--sample", "0", "--json", "--on", model}).json();
  EXPECT_EQ(outcome.json()["passed"], expected["passed"]);
  EXPECT_EQ(outcome.json()["skipped"], expected["skipped"]);
}

INSTANTIATE_TEST_SUITE_P(Families, KatOnBoard,
                         testing::Values(smallest, "serpent:direction=both",
                                         "skein-256:width=16,mac=yes", "hpc:keys=host",
                                         "hpc:block=any,direction=both"),
                         test_name);

TEST_F(BoardTest, KatRunsFilesAndRefusesAnotherAlgorithm) {
  SimulatedBoard board = power_up(top_of(smallest));
  const Terminal terminal(board);
  const std::string zeros(64, '0');
  const auto record = [&](const std::string& ciphertext) {
    return fmt::format("KEY = {0}\nPLAINTEXT = {0}\nCIPHERTEXT = {1}\n\n", zeros, ciphertext);
  };
  const std::string right = "84da2a1f8beaee947066ae3e3103f1ad536db1f4a1192495116b9f3ce6133fd8";
  const std::string file = sandbox.write("two.rsp", record(right) + record(zeros));
  const Outcome outcome = terminal.kat({"threefish-256", file});
  EXPECT_EQ(outcome.code, 1) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("1 passed, 1 failed, 0 skipped"));

  EXPECT_EQ(terminal.kat({"threefish"}).code, 0);
  for (const char* other : {"serpent", "threefish-512", "skein"}) {
    expect_error(terminal.kat({other}), 2, "holds threefish-256:width=8, which cannot run");
  }
}

TEST_F(BoardTest, KatEndsWhenTheBoardFallsSilent) {
  SimulatedBoard board = power_up(top_of(smallest));
  board.await_self_test();
  bool is_dead = false;
  const Terminal terminal([&](const Bytes& bytes) {
    is_dead = is_dead || bytes == read_frame(ROUNDFOLD_REG_DATA_OUT);
    return is_dead ? Bytes{} : board.exchange(bytes);
  });
  expect_error(terminal.kat({"threefish-256"}), 3, "nothing answered");
}

TEST(SerialEngine, NamesWhatIsWrongWithAPort) {
  const Sandbox sandbox;
  const auto kat = [](const std::string& on) { return run_roundfold({"kat", "hpc", "--on", on}); };
  expect_error(kat("serial"), 2, "serial needs the board's port");
  expect_error(kat("serial:" + sandbox.path("ttyUSB9")), 2, "ttyUSB9: No such file");
  expect_error(kat("serial:" + sandbox.write("file", "kept")), 2, "is not a serial port");
  EXPECT_EQ(read_file(sandbox.path("file")), "kept");

  const Terminal silent([](const Bytes&) { return Bytes{}; });
  expect_error(silent.kat({"hpc"}), 3, "nothing answered");
  const Terminal console([](const Bytes&) { return parse_hex("6c6f67696e3a20"); });
  expect_error(console.kat({"hpc"}), 3, "is not a board's reply");
  const SerialPort taken(console.path());
  expect_error(console.kat({"hpc"}), 2, "is in use");
}

// bitstream

// The mock routes at 10 MHz times the square of the seed, while its log claims 999 MHz.
class MockedBitstream : public BoardTest {
 protected:
  Outcome bitstream(const std::string& behaviour, const Strings& flags) {
    const fs::path mocks = data_folder() / "tests/mocks";
    Strings arguments{"bitstream", smallest, "--board", "icebreaker", "--out", out};
    append(arguments, flags);
    return run_roundfold(arguments, {{"ROUNDFOLD_YOSYS", mocks / "yosys"},
                                     {"ROUNDFOLD_NEXTPNR_ICE40", mocks / "nextpnr"},
                                     {"ROUNDFOLD_ICEPACK", "cp"},
                                     {"MOCK_UP5K", behaviour},
                                     {"MOCK_VERSION", "for boards " + behaviour},
                                     {"MOCK_CALLS", calls},
                                     {"MOCK_PIDS", sandbox.path("pids")}});
  }

  std::string out = sandbox.path("my image");
  std::string calls = sandbox.write("calls", "");
};

TEST_F(MockedBitstream, IsRefusedUnlessAFinishedRouteMeetsTheClock) {
  expect_error(bitstream("", {}), 1, "it reaches 10.00 MHz, and the board's clock is 12 MHz");
  expect_error(bitstream("small", {"--seed", "2"}), 1, "it needs 1300 ICESTORM_LC of 1250");
  expect_error(bitstream("unroutable", {"--seed", "2"}), 1, "could not be routed");
  expect_error(bitstream("hang", {"--seed", "2", "--timeout", "1"}), 3, "raise --timeout");
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(MockedBitstream, WalksTheLadderOnceAndKeepsWhatIsInTheFolder) {
  const Outcome first = bitstream("stubborn", {"--seed", "2"});
  ASSERT_EQ(first.code, 0) << first.err;
  EXPECT_THAT(first.out, HasSubstr(fmt::format(
                             "openFPGALoader -b ice40_generic -f '{}/icebreaker.bin'", out)));

  sandbox.write("my image/icebreaker.bin", "mine");
  expect_error(bitstream("stubborn", {"--seed", "2"}), 2, "add --force");
  expect_error(bitstream("stubborn", {"--force"}), 1, "does not meet timing");
  EXPECT_EQ(read_file(out + "/icebreaker.bin"), "mine");

  sandbox.write("calls", "");
  const Json manifest = bitstream("stubborn", {"--seed", "2", "--force", "--json"}).json();
  EXPECT_EQ(read_file(calls), "");
  EXPECT_EQ(manifest["fmax_mhz"], 40);
  EXPECT_THAT(manifest["provenance"]["nextpnr_flags"].dump(), HasSubstr("router2"));
  EXPECT_EQ(manifest["image_sha256"], sha256(read_file(out + "/icebreaker.bin")));
}

TEST(Bitstream, ListsTheBoards) {
  expect_error(run_roundfold({"bitstream", "serpent", "--board", "arty", "--out", "x"}), 2,
               "icebreaker, hx8k-breakout or ulx3s-85f");
}

// The logic that the image configures. Its ports get their names from these pins, which are typed
// in again from the maker's file.
HdlDesign unpacked(const Sandbox& sandbox, const std::string& image) {
  const std::string pins = sandbox.write("pins.pcf",
                                         "set_io clk_i 35\nset_io uart_rx_i 6\nset_io uart_tx_o 9\n"
                                         "set_io led_pass_o 37\nset_io led_fail_o 11\n");
  const std::string text = sandbox.path("image.asc");
  EXPECT_EQ(run_program({"iceunpack", image, text}).code, 0);
  const Outcome verilog = run_program({"icebox_vlog", "-s", "-d", "sg48", "-p", pins, text});
  EXPECT_EQ(verilog.code, 0) << verilog.err;

  // Yosys has the model of the block RAM.
  fs::create_directory(sandbox.path("gates"));
  Job job(sandbox.path("gates"));
  job.write("chip.v", verilog.out);
  const Cache cache(cache_folder());
  run_yosys(TimedSteps(cache, std::chrono::minutes(9)), job, "gates",
            fmt::format("read_verilog chip.v\n{}\nhierarchy -top chip\nproc -norom\nflatten\n"
                        "opt_expr -keepdc\nopt_clean -purge\nwrite_verilog -noattr gates.v\n",
                        device_named("ice40-up5k").architecture->read_cell_models));
  return {.files = {job.folder() / "gates.v"}, .top = "chip", .parameters = {}};
}

TEST_F(BoardTest, TheUnpackedBitstreamPassesItsSelfTestAndKat) {
  for (const ToolSpec* spec : {&yosys_spec, &nextpnr_ice40_spec, &icepack_spec}) {
    REQUIRE_TOOL(*spec);
  }
  REQUIRE_TOOL("iceunpack");
  REQUIRE_TOOL("icebox_vlog");
  const Outcome built = run_roundfold(
      {"bitstream", smallest, "--board", "icebreaker", "--out", sandbox.path("image"), "--json"});
  ASSERT_EQ(built.code, 0) << built.err;
  EXPECT_GE(built.json()["fmax_mhz"], 12);

  const HdlDesign chip = unpacked(sandbox, sandbox.path("image/icebreaker.bin"));
  SimulatedBoard board = power_up(chip, "icebreaker", Build::netlist);
  EXPECT_EQ(board.leds(), running);
  EXPECT_EQ(board.await_self_test(), passed);
  EXPECT_EQ(board.clocks(), built.json()["self_test"]["cycles"]);
  const Outcome outcome = Terminal(board).kat({"threefish-256", "--mode", "ecb"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
}

}  // namespace
}  // namespace roundfold
