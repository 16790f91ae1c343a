// Finds the terms of output that has offsets but no sentences. The offsets drift against the
// article wherever the input had a header, other line ends, markup or folded characters.
#pragma once

#include <span>
#include <vector>

#include "metamap/word_index.h"

namespace medsum::metamap {

struct Term {
  std::vector<AsciiWord> words;
  Span place;             // In characters of MetaMap's input.
  bool has_gaps = false;  // Other words may lie between its own.
};

// `terms` are distinct and in order of place. A term is found where its words stand at the drift
// of the term next to it, or at a new drift that most of its neighbours share.
std::vector<WordMatch> find_terms(std::span<const Term> terms, const WordIndex& article);

}  // namespace medsum::metamap
