// Runs a program under a time limit, such that neither it nor its children can outlive us.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace roundfold {

using Environment = std::map<std::string, std::string>;

struct Command {
  Strings arguments;  // the first is the program, as a path or a name on PATH
  fs::path folder = ".";
  fs::path output = "/dev/null";  // when empty, our standard error
  fs::path errors{};              // when empty, standard error joins `output`
  Environment environment{};      // added to ours
  Strings hidden_variables{};     // those of ours whose names start so are left out
  std::chrono::milliseconds time_limit = std::chrono::hours(1);
  std::function<bool()> should_stop{};  // asked several times a second
  bool interruptible = true;            // false for tidying up after an interrupt
};

struct Completion {
  enum class Ending { exited, signalled, timed_out, stopped };
  Ending ending;
  int status = 0;  // the exit code or the signal

  [[nodiscard]] bool succeeded() const { return ending == Ending::exited && status == 0; }
  [[nodiscard]] int signal() const { return ending == Ending::signalled ? status : 0; }
  [[nodiscard]] std::string describe() const;
};

// A program started, and did not do its work.
struct ProcessFailure : ToolError {
  explicit ProcessFailure(const std::string& message, int killed_by = 0)
      : ToolError(message), signal(killed_by) {}

  int signal;  // that killed it, or 0
};

// Throws ToolError if the program cannot be started, and Interrupted.
Completion run_process(const Command& command);

// A program that runs beside us, and that talks on the socket that is its standard input. What it
// prints goes to our standard error. It ends with this object.
class Coprocess {
 public:
  // Throws ToolError.
  explicit Coprocess(const fs::path& program);
  Coprocess(const Coprocess&) = delete;
  Coprocess& operator=(const Coprocess&) = delete;
  ~Coprocess();

  // If the program has ended, the next `receive` tells.
  void send(std::span<const std::uint8_t> bytes);

  // Fills `bytes`, or else tells why not. Throws Interrupted.
  std::optional<Completion> receive(std::span<std::uint8_t> bytes, std::chrono::seconds time_limit);

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace roundfold
