#include "evidence/entailment.h"

#include <algorithm>

#include "embedded/entailment_weights.h"
#include "evidence/pair_features.h"
#include "models/boosted_trees.h"
#include "models/linear.h"

namespace medsum {
namespace {

struct BiomedicalModel {
  Weights file{embedded::entailment_weights()};
  BoostedTrees clinical{file, "clinical"};
  BoostedTrees everyday{file, "everyday"};
  LinearModel words{file, "words"};
  LinearModel captions{file, "captions"};
};

const Alignment& aligned(const StatementTerms& premise, const StatementTerms& hypothesis) {
  thread_local Alignment alignment;
  alignment.align(premise, hypothesis);
  return alignment;
}

// Whether nearly all that the hypothesis speaks of is in the premise, with the opposite claim.
bool is_opposed_by(const StatementTerms& premise, const StatementTerms& hypothesis) {
  constexpr float kSameSubject = 0.6F;
  const Alignment& alignment = aligned(premise, hypothesis);
  if (coverage_of(alignment).share < kSameSubject) return false;
  Conflicts conflicts;
  find_claim_conflicts(alignment, conflicts);
  return conflicts.has(Conflict::Negation) || conflicts.has(Conflict::Direction);
}

}  // namespace

double entailment_score(const Statement& premise, const Statement& hypothesis) {
  static const BiomedicalModel model;
  if (premise->wording == hypothesis->wording) return 1;
  if (premise->terms.empty() || hypothesis->terms.empty()) return 0;
  const Alignment& alignment = aligned(*premise, *hypothesis);
  const Conflicts conflicts = find_conflicts(alignment);
  PairFeatures features = pair_features(alignment, conflicts);

  thread_local std::vector<Hash> words;
  const auto is_caption = [&] {
    caption_features(*premise, words);
    return model.captions.predict(words) > 0;
  };
  if (!hypothesis->clinical && !is_clinical(alignment, conflicts, is_caption())) {
    word_features(alignment, words);
    features.back() = static_cast<float>(model.words.predict(words));
    return logistic(model.everyday.predict(features));
  }
  const Coverage coverage = coverage_of(alignment);
  const double score = std::min<double>(logistic(model.clinical.predict(features)), coverage.share);
  return conflicts.any() || coverage.lacks_indispensable ? std::min(score, kCeilingOfDoubt) : score;
}

bool opposite_findings(const Statement& first, const Statement& second) {
  return is_opposed_by(*first, *second) || is_opposed_by(*second, *first);
}

}  // namespace medsum
