#include "verif/buses/bus.hpp"

#include <algorithm>

#include "models/cycle/register_map.hpp"

namespace roundfold {
namespace {

constexpr bool in = true;
constexpr bool out = false;
constexpr std::size_t address_bits = register_address_bits;

// Channel by channel.
ModulePorts core_ports(const CoreFacts& core) {
  ModulePorts ports;
  for (const char* group : {"clk_", "rst_", "wipe_", "key_", "in_", "out_"}) {
    for (const auto& [name, bits] : core.ports) {
      if (name.starts_with(group)) ports.push_back({name, name.ends_with('i'), bits});
    }
  }
  return ports;
}

}  // namespace

Strings bus_names() { return {"axi4-lite", "axi4-stream", "wishbone"}; }

Bus parse_bus(const std::string& name) {
  require_known("bus", lower(name), bus_names());
  const std::array buses{Bus::axi4_lite, Bus::axi4_stream, Bus::wishbone};
  return *std::ranges::find(buses, lower(name), name_of);
}

std::string name_of(Bus bus) {
  const std::array names{"none", "registers", "axi4-lite", "axi4-stream", "wishbone"};
  return names.at(static_cast<std::size_t>(bus));
}

ModulePorts access_ports() {
  return {{"access_i", in},         {"write_i", in},      {"address_i", in, address_bits},
          {"write_data_i", in, 32}, {"strobes_i", in, 4}, {"read_data_o", out, 32},
          {"error_o", out}};
}

ModulePorts axi4_lite_ports() {
  return {{"s_axi_awaddr", in, address_bits},
          {"s_axi_awprot", in, 3},
          {"s_axi_awvalid", in},
          {"s_axi_awready", out},
          {"s_axi_wdata", in, 32},
          {"s_axi_wstrb", in, 4},
          {"s_axi_wvalid", in},
          {"s_axi_wready", out},
          {"s_axi_bresp", out, 2},
          {"s_axi_bvalid", out},
          {"s_axi_bready", in},
          {"s_axi_araddr", in, address_bits},
          {"s_axi_arprot", in, 3},
          {"s_axi_arvalid", in},
          {"s_axi_arready", out},
          {"s_axi_rdata", out, 32},
          {"s_axi_rresp", out, 2},
          {"s_axi_rvalid", out},
          {"s_axi_rready", in}};
}

ModulePorts wishbone_ports() {
  return {{"wb_cyc_i", in},      {"wb_stb_i", in},
          {"wb_we_i", in},       {"wb_adr_i", in, address_bits},
          {"wb_dat_i", in, 32},  {"wb_sel_i", in, 4},
          {"wb_dat_o", out, 32}, {"wb_ack_o", out},
          {"wb_err_o", out},     {"wb_stall_o", out}};
}

ModulePorts stream_ports(const CoreFacts& core) {
  ModulePorts ports;
  const auto add_side = [&](const std::string& side, bool forward, std::size_t data_bits,
                            std::size_t user_bits) {
    append(ports, {{side + "tdata", forward, data_bits},
                   {side + "tkeep", forward, data_bits / 8},
                   {side + "tlast", forward},
                   core.is_hash() ? ModulePort{side + "tid", forward, core.id_bits()}
                                  : ModulePort{side + "tuser", forward, user_bits},
                   {side + "tvalid", forward},
                   {side + "tready", !forward}});
  };
  add_side("s_axis_", in, core.bits_of("in_data_i"), 1 + core.bits_of("in_tweak_i"));
  add_side("m_axis_", out, core.bits_of("out_data_o"), 1);
  if (core.is_hash()) ports.push_back({"m_axis_tuser", out});
  return ports;
}

ModulePorts ports_behind(Bus bus, const CoreFacts& core) {
  if (bus == Bus::none) return core_ports(core);
  ModulePorts ports{{"aclk", in}, {"aresetn", in}};
  if (bus == Bus::registers) ports = {{"clk_i", in}, {"rst_ni", in}};
  if (bus == Bus::wishbone) ports = {{"wb_clk_i", in}, {"wb_rst_i", in}};
  append(ports, {{"wipe_i", in}, {"irq_o", out}});
  append(ports, bus == Bus::registers  ? access_ports()
                : bus == Bus::wishbone ? wishbone_ports()
                                       : axi4_lite_ports());
  if (bus == Bus::axi4_stream) append(ports, stream_ports(core));
  return ports;
}

}  // namespace roundfold
