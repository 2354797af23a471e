// The part of a record that is a kernel for an 8-bit processor.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace roundfold {

struct Algorithm;

namespace mcu {

// By their paths within the folder.
using Files = std::map<std::string, std::string>;

// A cipher has PREFIX_encrypt and PREFIX_decrypt. A hash has PREFIX_init, PREFIX_init_mac,
// PREFIX_update and PREFIX_final.
struct Kernel {
  std::string target;  // what comes before the colon in an engine's name
  std::string variant{};
  std::string revision;
  std::string prefix;

  // A folder that needs nothing of ours: header, sources, `example.c`, and a `Makefile` that builds
  // the example with the plain toolchain. It needs no tool, and is all that the simulator's program
  // is built from, so its hash tells when a result is stale.
  std::function<Files(const Kernel&)> make_files;

  // Without PREFIX_set_key, the caller writes the key and the tweak where the cipher reads them.
  bool has_set_key = true;
  bool has_slow_keys = false;        // so that an expanded key is worth keeping between runs
  std::string tweak_name = "tweak";  // of its buffer, where buffers have fixed addresses

  // What the AVR's example expects, in hex, and its deepest stack, which a test measures.
  std::string example_answer{};
  int example_stack_bytes = 0;

  // This much takes a simulator minutes.
  std::size_t most_message_bytes = std::size_t{4} << 20;

  // A user's model has the functions of <roundfold/model.h> instead, and only its sources.
  struct Model {
    std::vector<std::string> units;
    std::size_t context_bytes;  // on this machine, which is no fewer
  };
  std::optional<Model> model{};

  const Algorithm* algorithm = nullptr;  // Algorithm::kernels_for sets this

  [[nodiscard]] Files files() const { return make_files(*this); }
  [[nodiscard]] bool is_in_c() const { return variant == "c"; }
};

}  // namespace mcu
}  // namespace roundfold
