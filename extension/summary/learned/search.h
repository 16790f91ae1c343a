// Chooses the set of sentences that is expected to share most words and pairs with the abstract.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "summary/learned/model.h"
#include "summary/readable.h"
#include "summary/selection.h"

namespace medsum::learned {

// Bonuses and penalties are in words: as much as that many words would earn at the margin of this
// summary. So they weigh the same at every length.
struct Candidate {
  uint32_t sentence = 0;
  ReadableSize readable;
  float bonus = 0;          // Negative for a penalty.
  float penalty_alone = 0;  // Paid unless the sentence before it is chosen too.
};

struct SearchSettings {
  float word_weight = 0.4F;  // Of an expected word, against an expected pair.
  bool exchange = true;      // Whether to improve on the greedy choice.
};

// `candidates` are in document order. Returns indexes into them, ascending: one at least. The limit
// on words holds for the verbatim sentences and for their readable form.
std::vector<uint32_t> search(const Phrases& phrases, std::span<const Forecast> forecasts,
                             std::span<const Candidate> candidates, Budget budget,
                             const SearchSettings& settings);

}  // namespace medsum::learned
