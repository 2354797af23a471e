// roundfold bitstream
#include <fmt/format.h>

#include "algorithms/registry.hpp"
#include "app/cli/shared_flags.hpp"
#include "app/integrate/bitstream/board_top.hpp"
#include "app/integrate/bitstream/simulated_board.hpp"
#include "app/measure/hardware_point.hpp"
#include "fpga/boards/image.hpp"
#include "support/digest.hpp"
#include "support/locations.hpp"
#include "verif/engines/board_protocol.hpp"
#include "verif/engines/serial_port.hpp"

namespace roundfold {
namespace {

struct BitstreamFlags {
  std::string design;
  std::string board;
  OutputFolder out;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> timeout_seconds;
  std::string rtl_folder;
  bool json = false;
};

constexpr std::uint64_t most_seed = 1'000'000;

ImageOptions options_of(const BitstreamFlags& flags) {
  return {
      .cache_folder = cache_folder(),
      .time_limit = std::chrono::seconds(flags.timeout_seconds.value_or(default_timeout_seconds)),
      .seed = static_cast<int>(flags.seed.value_or(1))};
}

// Returns the clocks from power-up to the pass.
std::uint64_t rehearse(const Cache& cache, const HdlDesign& top, const Board& board,
                       const BoardRom& rom) {
  SimulatedBoard simulated(cache, top, board);
  if (simulated.await_self_test() == SimulatedBoard::Leds{.pass = true, .fail = false}) {
    return simulated.clocks();
  }
  std::string message = "the self-test fails in simulation, so no image was written";
  const Bytes request = board_protocol::read_frame(board_protocol::board_register);
  if (const auto reply = board_protocol::parse_reply(simulated.exchange(request))) {
    const std::uint32_t step = board_protocol::BoardState(reply->word).step;
    const std::string& part = std::prev(rom.parts.upper_bound(step))->second;
    message += fmt::format(": step {} ({})", step, part);
  }
  throw CheckFailure(message);
}

Json parts_of(const BoardRom& rom) {
  Json parts = Json::array();
  for (const auto& [step, heading] : rom.parts) {
    parts.push_back({{"step", step}, {"does", heading}});
  }
  return parts;
}

Json provenance_of(const HdlSnapshot& top, const Board& board, const Route& route) {
  Json tools = Json::object();
  for (const ToolSpec* spec :
       {&yosys_spec, device_named(board.device).architecture->nextpnr, board.format->packer}) {
    tools[spec->name] = find_tool(*spec).version;
  }
  return {{"tools", tools},
          {"nextpnr_flags", route.flags},
          {"seed", route.seed},
          {"sources_sha256", top.sha256()}};
}

std::string loader_line(const Board& board, const fs::path& folder) {
  const std::string image = folder / board.image_file();
  return fmt::format("openFPGALoader {} {}", board.loader_flags,
                     shell_quote(image.starts_with('-') ? "./" + image : image));
}

ExitCode bitstream_command(const BitstreamFlags& flags) {
  const Design design = parse_design(flags.design);
  const Board& board = *at_place("--board", [&] { return &board_named(flags.board); });
  const ImageOptions options = options_of(flags);
  const fs::path rtl_folder = flags.rtl_folder;
  // Better to learn of a full folder or a missing tool now than after minutes of routing.
  std::error_code absent;
  if (fs::exists(flags.out.path, absent)) {
    write_folder(flags.out.path, {}, flags.out.force);
  }
  require_tools(device_named(board.device));
  find_tool(*board.format->packer);

  const BoardRom rom = board_rom(design);
  const HdlDesign top = board_rtl(design, board, rom, rtl_folder);
  const HdlSnapshot snapshot(top);
  const Cache cache(options.cache_folder);
  fmt::print(stderr, "Simulating {} and its self-test\n", design.name);
  const std::uint64_t test_clocks = rehearse(cache, top, board, rom);
  verify(cache, design, read_rtl(design, rtl_folder), {.rtl_folder = rtl_folder});
  fmt::print(stderr, "Synthesizing and routing for {}\n", board.name);
  const Image image = build_image(snapshot, board, options);

  const std::string program = loader_line(board, flags.out.path);
  const Json self_test = {
      {"answers", rom.answers}, {"cycles", test_clocks}, {"parts", parts_of(rom)}};
  const std::string manifest =
      to_text(document({{"design", design.name},
                        {"algorithm", design.algorithm},
                        {"params", params_of(design)},
                        {"board", board.name},
                        {"device", board.device},
                        {"image", board.image_file()},
                        {"image_sha256", sha256(image.bytes)},
                        {"pins", board.pins_file()},
                        {"program", program},
                        {"clock_mhz", board.clock_mhz},
                        {"fmax_mhz", image.route.fmax_mhz},
                        {"logic_cells", image.logic_cells},
                        {"brams", image.brams},
                        {"baud", serial_baud},
                        {"self_test", self_test},
                        {"provenance", provenance_of(snapshot, board, image.route)}}));
  write_folder(flags.out.path,
               {{board.image_file(), image.bytes},
                {board.pins_file(), board.pins_text()},
                {"manifest.json", manifest}},
               flags.out.force);

  if (flags.json) {
    fmt::print("{}", manifest);
    return ExitCode::done;
  }
  fmt::print("{} on {}: {} logic cells, {}; routed at {:.1f} MHz for a clock of {} MHz\n",
             design.name, board.name, image.logic_cells, counted(image.brams, "block RAM"),
             image.route.fmax_mhz, board.clock_mhz);
  fmt::print("To program the board:\n  {}\n", program);
  fmt::print("Then, to run vectors on it:\n  {} kat {} --on serial:PORT\n", invoked_as(),
             design.algorithm);
  return ExitCode::done;
}

}  // namespace

void declare_bitstream(CommandLine& commands) {
  auto [command, flags] = commands.add(
      "bitstream", "Build a board image that tests itself at power-up", bitstream_command);
  command.required_text("DESIGN", flags.design, "", "Such as serpent:width=32");
  command.required_text("--board", flags.board, "B", one_of(board_names()));
  add_output_folder(command, flags.out);
  command.number("--seed", flags.seed, 1, most_seed, "Of placement and routing (1)");
  command.number(
      "--timeout", flags.timeout_seconds, 1, most_timeout_seconds,
      fmt::format("Seconds for each run of Yosys or nextpnr ({})", default_timeout_seconds));
  add_rtl_folder(command, flags.rtl_folder);
}

}  // namespace roundfold
