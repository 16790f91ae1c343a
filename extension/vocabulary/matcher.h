// Finds the vocabulary's terms in text, longest match first.
#pragma once

#include <span>
#include <string_view>

#include "document/document.h"
#include "vocabulary/mentions.h"

namespace medsum {

// Resolves the article's own abbreviations, keeps every sense, and marks negated mentions.
Mentions match_concepts(const Document& document, const Vocabulary& vocabulary);

// The same for a loose sentence or query; `tokens` are those of `text` in `lexicon`.
Mentions match_concepts(std::string_view text, std::span<const Token> tokens,
                        const Lexicon& lexicon, const Vocabulary& vocabulary);

}  // namespace medsum
