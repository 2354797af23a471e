// Our Skein-512 and Botan's. Both keep their contexts from one message to the next.
#include "roundfold/skein.hpp"

#include <memory>

#include "models/reference/skein.hpp"
#include "tools/races/races.hpp"

namespace roundfold::peers {
namespace {

constexpr std::size_t digest_bytes = 64;

// Leaves of 2 KiB, eight to a node.
constexpr SkeinTreeShape tree_shape{5, 3, 255};

struct Workload {
  Workload(std::size_t count, std::size_t bytes)
      : data(counting_bytes(count * bytes)), digests(count * digest_bytes) {
    for (std::size_t n = 0; n < count; ++n) {
      data[n * bytes] = static_cast<std::uint8_t>(n);
      messages.push_back(std::span(data).subspan(n * bytes, bytes));
    }
  }

  [[nodiscard]] bool has_digests_of(const skein::Parameters& parameters) const {
    Bytes expected;
    for (const ConstBytes message : messages) {
      const Bytes digest = skein::hash(parameters, message);
      expected.insert(expected.end(), digest.begin(), digest.end());
    }
    return digests == expected;
  }

  Bytes data;
  std::vector<ConstBytes> messages;
  Bytes digests;
};

using Way = std::function<void(Workload&)>;

template <typename Context>
std::shared_ptr<Context> on_tier(Tier tier, auto... configuration) {
  auto context = std::make_shared<Context>();
  if (tier_supported(tier)) require_ok(context->use_tier(tier));
  require_ok(context->configure({}, configuration...));
  return context;
}

Way one_message(Tier tier) {
  return [hash = on_tier<Skein>(tier)](Workload& work) {
    require_ok(hash->hash(work.data, work.digests));
  };
}

Way many_messages(Tier tier) {
  return [hash = on_tier<Skein>(tier)](Workload& work) {
    require_ok(hash->hash_many(work.messages, work.digests));
  };
}

Way tree(Tier tier) {
  return [hash = on_tier<SkeinTree>(tier, tree_shape)](Workload& work) {
    require_ok(hash->update(work.data));
    require_ok(hash->finish(work.digests));
  };
}

Way botan_in_turn() {
  return [hash = botan_skein(8 * digest_bytes)](Workload& work) {
    for (std::size_t n = 0; n < work.messages.size(); ++n) {
      hash(work.messages[n], std::span(work.digests).subspan(n * digest_bytes, digest_bytes));
    }
  };
}

Race skein_race(Race race, std::size_t count, std::size_t bytes, Way (*our_way)(Tier),
                const skein::Parameters& our_parameters = {}) {
  const auto add = [&](std::string_view runner, const Way& way, Tier tier,
                       const skein::Parameters& parameters) {
    const auto work = std::make_shared<Workload>(count, bytes);
    const auto is_right = [=] {
      way(*work);
      return work->has_digests_of(parameters);
    };
    race.add(
        runner,
        {.bytes = count * bytes, .run = [=] { way(*work); }, .is_right = is_right, .tier = tier});
  };
  for (const Tier tier : all_tiers) add(tier_name(tier), our_way(tier), tier, our_parameters);
  add(botan.name, botan_in_turn(), Tier::portable, {});
  return race;
}

}  // namespace

Races skein_races() {
  const auto [leaf, fan_out, height] = tree_shape;
  return {skein_race({"skein-512/single", "Skein-512, one message", &botan}, 1, message_bytes,
                     one_message),
          skein_race({"skein-512/many", "Skein-512, 16 messages", &botan}, 16, message_bytes,
                     many_messages),
          skein_race({"skein-512/tree", "Skein-512, a tree of 2 KiB leaves", &botan}, 1,
                     message_bytes, tree, {.tree = {leaf, fan_out, height}}),
          skein_race({"skein-512/short", "Skein-512, one 64-byte message", &botan}, 1, 64,
                     one_message)};
}

}  // namespace roundfold::peers
