#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "document/document.h"

namespace medsum {

// Equal for sentences with the same words. Case, spacing and the final full stop do not count.
Hash wording_of(std::span<const Token> tokens, const Lexicon& lexicon);

// For each sentence, the index of the first one with the same words: its own, unless it repeats.
std::vector<uint32_t> first_occurrences(const Document& document);

// Scores repeated sentences minus infinity, so that select_best() passes over them.
std::vector<double> without_repeats(const Document& document, std::vector<double> scores);

}  // namespace medsum
