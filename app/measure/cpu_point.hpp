// A software point on this processor, timed on one thread.
#pragma once

#include "app/measure/software_point.hpp"

namespace roundfold {

// A kernel with its input and room for its output, ready to be called again and again.
struct KernelRun {
  Kernel kernel;
  Bytes input;
  Bytes output;

  void operator()() { kernel(input, output); }
};

// On random input, which it has been checked on. Throws CheckFailure.
KernelRun checked_run(const SoftwarePoint& point);

// The processor, the compiler and its flags, as in a row's provenance.
Json cpu_provenance();

// Both add to a row that has what all software shares. The second throws CheckFailure.
void describe_cpu(const SoftwarePoint& point, Row& row);
void measure_cpu(const SoftwarePoint& point, Row& row);

}  // namespace roundfold
