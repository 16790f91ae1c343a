// Keyphrases, and the sentences that hold them (Chachra et al. 2016, section 3.2).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "document/document.h"

namespace medsum {

struct Keyphrase {
  std::string phrase;  // As the text most often spells it.
  double score = 0;
};

enum class Extractor : uint8_t { Kea, NounPhrases, TfIdf };

struct KeyphraseSettings {
  Extractor extractor = Extractor::Kea;
  uint32_t count = 15;
  uint32_t max_words = 3;
  uint32_t min_occurrences = 2;
};

// Best first.
std::vector<Keyphrase> extract_keyphrases(const Document& document,
                                          const KeyphraseSettings& settings = {});

// Section 3.2.3: drops repeats, and phrases that occur as whole words within a longer one unless
// they are acronyms in capitals. Keeps the order.
std::vector<Keyphrase> normalize_keyphrases(std::vector<Keyphrase> keyphrases);

struct KeyphraseUse {
  uint32_t sentence = 0;   // Index in the document.
  uint32_t keyphrase = 0;  // Index in the list.
  Span span;               // Bytes of the document's text.
};

// Every occurrence, compared by stem, in order of position. Uses may overlap.
std::vector<KeyphraseUse> find_keyphrases(const Document& document,
                                          std::span<const Keyphrase> keyphrases);

// For each sentence, the number of different keyphrases in it.
std::vector<double> count_keyphrases(const Document& document, std::span<const KeyphraseUse> uses);

}  // namespace medsum
