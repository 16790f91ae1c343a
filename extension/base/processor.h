// Vector instructions are chosen at run time, so one binary runs on every processor of its kind.
#pragma once

#include <string_view>

namespace medsum {

inline bool has_avx2() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") != 0;
#else
  return false;
#endif
}

inline std::string_view vector_path() { return has_avx2() ? "avx2" : "portable"; }

}  // namespace medsum
