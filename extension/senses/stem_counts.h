// The words of a context, as the trained tables and the vocabulary's profiles key them.
#pragma once

#include <cstdint>
#include <vector>

#include "document/document.h"

namespace medsum {

inline bool is_topical(const Word& word) {
  return word.is_content() && word.kind != WordKind::Number;
}

// The low half of the stem's hash.
inline uint32_t stem_key(const Lexicon& lexicon, const Token& token) {
  return static_cast<uint32_t>(lexicon.stem(token).hash);
}

struct StemCount {
  uint32_t stem = 0;  // A stem_key().
  float count = 0;
};

// The distinct topical stems in that range of the document's tokens, in order of first appearance
// in the document.
std::vector<StemCount> count_stems(const Document& document, Span tokens);

}  // namespace medsum
