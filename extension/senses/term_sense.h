// The sense of one term that the user names.
#pragma once

#include <optional>
#include <string_view>

#include "document/document.h"
#include "vocabulary/mentions.h"

namespace medsum {

// Where the text has the term only inside a longer one ("cold" in "cold stress"), this adds a
// mention of it, with the vocabulary's senses. The article's own abbreviations are left alone.
void ensure_mention(std::string_view term, const Document& document, const Vocabulary& vocabulary,
                    Mentions& mentions);

// The concept that is chosen most often for the mentions that are spelled as `term` is or, if there
// are none, that have its stems.
std::optional<ConceptId> chosen_sense(std::string_view term, const Document& document,
                                      const Mentions& mentions);

}  // namespace medsum
