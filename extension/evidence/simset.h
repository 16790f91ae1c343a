// SimSet, the entailment model of Chachra et al. (2016, section 3.3.1): three similarity measures
// over stems, without stop words.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "text/tokens.h"

namespace medsum {

struct SimsetSentence {
  explicit SimsetSentence(std::string_view text);
  SimsetSentence(std::span<const Token> tokens, const Lexicon& lexicon);

  std::vector<Hash> sequence;  // The stems in order.
  std::vector<Hash> stems;     // Sorted, without repeats.
  std::vector<Hash> bigrams;   // Likewise.
  Hash wording = 0;
};

// The share of the hypothesis's words that the premise has; Dice's coefficient of their bigrams;
// and the greatest of Levenshtein (over words), Dice, Jaccard, cosine and word overlap.
std::array<double, 3> simset_features(const SimsetSentence& premise,
                                      const SimsetSentence& hypothesis);

double simset_score(const SimsetSentence& premise, const SimsetSentence& hypothesis);

// No pair scores `threshold` or more unless the premise has this share of the hypothesis's stems,
// counted either with or without their repeats.
double least_simset_overlap(double threshold);

}  // namespace medsum
