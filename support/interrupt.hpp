// Turns Ctrl-C and its kin into an exception, so that tools are stopped and folders are tidied.
#pragma once

namespace roundfold {

// Not a std::exception, so that no handler of errors can swallow it.
struct Interrupted {
  int signal;
};

void catch_interrupts();

// Every long loop and every wait calls this.
void throw_if_interrupted();

}  // namespace roundfold
