// The levels of Skein's tree (section 3.5.6). They are counted from 0 here, where the paper calls
// the leaves level 1.
#pragma once

#include "sw/cpu/skein_ubi.hpp"

namespace roundfold::cpu {

// A node is finished as soon as it is full, and its result goes to the level above. The root is
// therefore the lone block in the first level that ends up with just one.
class TreeWalk {
 public:
  static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

  TreeWalk(const SkeinStart& start, SkeinTreeShape shape, Tier tier, detail::SkeinLevels& levels)
      : start_(start), shape_(shape), ubi_(start, tier), levels_(&levels) {}

  // Each call erases its own traces, since the depth of the recursion depends on the tree.
  void feed(std::size_t level, ConstBytes data);

  // Like feeding level 0. Whole subtrees are shared out, where they are worth a thread.
  void feed_in_threads(ConstBytes data, std::size_t threads);

  // `partial_byte` is empty, or else the padded last byte of the message.
  void finish(ConstBytes partial_byte, MutableBytes digest);

 private:
  struct Share;

  [[nodiscard]] std::uint64_t node_bytes(std::size_t level) const;

  // Of the message, under one node of the level.
  [[nodiscard]] std::uint64_t span_bytes(std::size_t level) const;

  [[nodiscard]] SkeinNode& node(std::size_t level) const { return (*levels_)[level]; }
  static std::uint64_t flags(std::size_t level) { return ubi_flags(UbiType::message, level + 1); }

  void take(std::size_t level, ConstBytes data);
  void end_node(std::size_t level, std::uint64_t more_flags = 0);
  // Two or more, and nothing else.
  [[nodiscard]] bool is_whole_nodes(std::size_t level, ConstBytes data) const;
  ConstBytes hash_nodes(std::size_t level, ConstBytes data, std::span<UbiJob> jobs,
                        std::uint8_t* results);
  void run_whole_nodes(std::size_t level, ConstBytes data);
  void run_subtrees(std::size_t top, ConstBytes data, std::size_t threads);
  static void* run_share(void* share);

  const SkeinStart& start_;
  SkeinTreeShape shape_;
  Ubi ubi_;
  detail::SkeinLevels* levels_;

  // A thread's walk stops below this level, and collects what it would have been fed.
  std::size_t ceiling_ = ~std::size_t{0};
  std::uint8_t* collected_ = nullptr;
};

}  // namespace roundfold::cpu
