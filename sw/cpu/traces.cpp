#include "sw/cpu/traces.hpp"

#include <array>

#include "sw/cpu/buffers.hpp"

namespace roundfold::cpu {
namespace {

#if defined(ROUNDFOLD_EMULATE_AVX512)
constexpr std::size_t spare_bytes = 6144;  // the wide vectors live on the stack
#elif defined(__x86_64__)
constexpr std::size_t spare_bytes = 0;
#else
constexpr std::size_t spare_bytes = 1536;  // s390x, for one, adds 160 bytes to every frame
#endif

// The next signal, or the first call of a lazily bound function, would put these on the stack.
#ifdef __x86_64__
[[gnu::always_inline]] inline void clear_scratch_registers() {
  // The upper halves are zero already, since code that uses them ends with vzeroupper.
  asm volatile(
      ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; xorps %%xmm\\n, %%xmm\\n; .endr;"
      ".irp name,eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d; xorl %%\\name, %%\\name; .endr"
      :
      :
      : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc", "memory");
  // The C library's memcpy uses these on every tier.
  if (__builtin_cpu_supports("avx512vl")) {
    asm volatile(
        ".irp n,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31;"
        "vpxord %%xmm\\n, %%xmm\\n, %%xmm\\n; .endr;"
        ".irp n,0,1,2,3,4,5,6,7; kxorw %%k\\n, %%k\\n, %%k\\n; .endr"
        :
        :
        : "memory");
  }
}
#else
#if __has_cpp_attribute(gnu::zero_call_used_regs)
[[gnu::zero_call_used_regs("all")]]
#endif
[[gnu::noinline]] void
clear_scratch_registers() {
  asm volatile("" : : : "memory");
}
#endif

// An `alloca` skips a few bytes for alignment, so no secret may lie just below its caller's frame.
[[gnu::noinline]] void run_below_a_gap(void (*run)(void*), void* work) {
  std::array<char, 48> gap;
  // Hides the target, which a link-time optimizer would otherwise bring into this frame.
  asm("" : "+r"(run));
  run(work);
  asm volatile("" : : "r"(gap.data()) : "memory");
}

}  // namespace

[[gnu::noinline]] void run_and_erase(std::size_t stack_bytes, void (*run)(void*), void* work) {
  run_below_a_gap(run, work);
  clear_scratch_registers();
  const std::size_t bytes = stack_bytes + spare_bytes;
  wipe(__builtin_alloca(bytes), bytes);
}

}  // namespace roundfold::cpu
