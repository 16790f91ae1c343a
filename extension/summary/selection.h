// What a summary is, and the choice of the best sentences that fit a length.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/json.h"
#include "document/document.h"

namespace medsum {

struct Pick {
  uint32_t sentence = 0;  // Index in the document.
  double score = 0;
  Json::Object why;  // The evidence, in plain terms.
};

using Summary = std::vector<Pick>;  // Best first: the index gives `rank`.

// Upper limits. A summary has one sentence at least, even if that exceeds them.
struct Budget {
  static constexpr uint32_t kUnlimited = std::numeric_limits<uint32_t>::max();
  uint32_t words = kUnlimited;
  uint32_t sentences = kUnlimited;
};

inline constexpr double kExtractShare = 0.3;  // Plaza 5.3.

Budget share_of_words(uint64_t total_words, double ratio);
inline Budget share_of_words(const Document& document, double ratio) {
  return share_of_words(document.word_count(), ratio);
}

// The length of an abstract: 250 words or 0.3 of the document, whichever is less.
Budget abstract_budget(const Document& document);

// Takes sentences by falling score, earlier ones first among equals, and passes over those that
// no longer fit. Sentences scored minus infinity are never taken.
Summary select_best(const Document& document, std::span<const double> scores, Budget budget);

// The opening sentences, up to the first that does not fit.
Summary select_lead(const Document& document, Budget budget);

Summary in_document_order(Summary summary);

}  // namespace medsum
