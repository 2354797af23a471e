// The errors that reach a user, and the exit code of each.
#pragma once

#include <stdexcept>
#include <string>

namespace roundfold {

enum class ExitCode { done = 0, check_failed = 1, bad_input = 2, tool_failed = 3 };

class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

// An implementation gave a wrong answer.
struct CheckFailure : Error {
  explicit CheckFailure(const std::string& message) : Error(ExitCode::check_failed, message) {}
};

// An argument or a file is at fault. The message names it and says what would be valid.
struct InputError : Error {
  explicit InputError(const std::string& message) : Error(ExitCode::bad_input, message) {}
};

// A user's model cannot be used. Unlike an InputError, it spoils only its own points in a sweep.
struct ModelError : Error {
  explicit ModelError(const std::string& message) : Error(ExitCode::bad_input, message) {}
};

// A program that we run, or the system beneath it, is missing or broke.
struct ToolError : Error {
  explicit ToolError(const std::string& message) : Error(ExitCode::tool_failed, message) {}
};

// Runs `action`, and puts `place` before the message of any InputError.
template <typename Action>
auto at_place(const std::string& place, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace roundfold
