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

// However loose a paraphrase may be, it cannot reverse a finding or make up a null result.
bool misstates_finding(const StatementTerms& hypothesis, const Conflicts& conflicts) {
  const bool denies = std::ranges::any_of(hypothesis.findings, &Finding::negated);
  return conflicts.has(Conflict::Direction) ||
         (denies && (conflicts.has(Conflict::Negation) || conflicts.has(Conflict::Unfounded)));
}

// What changes, or what changes it, and not a circumstance.
bool is_central(const Term& term) {
  return term.is_entity() && !term.implied && (term.theme_of != kNone || term.is_core());
}

// Whether a clause of the hypothesis and its counterpart make a claim about the same things.
// Sentences that only share a topic oppose nothing, whatever negations they hold.
bool has_same_subject(const Alignment& alignment, size_t index) {
  constexpr float kLeastShare = 0.8F;
  const Clause& clause = alignment.hypothesis().clauses[index];
  const Clause& source = alignment.premise().clauses[alignment.source_clause(index)];
  if (((clause.hedges | source.hedges) & hedge::kInquiry) != 0) return false;
  float total = 0;
  float shared = 0;
  for (uint32_t at = clause.terms.begin; at < clause.terms.end; ++at) {
    const Term& term = alignment.hypothesis().terms[at];
    if (!term.is_entity()) continue;
    const Term* counterpart = alignment.source_term(at);
    const bool is_shared =
        counterpart != nullptr && counterpart->clause == alignment.source_clause(index);
    if (!is_shared && is_central(term)) return false;
    total += importance(term);
    shared += is_shared ? importance(term) : 0;
  }
  for (uint32_t at = source.terms.begin; at < source.terms.end; ++at) {
    if (!alignment.is_used(at) && is_central(alignment.premise().terms[at])) return false;
  }
  if (total == 0 || shared < kLeastShare * total) return false;
  return (clause.has_finding && source.has_finding) ||
         unused_entities(alignment, source.terms) == 0;
}

// Whether most of what the hypothesis speaks of is in the premise, with the opposite claim.
bool is_opposed_by(const StatementTerms& premise, const StatementTerms& hypothesis) {
  constexpr float kLeastCovered = 0.6F;
  const Alignment& alignment = aligned(premise, hypothesis);
  if (premise.clauses.empty() || coverage_of(alignment).share < kLeastCovered) return false;
  Conflicts conflicts;
  for (size_t clause = 0; clause < hypothesis.clauses.size(); ++clause) {
    if (hypothesis.clauses[clause].terms.empty() || !has_same_subject(alignment, clause)) continue;
    find_claim_conflicts(alignment, clause, conflicts);
  }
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
    if (standard == Register::Science && !misstates_finding(*hypothesis, conflicts)) {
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
