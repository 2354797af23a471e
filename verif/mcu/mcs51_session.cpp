#include "verif/mcu/mcs51_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace roundfold::mcu::mcs51 {
namespace {

using ucsim::Memory;
using Reason = ucsim::Stop::Reason;

namespace sfr {
constexpr Address first = 0x80;
constexpr std::size_t count = 0x80;
enum : Address {
  sp = 0x81,
  dpl = 0x82,
  dph = 0x83,
  tcon = 0x88,
  tmod = 0x89,
  tl0 = 0x8A,
  th0 = 0x8C,
  p2 = 0xA0,
  ie = 0xA8,
  psw = 0xD0,
  acc = 0xE0,
  b = 0xF0
};
}  // namespace sfr

constexpr std::uint8_t register_bank_bits = 0x18;
constexpr std::size_t register_bank_bytes = 8;
constexpr std::uint8_t paint = 0xA7;
constexpr std::size_t guard_bytes = 256;
constexpr std::uint8_t pdata_page = 0x30;

constexpr std::uint8_t low_byte(std::size_t value) { return static_cast<std::uint8_t>(value); }

std::pair<Memory, Address> locate(Pointer place) {
  if (place.space == Space::code) return {Memory::code, place.address};
  if (place.space == Space::idata) return {Memory::internal, place.address};
  return {Memory::external, place.address + (place.space == Space::pdata ? 256 * pdata_page : 0)};
}

void start_timer_interrupts(ucsim::Script& script, std::uint8_t period) {
  constexpr std::uint8_t reload_mode = 0x02;
  constexpr std::uint8_t run_timer_0 = 0x10;
  constexpr std::uint8_t enable_timer_0 = 0x82;
  const std::uint8_t reload = low_byte(256 - period);
  script.write(Memory::special_registers, sfr::tl0, {reload});
  script.write(Memory::special_registers, sfr::th0, {reload});
  script.write(Memory::special_registers, sfr::tmod, {reload_mode});
  script.write(Memory::special_registers, sfr::tcon, {run_timer_0});
  script.write(Memory::special_registers, sfr::ie, {enable_timer_0});
}

// The bits that a call may change.
std::uint8_t scratch_bits(Address address, bool timer_runs) {
  constexpr std::array<Address, 4> scratch{sfr::acc, sfr::b, sfr::dpl, sfr::dph};
  if (std::ranges::count(scratch, address) != 0) return 0xFF;
  if (timer_runs && (address == sfr::tl0 || address == sfr::tcon)) return 0xFF;
  return address == sfr::psw ? low_byte(~register_bank_bits) : 0;
}

}  // namespace

Bytes Pointer::as_argument() const {
  return {low_byte(address), low_byte(address >> 8), static_cast<std::uint8_t>(space)};
}

Bytes number_argument(std::uint64_t value, std::size_t bytes) {
  Bytes argument;
  for (; argument.size() < bytes; value >>= 8) argument.push_back(static_cast<std::uint8_t>(value));
  return argument;
}

Session::Session(const Image& image, const Conditions& conditions)
    : image_(image), conditions_(conditions) {
  script_.fill(Memory::internal, 0, internal_ram_bytes, paint);
  script_.fill(Memory::external, 0, external_start + image.external_bytes + guard_bytes, paint);
  script_.break_at(0);
  script_.break_at(return_address);
}

void Session::write(Pointer place, const Bytes& bytes) {
  const auto [memory, start] = locate(place);
  script_.write(memory, start, bytes);
  if (memory != Memory::internal) return;
  for (std::size_t i = 0; i < bytes.size(); ++i) callers_bytes_.set(start + i);
}

void Session::read(Pointer place, std::size_t bytes) {
  const auto [memory, start] = locate(place);
  reads_.push_back(script_.dump(memory, start, bytes));
}

// The first argument goes in registers, and the others on the stack, the last one first.
void Session::call(const std::string& function, const std::vector<Bytes>& arguments) {
  script_.reset();
  Bytes stacked;
  for (std::size_t n = arguments.size(); n-- > 1;) {
    stacked.insert(stacked.end(), arguments[n].begin(), arguments[n].end());
  }
  script_.write(Memory::internal, image_.stack_start, stacked);
  const std::uint8_t stack_pointer = low_byte(image_.stack_start + stacked.size() - 1);

  // Nothing may rely on a register, or on the carry, being clear.
  Bytes first = arguments.empty() ? Bytes{} : arguments.front();
  first.resize(3, paint);
  script_.fill(Memory::internal, 0, register_bank_bytes, paint);
  script_.write(Memory::special_registers, sfr::sp, {stack_pointer, first[0], first[1]});
  script_.write(Memory::special_registers, sfr::b, {first[2]});
  script_.write(Memory::special_registers, sfr::acc, {paint});
  script_.write(Memory::special_registers, sfr::psw, {0x80});
  script_.write(Memory::special_registers, sfr::p2, {pdata_page});
  if (conditions_.interrupt_period != 0) {
    start_timer_interrupts(script_, conditions_.interrupt_period);
  }

  const Address entry = image_.address_of(function);
  script_.write(Memory::code, call_address + 1, {low_byte(entry >> 8), low_byte(entry)});
  const std::size_t before = script_.dump(Memory::special_registers, sfr::first, sfr::count);
  script_.run(call_address, conditions_.most_instructions);
  const std::size_t after = script_.dump(Memory::special_registers, sfr::first, sfr::count);
  calls_.push_back({function, before, after});
}

CallRecord Session::check_call(const Call& call, const ucsim::Stop& stop,
                               const ucsim::Transcript& transcript) const {
  const auto failure = [&](const std::string& what) {
    return CheckFailure(fmt::format("{} {}", call.function, what));
  };
  if (stop.reason == Reason::out_of_instructions) {
    throw failure(fmt::format("hung: after {} instructions it was at 0x{:04x}",
                              conditions_.most_instructions, stop.address));
  }
  if (stop.reason == Reason::stack_overflow || stop.highest_stack_pointer >= 0xFF) {
    throw failure("overran its stack");
  }
  if (stop.reason != Reason::breakpoint || stop.address != return_address) {
    throw failure(fmt::format("crashed at 0x{:04x} ({})", stop.address,
                              stop.address == 0 ? "the reset vector" : stop.description));
  }

  const Bytes& before = transcript.dumps.at(call.registers_before);
  const Bytes& after = transcript.dumps.at(call.registers_after);
  for (std::size_t i = 0; i < sfr::count; ++i) {
    const int may_change = scratch_bits(sfr::first + i, conditions_.interrupt_period != 0);
    if (((before.at(i) ^ after.at(i)) & ~may_change) == 0) continue;
    throw failure(fmt::format(
        "broke the calling convention: special register 0x{:02x} went from 0x{:02x} to 0x{:02x}",
        sfr::first + i, before[i], after[i]));
  }
  return {
      .cycles = stop.machine_cycles,
      .cycles_in_interrupts = stop.machine_cycles_in_interrupts,
      .stack_bytes = static_cast<std::int64_t>(stop.highest_stack_pointer + 1 - image_.stack_start),
      .result = after[sfr::dpl - sfr::first]};
}

void Session::check_internal_ram(const Bytes& ram, std::int64_t stack_bytes) const {
  for (Address address = register_bank_bytes; address < internal_ram_bytes; ++address) {
    const bool is_stack =
        address >= image_.stack_start && address < image_.stack_start + stack_bytes;
    const bool may_change = is_stack || image_.variables[address] || callers_bytes_[address];
    if (may_change || ram.at(address) == paint) continue;
    throw CheckFailure(
        fmt::format("the kernel wrote to internal RAM that is not its own, at 0x{:02x}", address));
  }
}

SessionRecord Session::play() const {
  ucsim::Script script = script_;
  const std::size_t internal = script.dump(Memory::internal, 0, internal_ram_bytes);
  const std::array guards{
      script.dump(Memory::external, 0, external_start),
      script.dump(Memory::external, external_start + image_.external_bytes, guard_bytes)};
  const ucsim::Transcript transcript = script.play(image_.program);

  SessionRecord record;
  std::int64_t stack_bytes = 0;
  for (std::size_t n = 0; n < calls_.size(); ++n) {
    record.calls.push_back(check_call(calls_[n], transcript.stops.at(n), transcript));
    stack_bytes = std::max(stack_bytes, record.calls.back().stack_bytes);
  }
  check_internal_ram(transcript.dumps.at(internal), stack_bytes);
  for (const std::size_t guard : guards) {
    const Bytes& bytes = transcript.dumps.at(guard);
    if (std::ranges::count(bytes, paint) != std::ssize(bytes)) {
      throw CheckFailure("the kernel wrote to external RAM that is not its own");
    }
  }
  for (const std::size_t dump : reads_) record.reads.push_back(transcript.dumps.at(dump));
  return record;
}

}  // namespace roundfold::mcu::mcs51
