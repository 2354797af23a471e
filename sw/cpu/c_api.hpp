// What turns a call of the C API into one of the C++ API.
#pragma once

#include <cstdlib>
#include <functional>
#include <new>
#include <span>

#include "roundfold/roundfold.h"
#include "roundfold/tier.hpp"

namespace roundfold::c_api {

// A caller's pointer and length, which become a span once they have been checked.
template <typename Byte>
struct Buffer {
  [[nodiscard]] bool is_missing() const { return data == nullptr && size > 0; }
  operator std::span<Byte>() const { return {data, size}; }

  Byte* data;
  std::size_t size;
};

template <typename Byte>
Buffer<Byte> buffer(Byte* data, std::uint64_t size) {
  return {data, static_cast<std::size_t>(size)};
}

inline Buffer<const std::uint8_t> buffer_of_bits(const std::uint8_t* data, std::uint64_t bits) {
  return buffer(data, bits / 8 + (bits % 8 != 0 ? 1 : 0));
}

template <typename Argument>
bool is_missing(const Argument& argument) {
  if constexpr (requires { argument.is_missing(); }) return argument.is_missing();
  return false;
}

template <typename Context, typename Method, typename... Arguments>
roundfold_status call(Context* context, Method method, const Arguments&... arguments) {
  if (context == nullptr || (is_missing(arguments) || ...)) return ROUNDFOLD_NULL_POINTER;
  return static_cast<roundfold_status>(std::invoke(method, *context, arguments...));
}

template <typename Context>
Context* create() {
  void* memory = std::malloc(sizeof(Context));
  return memory == nullptr ? nullptr : new (memory) Context();
}

template <typename Context>
void destroy(Context* context) {
  if (context != nullptr) context->~Context();
  std::free(context);
}

}  // namespace roundfold::c_api

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of types.
#define ROUNDFOLD_DEFINE_CONTEXT(name, Class)                                       \
  struct name : Class {};                                                           \
  name* name##_new() { return roundfold::c_api::create<name>(); }                   \
  void name##_free(name* context) { roundfold::c_api::destroy(context); }           \
  roundfold_status name##_use_tier(name* context, roundfold_tier tier) {            \
    return roundfold::c_api::call(context, &name::use_tier, roundfold::Tier(tier)); \
  }
// NOLINTEND(bugprone-macro-parentheses)
