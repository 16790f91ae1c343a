// Terms found in a document, each with all its candidate concepts.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "text/span.h"
#include "vocabulary/vocabulary.h"

namespace medsum {

struct Sense {
  ConceptId id = 0;
  bool chosen = true;
  double score = 0;
};

struct Mention {
  uint32_t sentence = 0;  // Index in the document.
  Span span;              // Bytes of the document's text.
  Span tokens;            // A range of the document's tokens.
  Span senses;            // A range of Mentions::senses, never empty, in the mapper's order.
  bool negated = false;
};

struct Mentions {
  std::vector<Mention> mentions;  // By position.
  std::vector<Sense> senses;

  std::span<Sense> senses_of(const Mention& mention) {
    return std::span(senses).subspan(mention.senses.begin, mention.senses.size());
  }
  std::span<const Sense> senses_of(const Mention& mention) const {
    return std::span(senses).subspan(mention.senses.begin, mention.senses.size());
  }
};

}  // namespace medsum
