#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace roundfold {
namespace {

using namespace std::chrono_literals;

Strings environment_with(const Environment& additions, const Strings& hidden) {
  Strings variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string variable = *entry;
    const auto hides = [&](const std::string& start) { return variable.starts_with(start); };
    if (std::ranges::any_of(hidden, hides)) continue;
    if (!additions.contains(variable.substr(0, variable.find('=')))) variables.push_back(variable);
  }
  for (const auto& [name, value] : additions) {
    variables.push_back(fmt::format("{}={}", name, value));
  }
  return variables;
}

std::vector<char*> pointers_to(Strings& strings) {
  std::vector<char*> pointers;
  for (auto& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Starts the command in a process group; group 0 is a new one.
pid_t spawn(const Command& command, const Descriptor& input, pid_t group) {
  constexpr int create = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  if (command.output.empty()) {
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command.output.c_str(), create, 0666);
  }
  if (command.errors.empty()) {
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, command.errors.c_str(), create, 0666);
  }
  posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, group);

  Strings arguments = command.arguments;
  Strings variables = environment_with(command.environment, command.hidden_variables);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.front().c_str(), &actions, &attributes,
                                 pointers_to(arguments).data(), pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw ToolError(fmt::format("cannot run {}: {}", arguments.front(),
                                std::generic_category().message(error)));
  }
  return child;
}

}  // namespace

// A process group that ends with this object, or with our process however that dies. Its leader is
// a shell that waits for the end of a pipe which only we hold, and then kills the group. Unlike
// PR_SET_PDEATHSIG, that reaches a tool's own children too.
class ProcessGroup {
 public:
  ProcessGroup() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw ToolError("cannot create a pipe: " + system_error_text());
    }
    lifeline_ = Descriptor(ends[1]);
    const Command watchdog{.arguments = {"/bin/sh", "-c", "trap '' HUP; read _; kill -s KILL 0"}};
    leader_ = spawn(watchdog, Descriptor(ends[0]), 0);
    // Under qemu-user, posix_spawn can return before the child has made its group.
    setpgid(leader_, leader_);
  }
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup() {
    kill(-leader_, SIGKILL);
    while (waitpid(-leader_, nullptr, 0) > 0 || errno == EINTR) {
    }
  }

  [[nodiscard]] pid_t start(const Command& command, const Descriptor& input) const {
    return spawn(command, input, leader_);
  }

 private:
  Descriptor lifeline_;
  pid_t leader_ = 0;
};

namespace {

Completion wait_for(pid_t child, const Command& command) {
  const auto deadline = std::chrono::steady_clock::now() + command.time_limit;
  for (auto pause = 1ms;; pause = std::min(pause + 1ms, 100ms)) {
    int status = 0;
    const pid_t waited = waitpid(child, &status, WNOHANG);
    if (command.interruptible) throw_if_interrupted();
    if (waited < 0) throw ToolError("cannot wait for a tool: " + system_error_text());
    if (waited == child) {
      if (WIFEXITED(status)) return {Completion::Ending::exited, WEXITSTATUS(status)};
      return {Completion::Ending::signalled, WTERMSIG(status)};
    }
    if (std::chrono::steady_clock::now() > deadline) return {Completion::Ending::timed_out};
    if (command.should_stop && command.should_stop()) return {Completion::Ending::stopped};
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace

std::string Completion::describe() const {
  switch (ending) {
    case Ending::exited:
      return fmt::format("exited with code {}", status);
    case Ending::signalled:
      return fmt::format("was killed by signal {}", status);
    case Ending::timed_out:
      return "ran out of time";
    case Ending::stopped:
      break;
  }
  return "was stopped";
}

Completion run_process(const Command& command) {
  if (command.interruptible) throw_if_interrupted();
  const ProcessGroup group;
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  return wait_for(group.start(command, nothing), command);
}

struct Coprocess::Running {
  ProcessGroup group;
  Descriptor socket;
  pid_t child = 0;
};

Coprocess::Coprocess(const fs::path& program) : running_(std::make_unique<Running>()) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw ToolError("cannot create a socket: " + system_error_text());
  }
  running_->socket = Descriptor(ends[0]);
  running_->child =
      running_->group.start({.arguments = {program}, .output = {}}, Descriptor(ends[1]));
}

Coprocess::~Coprocess() = default;

void Coprocess::send(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(running_->socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    throw_if_interrupted();
    if (sent < 0 && errno != EINTR) return;
    if (sent > 0) bytes = bytes.subspan(sent);
  }
}

std::optional<Completion> Coprocess::receive(std::span<std::uint8_t> bytes,
                                             std::chrono::seconds time_limit) {
  // Counting the waits, and not the clock, leaves out any time for which we were suspended.
  constexpr auto pause = 100ms;
  for (auto waited = 0ms; !bytes.empty();) {
    throw_if_interrupted();
    pollfd socket{running_->socket.get(), POLLIN, 0};
    if (poll(&socket, 1, pause.count()) <= 0) {
      waited += pause;
      if (waited > time_limit) return Completion{Completion::Ending::timed_out};
      continue;
    }
    const ssize_t count = read(socket.fd, bytes.data(), bytes.size());
    if (count <= 0) return wait_for(running_->child, {.arguments = {}, .time_limit = time_limit});
    bytes = bytes.subspan(count);
  }
  return std::nullopt;
}

}  // namespace roundfold
