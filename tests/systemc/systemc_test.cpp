// The SystemC modules, the two back ends and the platform.
#include "roundfold/systemc.hpp"

#include <sys/wait.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <unistd.h>

#include "algorithms/registry.hpp"
#include "models/cycle/beat.hpp"
#include "sw/driver/roundfold_registers.h"
#include "tests/helpers/shell.hpp"
#include "verif/bench/verilate.hpp"
#include "verif/platform/backends.hpp"
#include "verif/platform/workload.hpp"

namespace roundfold {
namespace {

using sc_core::SC_NS;
using sc_core::sc_signal;
using sc_core::sc_start;
using sc_core::sc_time;
using systemc::Backend;
using systemc::CoreModule;
using Request = RegisterPort::Request;

// The driver's tests Verilate these too, so they are built once.
constexpr const char* wide_cipher = "threefish-256:direction=both";
constexpr const char* folded_cipher = "serpent:width=8,keys=stored";
constexpr const char* interleaved_mac = "skein-256:stages=2,digest=136,mac=yes";
constexpr const char* any_block = "hpc:block=any,direction=both";
constexpr const char* host_keys = "hpc:stages=2,keys=host";

// A process can elaborate only once, so each test has a child of its own.
void simulate(const std::function<void()>& body) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    EXPECT_NO_THROW(with_systemc(body));
    std::fflush(nullptr);
    _exit(testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

// Blind accesses, many of them illegal, but weighted so that keys are finished and results come.
class RandomHost {
 public:
  Request next() {
    Request request = is_calm() || !chance(2000) ? pick() : upset();
    if (chance(64)) request.strobes = random_() % 16;
    if (chance(16)) request.address |= static_cast<std::uint8_t>(random_() % 4);
    return request;
  }

  void learn(const Request& request, const RegisterPort::Answer& answer) {
    refusals += answer.error;
    interrupts += answer.irq;
    if (!request.access || answer.error) return;
    if (request.address == ROUNDFOLD_REG_DATA_OUT) ++result_words;
    if (request.address == ROUNDFOLD_REG_KEY_LAST) wants_key_ = false;
    if (request.address == ROUNDFOLD_REG_STATUS && (answer.data & ROUNDFOLD_STATUS_KEYED) == 0) {
      wants_key_ = true;
    }
  }

  int result_words = 0;
  int refusals = 0;
  int interrupts = 0;

 private:
  bool chance(std::uint64_t one_in) { return random_() % one_in == 0; }

  // HPC takes so long over a key that it would otherwise never get to a result.
  [[nodiscard]] bool is_calm() const { return result_words < calm_until_; }

  static Request read(std::uint64_t address) {
    return {.access = true, .address = static_cast<std::uint8_t>(address)};
  }

  static Request write(std::uint64_t address, std::uint64_t data) {
    return {true, true, static_cast<std::uint8_t>(address), static_cast<std::uint32_t>(data)};
  }

  // Each of these may cost the core its key.
  Request upset() {
    wants_key_ = true;
    if (chance(3)) calm_until_ = result_words + 64;
    if (chance(4)) return write(ROUNDFOLD_REG_CONTROL, random_() | ROUNDFOLD_CONTROL_WIPE);
    // Refusals are so many that only a clearing shows the fault of a wipe alone.
    Request request = chance(3) ? write(ROUNDFOLD_REG_CONTROL, ROUNDFOLD_CONTROL_CLEAR) : pick();
    request.wipe = chance(2);
    request.reset = chance(3);
    return request;
  }

  Request pick() {
    if (wants_key_ && chance(2)) {
      return write(chance(8) ? ROUNDFOLD_REG_KEY_LAST : ROUNDFOLD_REG_KEY, random_());
    }
    if (chance(3)) {
      return write(chance(8) ? ROUNDFOLD_REG_DATA_LAST : ROUNDFOLD_REG_DATA_IN, random_());
    }
    if (chance(3)) return read(ROUNDFOLD_REG_DATA_OUT);
    if (chance(3)) return read(chance(2) ? ROUNDFOLD_REG_STATUS : random_() % 64 * 4);
    if (chance(6)) return write(ROUNDFOLD_REG_MODE, random_() & (chance(2) ? 0x100 : 0x301));
    if (chance(6)) return write(ROUNDFOLD_REG_LAST_BITS, random_() & (chance(2) ? 0x38 : 0x3f));
    if (chance(6)) return write(ROUNDFOLD_REG_TWEAK + random_() % 48 * 4, random_());
    if (chance(16)) return write(ROUNDFOLD_REG_IRQ_ENABLE, random_());
    if (chance(16)) return write(ROUNDFOLD_REG_CONTROL, random_() & ~ROUNDFOLD_CONTROL_WIPE);
    if (chance(16)) return write(random_() % 7 * 4, random_());
    if (chance(16)) return write(ROUNDFOLD_REG_DATA_OUT, random_());
    return {.address = ROUNDFOLD_REG_STATUS};
  }

  Random random_{1};
  bool wants_key_ = true;
  int calm_until_ = 300;
};

void expect_same_on_every_clock(RegisterPort& first, RegisterPort& second, int clocks) {
  RandomHost host;
  for (int clock = 0; clock < clocks; ++clock) {
    const Request request = host.next();
    const auto one = first.clock(request);
    const auto other = second.clock(request);
    ASSERT_EQ(std::tie(one.data, one.error, one.irq), std::tie(other.data, other.error, other.irq))
        << "clock " << clock << ", address " << +request.address << ", write " << request.write;
    host.learn(request, one);
  }
  EXPECT_GT(host.result_words, 20);
  EXPECT_GT(host.refusals, 1000);
  EXPECT_GT(host.interrupts, 1000);
}

class Backends : public testing::TestWithParam<std::string> {
  void SetUp() override { REQUIRE_TOOL(verilator_spec); }
};

TEST_P(Backends, AgreeOnEveryClockUnderLegalAndIllegalAccesses) {
  const Design design = parse_design(GetParam());
  expect_same_on_every_clock(*model_registers(design), *rtl_registers(design), 400'000);
}

TEST_P(Backends, GiveTheDriverTheReferencesDataInTheSameClocks) {
  simulate([] {
    const Design design = parse_design(GetParam());
    // Access and clock are out of step, and the host is quick enough to see the core's every delay.
    const PlatformTiming timing{.accesses_per_word = 1, .access_ns = 7, .core_mhz = 48};
    Platform model(model_registers(design), timing);
    Platform rtl(rtl_registers(design), timing);
    Random random;
    std::uint64_t clocks_of_less = 0;
    for (const std::size_t blocks : {1, 4, 9}) {
      const std::size_t odd_bytes = design.is_hash() ? blocks - 1 : 0;
      Workload work = random_workload(design, blocks * design.block_bytes() + odd_bytes, random);
      work.message.decrypt = design.traits().decrypts && blocks == 4;
      const PlatformCost on_model = run_workload(model, design, work);
      const PlatformCost on_rtl = run_workload(rtl, design, work);
      EXPECT_EQ(on_model.core_clocks, on_rtl.core_clocks);
      EXPECT_EQ(on_model.accesses, on_rtl.accesses);
      EXPECT_GT(on_model.core_clocks, std::exchange(clocks_of_less, on_model.core_clocks));
    }
  });
}

INSTANTIATE_TEST_SUITE_P(SystemC, Backends,
                         testing::Values(wide_cipher, folded_cipher, interleaved_mac, any_block,
                                         host_keys),
                         test_name);
INSTANTIATE_TEST_SUITE_P(LongSystemC, Backends,
                         testing::Values("threefish-256:width=16,direction=both", "serpent",
                                         "skein-256:width=16,digest=168"),
                         test_name);

TEST(SystemCPlatform, CatchesACoreThatGivesAnotherAnswer) {
  simulate([] {
    const Design design = parse_design("hpc");
    Platform platform(model_registers(parse_design("hpc:revision=1998")), {1, 10, 100});
    Random random;
    EXPECT_THAT([&] { run_workload(platform, design, random_workload(design, 16, random)); },
                ThrowsMessage<CheckFailure>(HasSubstr("disagrees with the reference")));
  });
}

TEST(SystemCPlatform, ChargesAWordItsAccessesAndTwoClocks) {
  simulate([] {
    Platform platform(model_registers(parse_design("serpent")), {4, 50, 100});
    const PlatformCost cost = platform.run([](roundfold_device& device) {
      device.write(device.context, ROUNDFOLD_REG_LAST_BITS, 8);
      EXPECT_EQ(device.read(device.context, ROUNDFOLD_REG_LAST_BITS), 8);
    });
    EXPECT_EQ(cost.accesses, 8);
    EXPECT_EQ(cost.ns, 2 * (4 * 50 + 2 * 10));
    EXPECT_EQ(cost.core_clocks, 44);
  });
}

// A module as a Core again, through signals. Their bits beyond each pin's width are all ones.
class ThroughPins final : public Core {
 public:
  ThroughPins(const std::string& design, Backend backend, bool binds_error = true)
      : module_(sc_core::sc_gen_unique_name("core"), design, backend) {
    module_.clk_i(clock_);
    drive(module_.rst_ni, &Inputs::rst_n);
    drive(module_.wipe_i, &Inputs::wipe);
    drive(module_.key_valid_i, &Inputs::key_valid);
    drive(module_.key_data_i, &Inputs::key_data);
    drive(module_.key_last_i, &Inputs::key_last);
    drive(module_.key_bits_i, &Inputs::key_bits);
    drive(module_.in_valid_i, &Inputs::in_valid);
    drive(module_.in_data_i, &Inputs::in_data);
    drive(module_.in_last_i, &Inputs::in_last);
    drive(module_.in_bits_i, &Inputs::in_bits);
    drive(module_.in_tweak_i, &Inputs::in_tweak);
    drive(module_.in_decrypt_i, &Inputs::in_decrypt);
    drive(module_.in_id_i, &Inputs::in_id);
    drive(module_.out_ready_i, &Inputs::out_ready);
    watch(module_.key_ready_o, outputs_.key_ready);
    watch(module_.in_ready_o, outputs_.in_ready);
    watch(module_.out_valid_o, outputs_.out_valid);
    watch(module_.out_data_o, outputs_.out_data);
    watch(module_.out_last_o, outputs_.out_last);
    watch(module_.out_id_o, outputs_.out_id);
    if (binds_error) watch(module_.out_error_o, outputs_.out_error);
  }

  [[nodiscard]] PortWidths ports() const override { return {}; }
  [[nodiscard]] const Outputs& outputs() const override { return outputs_; }

  void settle(const Inputs& inputs) override {
    clock_ = false;
    for (const auto& drive_one : drivers_) drive_one(inputs);
    sc_start(1, SC_NS);
    for (const auto& watch_one : watchers_) watch_one();
  }

  void clock() override {
    clock_ = true;
    sc_start(1, SC_NS);
  }

 private:
  template <typename Value, typename Field>
  void drive(systemc::In<Value>& pin, Field Inputs::*field) {
    const std::size_t bits = module_.bits_of(pin.basename());
    if (bits == 0) return;
    const auto signal = std::make_shared<sc_signal<Value>>();
    pin(*signal);
    drivers_.emplace_back([=](const Inputs& inputs) {
      if constexpr (std::is_same_v<Field, Beat>) {
        Value data;
        for (std::size_t word = 0; word < 1024 / 32; ++word) {
          const std::size_t used = std::clamp(bits, 32 * word, 32 * word + 32) - 32 * word;
          const auto beyond = static_cast<std::uint32_t>(~std::uint64_t{0} << used);
          data.set_word(static_cast<int>(word), word32_of(inputs.*field, word) | beyond);
        }
        signal->write(data);
      } else if constexpr (std::is_same_v<Field, bool>) {
        signal->write(inputs.*field);
      } else {
        signal->write(inputs.*field | ~0U << bits);
      }
    });
  }

  template <typename Value, typename Field>
  void watch(systemc::Out<Value>& pin, Field& field) {
    const auto signal = std::make_shared<sc_signal<Value>>();
    pin(*signal);
    watchers_.emplace_back([signal, &field] {
      if constexpr (std::is_same_v<Field, Beat>) {
        for (std::size_t word = 0; word < 1024 / 32; ++word) {
          set_word32(field, word, signal->read().get_word(static_cast<int>(word)));
        }
      } else {
        field = static_cast<Field>(signal->read());
      }
    });
  }

  CoreModule module_;
  sc_signal<bool> clock_;
  Outputs outputs_;
  std::vector<std::function<void(const Inputs&)>> drivers_;
  std::vector<std::function<void()>> watchers_;
};

void expect_pins_change_nothing(const std::string& name, Backend backend) {
  simulate([&] {
    const Design design = parse_design(name);
    const auto wired = model_registers(design, std::make_unique<ThroughPins>(name, backend));
    expect_same_on_every_clock(*model_registers(design), *wired, 60'000);
  });
}

TEST(SystemCPins, CarryEachFamilysCycleModel) {
  for (const char* name : {wide_cipher, folded_cipher, interleaved_mac, host_keys}) {
    SCOPED_TRACE(name);
    expect_pins_change_nothing(name, Backend::model);
  }
}

TEST(SystemCPins, CarryVerilatedRtlAlike) {
  REQUIRE_TOOL(verilator_spec);
  expect_pins_change_nothing("threefish-256", Backend::rtl);
}

TEST(SystemCPins, ShowAnErrorOnAPinThatNeedNotBeBound) {
  simulate([] {
    ThroughPins bound("threefish-256", Backend::model);
    ThroughPins unbound("threefish-256", Backend::model, false);
    for (ThroughPins* core : {&bound, &unbound}) {
      const auto clock = [&](const Inputs& inputs) {
        core->settle(inputs);
        core->clock();
      };
      clock({.rst_n = false});
      clock({.key_valid = true, .key_last = true});
      for (int i = 0; i < 100; ++i) clock({.in_valid = true, .in_last = true, .in_decrypt = true});
      EXPECT_TRUE(core->outputs().out_valid);
    }
    EXPECT_TRUE(bound.outputs().out_error);
  });
}

TEST(SystemCPins, OneThatIsLeftUnboundIsNamed) {
  simulate([] {
    CoreModule core("core", "serpent");
    sc_signal<bool> clock;
    core.clk_i(clock);
    EXPECT_EQ(core.bits_of("in_data_i"), 128);
    EXPECT_EQ(core.bits_of("in_tweak_i"), 0);
    EXPECT_THAT([] { sc_start(); }, ThrowsMessage<std::exception>(HasSubstr("core.rst_ni")));
  });
}

// One access at a time, between runs of the kernel, which is possible as the target never waits.
struct Initiator : sc_core::sc_module {
  Initiator(const sc_core::sc_module_name& name, const std::string& design)
      : sc_module(name), target("target", design, sc_time(10, SC_NS)) {
    socket.bind(target.socket);
    target.irq_o(irq);
  }

  using Change = std::function<void(tlm::tlm_generic_payload&)>;

  tlm::tlm_response_status send(tlm::tlm_command command, std::uint64_t address,
                                const Change& change = {}) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload.set_data_length(4);
    payload.set_streaming_width(4);
    if (change) change(payload);
    socket->b_transport(payload, delay);
    return payload.get_response_status();
  }

  std::uint32_t read(std::uint64_t address) {
    EXPECT_EQ(send(tlm::TLM_READ_COMMAND, address), tlm::TLM_OK_RESPONSE);
    return word;
  }

  void write(std::uint64_t address, std::uint32_t value) {
    word = value;
    EXPECT_EQ(send(tlm::TLM_WRITE_COMMAND, address), tlm::TLM_OK_RESPONSE);
  }

  void let_pass(double ns) { sc_start(std::exchange(delay, {}) + sc_time(ns, SC_NS)); }

  tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};
  systemc::Accelerator target;
  sc_signal<bool> irq;
  std::uint32_t word = 0;
  sc_time delay;
};

TEST(SystemCTarget, AnswersEachBadTransactionWithItsError) {
  simulate([] {
    Initiator host("host", "serpent");
    host.let_pass(100);
    constexpr auto read = tlm::TLM_READ_COMMAND;
    EXPECT_EQ(host.send(read, 256), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(host.send(read, 2), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(host.send(read, 0, [](auto& payload) { payload.set_data_length(2); }),
              tlm::TLM_BURST_ERROR_RESPONSE);
    EXPECT_EQ(host.send(read, 0, [](auto& payload) { payload.set_streaming_width(1); }),
              tlm::TLM_BURST_ERROR_RESPONSE);
    std::array<unsigned char, 4> enables{0xff, 0xff, 0xff, 0};
    const auto enable = [&](auto& payload) {
      payload.set_byte_enable_ptr(enables.data());
      payload.set_byte_enable_length(4);
    };
    EXPECT_EQ(host.send(read, 0, enable), tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    enables.back() = 0xff;
    EXPECT_EQ(host.send(read, 0, enable), tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(host.send(tlm::TLM_IGNORE_COMMAND, ROUNDFOLD_REG_KEY), tlm::TLM_OK_RESPONSE);
    enables = {};
    EXPECT_EQ(host.send(tlm::TLM_WRITE_COMMAND, ROUNDFOLD_REG_STATUS, enable),
              tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(host.read(ROUNDFOLD_REG_KEY), 0);
    EXPECT_EQ(host.read(ROUNDFOLD_REG_STATUS) & ROUNDFOLD_STATUS_REFUSED, 0);

    EXPECT_EQ(host.send(read, ROUNDFOLD_REG_DATA_OUT), tlm::TLM_GENERIC_ERROR_RESPONSE);
    EXPECT_EQ(host.word, 0);
    EXPECT_NE(host.read(ROUNDFOLD_REG_STATUS) & ROUNDFOLD_STATUS_REFUSED, 0);
  });
}

TEST(SystemCTarget, TakesTwoClocksFromTheNextFreeEdge) {
  simulate([] {
    Initiator host("host", "serpent");
    host.let_pass(103);
    EXPECT_EQ(host.read(ROUNDFOLD_REG_MAGIC), ROUNDFOLD_MAGIC_VALUE);
    EXPECT_EQ(host.delay, sc_time(7 + 20, SC_NS));
    // As from a second initiator, at the same time.
    host.delay = sc_core::SC_ZERO_TIME;
    host.read(ROUNDFOLD_REG_MAGIC);
    EXPECT_EQ(host.delay, sc_time(7 + 40, SC_NS));
  });
}

TEST(SystemCTarget, InterruptsWithoutBeingPolled) {
  simulate([] {
    Initiator host("host", "skein-256");
    host.let_pass(100);
    host.write(ROUNDFOLD_REG_IRQ_ENABLE, ROUNDFOLD_IRQ_ENABLE_OUT_VALID);
    host.write(ROUNDFOLD_REG_DATA_LAST, 0);
    // Two blocks of 72 rounds cannot be done yet.
    host.let_pass(1000);
    EXPECT_FALSE(host.irq);
    host.let_pass(5000);
    EXPECT_TRUE(host.irq);
    EXPECT_NE(host.read(ROUNDFOLD_REG_STATUS) & ROUNDFOLD_STATUS_OUT_VALID, 0);

    host.write(ROUNDFOLD_REG_IRQ_ENABLE, 0);
    host.let_pass(20);
    EXPECT_FALSE(host.irq);
    EXPECT_FALSE(sc_core::sc_pending_activity());
  });
}

TEST(SystemCTarget, RefusesADesignThatDoesNotExist) {
  simulate([] {
    EXPECT_THAT([] { systemc::Accelerator("target", "serpent:unroll=3", sc_time(1, SC_NS)); },
                ThrowsMessage<std::runtime_error>(HasSubstr("unroll must be")));
  });
}

using LongSystemCPackage = ShellTest;

TEST_F(LongSystemCPackage, BuildsTheExampleAfterItHasBeenMoved) {
  REQUIRE_TOOL(verilator_spec);
  output_of("cmake --install " + shell_quote(build_folder()) +
            " --prefix \"$PWD/first\" && mv first prefix && cp -r " +
            shell_quote((data_folder() / "examples/systemc").string()) + " source");
  output_of("cmake -G Ninja -S source -B mine \"-DCMAKE_PREFIX_PATH=$PWD/prefix\" >&2");
  output_of("ninja -C mine >&2");
  // NESSIE's set 4, vector 0.
  const std::string on_model = output_of("mine/example");
  EXPECT_THAT(on_model, HasSubstr("563e2cf8740a27c164804560391e9b27: done at "));
  EXPECT_EQ(output_of("mine/example rtl"), on_model);
}

}  // namespace
}  // namespace roundfold

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
