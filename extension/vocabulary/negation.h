// Finds what a sentence denies, by cue words and their scopes, after NegEx (Chapman et al. 2001).
#pragma once

#include <span>
#include <vector>

#include "text/span.h"
#include "text/tokens.h"

namespace medsum {

// Both are ranges of the sentence's tokens.
struct Negation {
  Span cue;    // "no", "absence of", "was ruled out"
  Span scope;  // What it denies: the rest of its clause, or for the last kind, its subject.
};

// In the order of their cues. Takes linear time, and allocates nothing if there are none. It sees
// no case, so the caller must pass over the cue in "NO production".
std::vector<Negation> find_negations(std::span<const Token> sentence, const Lexicon& lexicon);

}  // namespace medsum
