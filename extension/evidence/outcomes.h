// How likely each sentence is to state a health outcome (Chachra et al. 2016, section 3.1).
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "document/document.h"

namespace medsum {

class Vocabulary;

inline constexpr std::array<std::string_view, 6> kOutcomeClassifiers = {
    "rules", "bayes", "ngrams", "position", "length", "semantic"};

// One value per classifier, in the order of kOutcomeClassifiers.
using PerOutcomeClassifier = std::array<double, kOutcomeClassifiers.size()>;

struct OutcomeScore {
  double score = 0;                    // S(x), the weighted sum of the classifiers; from 0 to 1.
  PerOutcomeClassifier classifiers{};  // P_k(x), each a probability.
};

// The coefficients of S(x) as they were fitted. They add up to 1.
PerOutcomeClassifier fitted_outcome_weights();

// One per sentence. Only the semantic classifier uses the vocabulary.
std::vector<OutcomeScore> score_outcomes(
    const Document& document, const Vocabulary* vocabulary = nullptr,
    const PerOutcomeClassifier& weights = fitted_outcome_weights());

}  // namespace medsum
