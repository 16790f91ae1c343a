#include "evidence/entailment.h"

#include <algorithm>
#include <numeric>

#include "embedded/entailment_weights.h"
#include "evidence/pair_features.h"
#include "models/boosted_trees.h"
#include "models/linear.h"

namespace medsum {
namespace {

struct BiomedicalModel {
  Weights file{embedded::entailment_weights()};
  BoostedTrees strict_trees{file, "strict"};
  BoostedTrees caption_trees{file, "caption"};
  std::span<const double> science = file.array<double>("science.weights");
  double science_bias = file.number("science.bias");
  LinearModel words{file, "words"};
  LinearModel captions{file, "is_caption"};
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
  const Coverage coverage = coverage_of(alignment);
  // Most pairs are about different things, and need no closer look.

  constexpr float kUnrelated = 0.2F;
  const double doubtful = kCeilingOfDoubt * coverage.share * coverage.share / 2;
  if (hypothesis->clinical && coverage.lacks_indispensable) return doubtful;
  thread_local std::vector<Hash> words;
  bool is_caption = false;
  if (!hypothesis->clinical) {
    caption_features(*premise, words);
    is_caption = model.captions.predict(words) > 0;
  }
  if (!is_caption && coverage.share < kUnrelated) return doubtful;
  const Conflicts conflicts = find_conflicts(alignment);
  PairFeatures features = pair_features(alignment, conflicts);

  if (!hypothesis->clinical) {
    const Register standard = register_of(alignment, conflicts, is_caption);
    if (standard == Register::Caption) {
      word_features(alignment, words);
      features.back() = static_cast<float>(model.words.predict(words));
      return logistic(model.caption_trees.predict(features));
    }
    if (standard == Register::Science) {
      return logistic(std::inner_product(features.begin(), features.end(), model.science.begin(),
                                         model.science_bias));
    }
  }
  const double score =
      std::min<double>(logistic(model.strict_trees.predict(features)), coverage.share);
  return conflicts.any() || coverage.lacks_indispensable ? std::min(score, kCeilingOfDoubt) : score;
}

bool opposite_findings(const Statement& first, const Statement& second) {
  return is_opposed_by(*first, *second) || is_opposed_by(*second, *first);
}

}  // namespace medsum
