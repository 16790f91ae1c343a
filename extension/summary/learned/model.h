// The trained summarizer. It forecasts the abstract that the authors would write: first how much of
// each sentence it would repeat, then how often it would use each word and pair of words.
#pragma once

#include <span>
#include <vector>

#include "models/boosted_trees.h"
#include "summary/learned/features.h"

namespace medsum::learned {

struct Forecast {
  float once = 0;  // The probability that the abstract has the phrase.
  float more = 0;  // If it does, the expected number of further uses.
};

// For each sentence, the expected share of its word pairs that are in the abstract. Positive.
std::vector<float> score_sentences(const Reading& reading, const BoostedTrees& trees);

class Model {
 public:
  explicit Model(const Weights& weights);
  static const Model& built_in();

  const PhraseTable& table() const { return table_; }
  std::vector<float> score_sentences(const Reading& reading) const {
    return learned::score_sentences(reading, sentences_);
  }
  // Indexed by PhraseId; only those in `wanted` are filled in.
  std::vector<Forecast> forecast(const Reading& reading, std::span<const float> sentence_scores,
                                 const PhraseList& wanted) const;

 private:
  struct PhraseTrees {
    BoostedTrees once;
    BoostedTrees more;
  };
  PhraseTable table_;
  BoostedTrees sentences_;
  PhraseTrees words_;
  PhraseTrees pairs_;
};

}  // namespace medsum::learned
