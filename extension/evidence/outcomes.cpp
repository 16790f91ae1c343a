#include "evidence/outcomes.h"

#include <algorithm>

#include "base/interrupt.h"
#include "embedded/outcomes_weights.h"
#include "evidence/outcome_features.h"
#include "models/linear.h"

namespace medsum {
namespace {

// Every classifier, naive Bayes included, is linear in its log odds.
struct OutcomeModel {
  std::vector<LinearModel> classifiers;
  PerOutcomeClassifier weights{};

  OutcomeModel() {
    const Weights file(embedded::outcomes_weights());
    for (const std::string_view name : kOutcomeClassifiers) classifiers.emplace_back(file, name);
    std::ranges::copy(file.array<double>("combination").first(weights.size()), weights.begin());
  }
};

const OutcomeModel& outcome_model() {
  static const OutcomeModel model;
  return model;
}

}  // namespace

PerOutcomeClassifier fitted_outcome_weights() { return outcome_model().weights; }

std::vector<OutcomeScore> score_outcomes(const Document& document, const Vocabulary* vocabulary,
                                         const PerOutcomeClassifier& weights) {
  const std::vector<LinearModel>& classifiers = outcome_model().classifiers;
  OutcomeFeatures reader(document, vocabulary);
  std::vector<OutcomeScore> scores(document.sentence_count());
  for (size_t sentence = 0; sentence < scores.size(); ++sentence) {
    if (sentence % 1024 == 0) check_interrupt();
    const OutcomeFeatures::PerClassifier& features = reader.next();
    OutcomeScore& outcome = scores[sentence];
    for (size_t k = 0; k < classifiers.size(); ++k) {
      outcome.classifiers[k] = logistic(classifiers[k].predict(features[k]));
      outcome.score += weights[k] * outcome.classifiers[k];
    }
  }
  return scores;
}

}  // namespace medsum
