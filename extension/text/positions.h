// Converts between byte offsets, used inside, and the character positions that SQL sees.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "text/span.h"

namespace medsum {

// Ready for substr(text, start, length): `start` counts from 1.
struct Position {
  int64_t start = 1;
  int64_t length = 0;
};

class Positions {
 public:
  Positions() = default;
  explicit Positions(std::string_view text);  // Valid UTF-8, which must outlive this.

  Position of(Span bytes) const;
  std::optional<Span> bytes(Position position) const;  // Nothing if it lies outside the text.

 private:
  uint32_t characters_before(uint32_t offset) const;
  uint32_t offset_after(uint32_t characters) const;

  std::string_view text_;
  uint32_t characters_ = 0;
  std::vector<uint32_t> characters_before_block_;
};

}  // namespace medsum
