// Comes before a Verilated design that reads tables. They lie beside its library, wherever that is
// run from. Verilator would only warn of one that is missing.
#pragma once

#include <dlfcn.h>

#include <fstream>
#include <stdexcept>
#include <string>

#include "verilated.h"

static std::string roundfold_table(const std::string& name) {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&roundfold_table), &library);
  const std::string file = library.dli_fname;
  const std::string path = file.substr(0, file.rfind('/') + 1) + name;
  const bool is_carried = !name.empty() && name.front() != '/' && name.find("../") == name.npos;
  if (is_carried && std::ifstream(path)) return path;
  throw std::range_error(name);
}

#define VL_READMEM_N(hex, bits, depth, first, name, ...) \
  VL_READMEM_N(hex, bits, depth, first, roundfold_table(name), __VA_ARGS__)
