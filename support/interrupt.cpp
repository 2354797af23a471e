#include "support/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace roundfold {
namespace {

std::atomic<int> received_signal{0};

void remember(int signal) { received_signal = signal; }

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = remember;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);

  // If our parent ignored this, the exit codes of tools would be lost.
  std::signal(SIGCHLD, SIG_DFL);

  // Under nohup a hang-up must stay ignored.
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

void throw_if_interrupted() {
  if (const int signal = received_signal.load(std::memory_order_relaxed)) throw Interrupted{signal};
}

}  // namespace roundfold
