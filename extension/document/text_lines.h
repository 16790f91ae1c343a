// The first step in reading plain text: lines, which may be hard-wrapped, become passages.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "text/span.h"

namespace medsum {

enum class PassageKind : uint8_t {
  Text,      // A paragraph, or a heading that only its neighbours can reveal.
  Heading,   // Marked as one in Markdown.
  ListItem,  // Without its bullet.
};

struct Passage {
  Span span;
  PassageKind kind = PassageKind::Text;
  uint32_t level = 0;  // Of a Heading.
};

// Leaves out what is not prose: page numbers and running heads, rules, Markdown's tables and code,
// and a numbered reference list at the end.
std::vector<Passage> find_passages(std::string_view text, size_t begin);

}  // namespace medsum
