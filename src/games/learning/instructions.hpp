#pragma once

#include <cstdint>
#include <cstdlib>

namespace patience::learning {

/// The player's inner loops are compiled once for each. All give the same results.
enum class Instructions : std::uint8_t { plain, avx2, avx512 };

/// The best that the processor has, or `plain` if PATIENCE_PLAIN is set.
inline Instructions best_instructions() {
#ifdef __x86_64__
    if (std::getenv("PATIENCE_PLAIN") != nullptr || !__builtin_cpu_supports("bmi")) return Instructions::plain;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) return Instructions::avx512;
    if (__builtin_cpu_supports("avx2")) return Instructions::avx2;
#endif
    return Instructions::plain;
}

#ifdef __x86_64__
#define PATIENCE_AVX2 [[gnu::target("avx2,bmi"), gnu::flatten]]
#define PATIENCE_AVX512 [[gnu::target("avx512bw,avx512vl,bmi"), gnu::flatten]]
#else
#define PATIENCE_AVX2
#define PATIENCE_AVX512
#endif

}  // namespace patience::learning
