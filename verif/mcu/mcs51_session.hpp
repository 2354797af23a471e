// A sequence of calls into an image, as sdcc would make them, played in one run of the simulator.
#pragma once

#include "verif/mcu/mcs51_image.hpp"

namespace roundfold::mcu::mcs51 {

// The tags of sdcc's generic pointers.
enum class Space : std::uint8_t { xdata = 0x00, idata = 0x40, pdata = 0x60, code = 0x80 };

struct Pointer {
  Space space;
  Address address;

  [[nodiscard]] Bytes as_argument() const;
};

Bytes number_argument(std::uint64_t value, std::size_t bytes);

// Where a caller's data can go: beyond all that a kernel has, and beyond the guard after that.
inline constexpr Pointer free_xdata{Space::xdata, 0x40F1};

struct CallRecord {
  std::int64_t cycles;  // with the call and the return, and with any interrupts
  std::int64_t cycles_in_interrupts;
  std::int64_t stack_bytes;  // with the arguments and the return address
  std::uint8_t result;
};

struct SessionRecord {
  std::vector<CallRecord> calls;
  std::vector<Bytes> reads;
};

struct Conditions {
  // A call that runs longer has hung.
  std::int64_t most_instructions = 2'000'000;
  // In machine cycles, or 0 for no interrupts.
  std::uint8_t interrupt_period = 0;
};

class Session {
 public:
  Session(const Image& image, const Conditions& conditions);

  void write(Pointer place, const Bytes& bytes);
  void read(Pointer place, std::size_t bytes);

  // Each argument has its low byte first.
  void call(const std::string& function, const std::vector<Bytes>& arguments = {});

  // Throws CheckFailure if a call hangs, crashes, overruns the stack, breaks the calling convention
  // or writes to memory that is not the kernel's.
  [[nodiscard]] SessionRecord play() const;

 private:
  struct Call {
    std::string function;
    std::size_t registers_before;
    std::size_t registers_after;
  };

  [[nodiscard]] CallRecord check_call(const Call& call, const ucsim::Stop& stop,
                                      const ucsim::Transcript& transcript) const;
  void check_internal_ram(const Bytes& ram, std::int64_t stack_bytes) const;

  const Image& image_;
  Conditions conditions_;
  ucsim::Script script_;
  std::vector<Call> calls_;
  std::vector<std::size_t> reads_;
  std::bitset<internal_ram_bytes> callers_bytes_;
};

}  // namespace roundfold::mcu::mcs51
