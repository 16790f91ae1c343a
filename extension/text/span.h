#pragma once

#include <cstdint>
#include <string_view>

namespace medsum {

// A half-open range: of bytes in a text, unless its name says that it counts something else.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  constexpr uint32_t size() const { return end - begin; }
  constexpr bool empty() const { return begin == end; }
  constexpr std::string_view in(std::string_view text) const { return text.substr(begin, size()); }
  friend constexpr bool operator==(const Span&, const Span&) = default;
};

}  // namespace medsum
