#include "evidence/pair_features.h"

#include <algorithm>

namespace medsum {
namespace {

float ratio(float part, float whole) { return whole > 0 ? part / whole : 0; }

// Whether an unmatched term stands where an unused one of the premise stood.
bool is_substitute(const Alignment& alignment, size_t index) {
  const std::vector<Term>& terms = alignment.hypothesis().terms;
  const std::vector<Term>& sources = alignment.premise().terms;
  const auto is_replaced = [&](size_t source) {
    return source < sources.size() && !alignment.is_used(source) && sources[source].is_entity() &&
           sources[source].link == terms[index].link;
  };
  const bool after_match = index > 0 && alignment.source(index - 1) != kNone;
  const bool before_match = index + 1 < terms.size() && alignment.source(index + 1) != kNone;
  return (after_match && is_replaced(alignment.source(index - 1) + 1)) ||
         (before_match && is_replaced(alignment.source(index + 1) - 1)) ||
         (index == 0 && is_replaced(0));
}

bool reports_change(const StatementTerms& statement) {
  return std::ranges::any_of(statement.findings, [&](const Finding& finding) {
    const Term& word = statement.terms[finding.term];
    return finding.causal || statement.clauses[finding.clause].associative ||
           (word.after_predicate && !finding.forward);
  });
}

struct Tally {
  float entities = 0, missing = 0, missing_weight = 0, heaviest_missing = 0, missing_verbs = 0;
  float missing_light = 0, missing_core = 0, substitutes = 0, matched_weight = 0,
        heaviest_match = 0;
  float inexact = 0, in_order = 0, same_role = 0, reordered = 0, longest_gap = 0, gap = 0;
  Index previous = kNone;

  void add_missing(const Term& term, bool substitute) {
    ++missing;
    missing_weight += term.weight;
    heaviest_missing = std::max(heaviest_missing, term.weight);
    missing_verbs += static_cast<float>(term.has(trait::kTense));
    missing_core += static_cast<float>(!term.after_predicate);
    substitutes += static_cast<float>(substitute);
    longest_gap = std::max(longest_gap, ++gap);
  }

  void add_match(const Term& term, const Term& source, Index source_index, Match match) {
    matched_weight += term.weight;
    heaviest_match = std::max(heaviest_match, term.weight);
    inexact += static_cast<float>(match != Match::Same);
    in_order += static_cast<float>(previous != kNone && source_index == previous + 1);
    reordered += static_cast<float>(source_index < previous);
    same_role += static_cast<float>(term.marker == source.marker);
    previous = source_index;
    gap = 0;
  }
};

}  // namespace

Coverage coverage_of(const Alignment& alignment) {
  const std::vector<Term>& terms = alignment.hypothesis().terms;
  const bool has_findings = !alignment.premise().findings.empty();
  Coverage coverage;
  float total = 0;
  for (size_t index = 0; index < terms.size(); ++index) {
    const Term& term = terms[index];
    const bool covered =
        alignment.source(index) != kNone || (term.part == Part::Direction && has_findings);
    total += importance(term);
    coverage.share += covered ? importance(term) : 0;
    coverage.lacks_indispensable |= !covered && is_indispensable(term);
  }
  coverage.share = ratio(coverage.share, total);
  return coverage;
}

bool is_clinical(const Alignment& alignment, const Conflicts& conflicts, bool is_caption) {
  const StatementTerms& premise = alignment.premise();
  const StatementTerms& hypothesis = alignment.hypothesis();
  if (hypothesis.clinical) return true;
  int missing = 0;
  bool substitutes = false;
  for (size_t index = 0; index < hypothesis.terms.size(); ++index) {
    if (!hypothesis.terms[index].is_entity() || alignment.source(index) != kNone) continue;
    ++missing;
    substitutes |= is_substitute(alignment, index);
  }
  const bool contradicts = conflicts.has(Conflict::Negation) ||
                           conflicts.has(Conflict::Direction) || conflicts.has(Conflict::Antonym);
  if (is_caption)
    return missing == 0 &&
           (contradicts || conflicts.has(Conflict::Swapped) || conflicts.has(Conflict::Quantity));
  const int unused = unused_entities(alignment);
  if (unused == 0 && missing <= 3) return true;  // It only adds to the premise.
  if (missing > 1) return false;
  if (missing == 0 && contradicts) return true;
  if (premise.clinical || (reports_change(hypothesis) && reports_change(premise))) return true;
  // Where one sentence is a small edit of the other, every difference counts.
  return unused <= 2 && (substitutes || conflicts.any());
}

void caption_features(const StatementTerms& premise, std::vector<Hash>& features) {
  features.clear();
  for (const Term& term : premise.terms)
    features.push_back(hash_pair(term.key, term.traits & trait::kTense));
}

PairFeatures pair_features(const Alignment& alignment, const Conflicts& conflicts) {
  const std::vector<Term>& terms = alignment.hypothesis().terms;
  const std::vector<Term>& sources = alignment.premise().terms;
  Tally tally;
  for (size_t index = 0; index < terms.size(); ++index) {
    const Term& term = terms[index];
    const Term* source = alignment.source_term(index);
    if (term.implied || term.part == Part::Number || term.part == Part::Direction) continue;
    if (term.part == Part::Light || (term.is_optional() && source == nullptr)) {
      tally.missing_light += static_cast<float>(source == nullptr);
      continue;
    }
    ++tally.entities;
    source == nullptr
        ? tally.add_missing(term, is_substitute(alignment, index))
        : tally.add_match(term, *source, alignment.source(index), alignment.match(index));
  }
  const auto source_entities = static_cast<float>(std::ranges::count_if(sources, &Term::is_entity));
  const auto unused = static_cast<float>(unused_entities(alignment));

  PairFeatures features{};
  constexpr auto kConflicts = static_cast<size_t>(Conflict::Count);
  for (size_t index = 0; index < kConflicts; ++index) {
    features[index] = static_cast<float>(conflicts.has(static_cast<Conflict>(index)));
  }
  const float matched = tally.entities - tally.missing;
  // tools/train/entailment.py names them, in this order.
  const std::array<float, kPairFeatureCount - kConflicts - 1> measures = {
      coverage_of(alignment).share,
      1 - ratio(tally.missing, tally.entities),
      tally.missing,
      tally.missing_weight,
      tally.heaviest_missing,
      tally.missing_core,
      tally.substitutes,
      tally.longest_gap,
      tally.missing - tally.missing_verbs,
      tally.missing_verbs,
      tally.missing_light,
      tally.entities,
      matched,
      tally.matched_weight,
      tally.heaviest_match,
      tally.inexact,
      ratio(tally.in_order, tally.entities),
      ratio(tally.same_role, matched),
      tally.reordered,
      source_entities,
      unused,
      ratio(unused, source_entities),
      static_cast<float>(alignment.hypothesis().findings.size())};
  std::ranges::copy(measures, features.begin() + kConflicts);
  return features;
}

void word_features(const Alignment& alignment, std::vector<Hash>& features) {
  constexpr size_t kMostCrossed = 8;  // Words on each side.
  const std::vector<Term>& terms = alignment.hypothesis().terms;
  const std::vector<Term>& sources = alignment.premise().terms;
  const auto word = [](const Term& term) { return hash_pair(term.key, term.has(trait::kOpposed)); };
  features.clear();
  Hash previous = 0;
  size_t added = 0;
  for (size_t index = 0; index < terms.size(); ++index) {
    const bool kept = alignment.source(index) != kNone;
    const Hash unit = hash_pair(word(terms[index]), kept);
    features.push_back(unit);
    features.push_back(hash_pair(previous, unit));
    features.push_back(hash_pair(terms[index].link, kept));
    previous = unit;
    if (kept || ++added > kMostCrossed) continue;
    size_t crossed = 0;
    for (size_t source = 0; source < sources.size() && crossed < kMostCrossed; ++source) {
      if (alignment.is_used(source)) continue;
      features.push_back(hash_pair(word(sources[source]), unit + 1));
      ++crossed;
    }
  }
  features.push_back(hash_pair(previous, 0));
}

}  // namespace medsum
