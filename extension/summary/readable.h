// Sentences as a reader wants them outside their article: without citation marks, pointers to
// figures or hard line breaks, and with each abbreviation spelled out where it is first used.
// Nothing else changes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "document/document.h"
#include "summary/asides.h"
#include "summary/selection.h"

namespace medsum {

std::span<const Document::AbbreviationUse> abbreviation_uses_in(const Document& document,
                                                                uint32_t sentence);

// The first use of an abbreviation within a sentence.
struct ShortForm {
  Span tokens;                // A range of the document's tokens.
  uint32_t abbreviation = 0;  // Index into Article::abbreviations.
  uint32_t added_words = 0;   // What spelling it out adds: 0 if the sentence does so itself.
};

// What a sentence takes up in a readable summary.
struct ReadableSize {
  uint32_t words = 0;  // Without asides, and with no abbreviation spelled out.
  std::vector<ShortForm> short_forms;
};

ReadableSize readable_size(const Document& document, uint32_t sentence,
                           std::span<const Aside> asides);

class ReadableWriter {
 public:
  explicit ReadableWriter(const Document& document);

  // One text for each of `sentences`, to be read in that order. An abbreviation stays short where
  // spelling it out would take the whole beyond `word_limit`.
  std::vector<std::string> write(std::span<const uint32_t> sentences,
                                 uint32_t word_limit = Budget::kUnlimited) const;

 private:
  const Document& document_;
  AsideFinder asides_;
  std::vector<bool> seen_in_lower_case_;  // By word.
};

bool has_closing_stop(std::string_view sentence);

// Joined by spaces, or by a line break after a sentence that has no closing stop.
std::string join_sentences(std::span<const std::string> sentences);

}  // namespace medsum
