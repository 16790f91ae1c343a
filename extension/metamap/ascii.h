// MetaMap reads only ASCII, so articles are folded on the way out and compared folded on the way
// in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "text/span.h"

namespace medsum::metamap {

// Printable ASCII that keeps the case: "Straße, 5 µg β-carotene" is "Strasse, 5 ug beta-carotene".
// Line ends, and characters with no ASCII form, become one space each.
std::string to_ascii(std::string_view text);

// A run of letters and digits in to_ascii(text), as MetaMap's tokens are.
struct AsciiWord {
  Span span;        // Its bytes in the original text.
  Span characters;  // The same, in characters.
  Hash hash = 0;    // Of the ASCII form in lower case.
};

std::vector<AsciiWord> ascii_words(std::string_view text);

}  // namespace medsum::metamap
