// The register-transfer model of rf_threefish_folded_datapath, with its rotator and RAMs.
#pragma once

#include "models/cycle/folded_operation.hpp"
#include "models/cycle/probe_scope.hpp"

namespace roundfold::folded {

class Datapath {
 public:
  struct Issue {
    std::uint8_t clock;  // one-hot, over the first three of an operation
    bool issued;
    std::size_t slice;
    Slice immediate;
  };

  explicit Datapath(const Geometry& geometry) : geometry_(geometry) {}

  [[nodiscard]] Slice fetched() const { return even_.read_q | odd_.read_q; }

  void add_probes(const ProbeScope& scope, const bool& wiped) const;
  void clock(const Operation& operation, const Issue& issue, bool clear);

 private:
  // Each word holds its slices in the order in which a simulator lays out the RTL's array.
  struct Ram {
    std::array<std::uint64_t, ram_words> cells_q{};
    Slice read_q = 0;
  };

  // The part of an operation that each stage has copied.
  struct Copies {
    std::uint8_t third_source_q = 0;
    std::uint8_t third_slice_q = 0;
    std::uint8_t quarters_q = 0;
    bool reads_third_q = false;
    std::uint8_t bits_q = 0;
    std::uint8_t even_source_q = 0;
    std::uint8_t odd_source_q = 0;
    std::uint8_t even_target_q = 0;
    std::uint8_t odd_target_q = 0;
    bool writes_even_q = false;
    bool writes_odd_q = false;
    bool adds_q = false;
    bool mixes_q = false;
    bool unmixes_q = false;
    bool erases_q = false;
  };

  // Which stages hold a slice. Only these have a reset.
  struct Progress {
    bool first_summing_q = false;
    bool summing_q = false;
    bool combining_q = false;
    bool writing_q = false;
    bool writing_even_q = false;
    bool writing_odd_q = false;
    std::uint8_t write_slice_q = 0;
  };

  struct Values {
    Slice slice_before_q = 0;
    Slice coarse_q = 0;
    Slice coarse_before_q = 0;
    Slice immediate_q = 0;
    Slice sum_q = 0;
    bool sum_carry_q = false;
    Slice third_q = 0;
    bool total_carry_q = false;
    Slice even_result_q = 0;
    Slice odd_result_q = 0;
  };

  [[nodiscard]] Copies next_copies(const Operation& operation, std::uint8_t clock) const;
  [[nodiscard]] Progress next_progress(const Issue& issue) const;
  [[nodiscard]] Values next_values(Slice immediate) const;
  void clock_rams(std::size_t slice);
  void write(Ram& ram, std::size_t word, Slice value) const;

  Geometry geometry_;
  Copies copies_;
  Progress progress_;
  Values values_;
  Ram even_;
  Ram odd_;
  Ram twin_;
};

}  // namespace roundfold::folded
