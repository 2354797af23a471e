// The steps that HPC is made of, as code in line or as calls of shared subroutines.
//
// Byte b of table word j is at `hpc_table` + 256 b + j, so that `inc dph` steps through a word.
#pragma once

#include <map>

#include "sw/generators/mcs51/module.hpp"
#include "sw/generators/mcs51/words.hpp"

namespace roundfold::generators::mcs51 {

inline constexpr std::uint64_t hpc_pi = 3141592653589793238U;
inline const std::string hpc_table = "rf51_hpc128_table";
inline const std::string hpc_spice = "_rf51_hpc128_spice";

enum class Array { table, spice };

// The least and the most that a count can be. Negative counts shift right.
struct CountRange {
  int least;
  int most;
};

// Sets DPTR to word A of the array.
void point_at(Listing& out, Array array);

// Writes a word to where DPTR points in the table.
void store_in_table(Listing& out, const Word& word);

// Each step sets target = target (operation) something, and may change R0 to R2, B and DPTR.
class HpcCoder {
 public:
  HpcCoder(const HpcCoder&) = delete;
  HpcCoder& operator=(const HpcCoder&) = delete;
  virtual ~HpcCoder() = default;

  // Reserves the overlay `work`, which begins with `words` words for the caller, and prepares it.
  // Later steps may shift by counts in `range` that are known only at run time.
  virtual void begin(std::size_t words, CountRange range);

  virtual void combine(Operation operation, Word& target, const Word& source, int bits) = 0;
  void combine(Operation operation, Word& target, const Word& source) {
    combine(operation, target, source, 0);
  }

  // With word A of the array.
  virtual void combine_element(Operation operation, Word& target, Array array) = 0;

  // With source << (A - `count_bias`), in a time that does not depend on A.
  static constexpr int count_bias = 64;
  virtual void combine_shifted_by_a(Operation operation, Word& target, const Word& source,
                                    CountRange range) = 0;

  // Appends the tables and subroutines that the steps needed.
  virtual void end();

 protected:
  explicit HpcCoder(Listing& out) : out_(out) {}

  [[nodiscard]] Listing& out() const { return out_; }

  // Nine bytes with zeros on both sides, from which a pointer reads a word shifted by whole bytes.
  static Word product();

  // Splits A: R2 becomes a power of 2, and R1 points at byte `first` of the shifted word.
  static void split_count(Listing& out, int first);

 private:
  Listing& out_;
};

class InlineCoder final : public HpcCoder {
 public:
  explicit InlineCoder(Listing& out) : HpcCoder(out) {}

  using HpcCoder::combine;
  void begin(std::size_t words, CountRange range) override;
  void combine(Operation operation, Word& target, const Word& source, int bits) override;
  void combine_element(Operation operation, Word& target, Array array) override;
  void combine_shifted_by_a(Operation operation, Word& target, const Word& source,
                            CountRange range) override;
};

// Its words never leave their places, since the subroutines read them through R1.
class CallingCoder final : public HpcCoder {
 public:
  explicit CallingCoder(Listing& out) : HpcCoder(out) {}

  void combine(Operation operation, Word& target, const Word& source, int bits) override;
  void combine_element(Operation operation, Word& target, Array array) override;
  void combine_shifted_by_a(Operation operation, Word& target, const Word& source,
                            CountRange range) override;
  void end() override;

 private:
  void call(const std::string& purpose, const std::function<void(Listing&)>& write_body);
  void multiply_into_product(const Word& source);
  void combine_behind_r1(Operation operation, const Word& target);

  std::map<std::string, std::size_t> numbers_;  // of the subroutines, by their purposes
  Listing subroutines_;
};

}  // namespace roundfold::generators::mcs51
