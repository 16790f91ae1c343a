// Turns rows of mappings, from medsum_mapping or from an option, into a document's mentions.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "document/document.h"
#include "metamap/mapping.h"
#include "vocabulary/mentions.h"

namespace medsum {

struct StoredMentions {
  Mentions mentions;
  size_t unknown = 0;         // Mappings left out because the vocabulary lacks their CUI.
  std::string first_unknown;  // The CUI of the first of those.
  size_t outside = 0;         // Mappings left out because they touch no word of a sentence.
};

// Mappings with the same span become the senses of one mention, in their given order, without
// repeats, and with their scores and `chosen` flags. They may come in any order.
StoredMentions mentions_from_mappings(std::span<const Mapping> mappings, const Document& document,
                                      const Vocabulary& vocabulary);

}  // namespace medsum
