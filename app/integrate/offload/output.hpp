// What `offload` found, as text, JSON and a figure.
#pragma once

#include "app/integrate/offload/assumptions.hpp"
#include "app/integrate/offload/break_even.hpp"
#include "app/measure/software_point.hpp"

namespace roundfold::offload {

struct Findings {
  Design design;
  SoftwarePoint rival;
  std::string backend;  // model or rtl
  Assumptions assumed;

  std::size_t key_bytes = 0;
  std::optional<double> host_key_ns{};  // where the host expands the accelerator's key
  std::string software_method{};
  Json software_provenance{};
  Comparison comparison{};
};

// One sentence.
std::string verdict_text(const Comparison& comparison);

std::string text_of(const Findings& findings);
Json json_of(const Findings& findings);

// An SVG document. Throws ToolError.
std::string figure_of(const Findings& findings);

}  // namespace roundfold::offload
