#include "evidence/pair_features.h"

#include <algorithm>
#include <cstring>

#include "base/share.h"

namespace medsum {
namespace {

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
  float first_matched = 0, last_matched = 0, first_source = 0, last_source = 0, subjects = 0;
  Index previous = kNone;

  void add_missing(const Term& term, bool substitute) {
    last_matched = 0;
    ++missing;
    missing_weight += term.weight;
    heaviest_missing = std::max(heaviest_missing, term.weight);
    missing_verbs += static_cast<float>(term.has(trait::kTense));
    missing_core += static_cast<float>(!term.after_predicate);
    substitutes += static_cast<float>(substitute);
    longest_gap = std::max(longest_gap, ++gap);
  }

  void add_match(const Term& term, const Term& source, Index source_index, Match match) {
    const auto place = static_cast<float>(source_index);
    first_source = previous == kNone ? place : std::min(first_source, place);
    last_source = std::max(last_source, place);
    first_matched += static_cast<float>(entities == 1);
    last_matched = 1;
    subjects += static_cast<float>(!source.after_predicate);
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

Tally tally_of(const Alignment& alignment) {
  const std::vector<Term>& terms = alignment.hypothesis().terms;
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
  return tally;
}

// How many of the hypothesis's unmatched entities start like a word of the premise, as
// "diffusion" does like "diffuse".
float lookalikes(const Alignment& alignment) {
  constexpr size_t kLetters = 4;
  const std::vector<Term>& terms = alignment.hypothesis().terms;
  float count = 0;
  for (size_t index = 0; index < terms.size(); ++index) {
    if (!terms[index].is_entity() || alignment.source(index) != kNone) continue;
    count +=
        static_cast<float>(std::ranges::any_of(alignment.premise().terms, [&](const Term& source) {
          return std::memcmp(source.opening.data(), terms[index].opening.data(), kLetters) == 0;
        }));
  }
  return count;
}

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
  coverage.share = share(coverage.share, total);
  return coverage;
}

Register register_of(const Alignment& alignment, const Conflicts& conflicts, bool is_caption) {
  const StatementTerms& premise = alignment.premise();
  const StatementTerms& hypothesis = alignment.hypothesis();
  const Tally tally = tally_of(alignment);
  const bool contradicts =
      tally.missing == 0 &&
      (conflicts.has(Conflict::Negation) || conflicts.has(Conflict::Direction) ||
       conflicts.has(Conflict::Antonym) || conflicts.has(Conflict::Swapped) ||
       conflicts.has(Conflict::Quantity));
  if (hypothesis.clinical || contradicts) return Register::Strict;
  if (is_caption) return Register::Caption;

  const int unused = unused_entities(alignment);
  const bool is_edit = tally.reordered == 0 &&
                       tally.in_order + 2 >= tally.entities - tally.missing &&
                       tally.longest_gap == tally.missing && tally.missing <= 2 &&
                       (unused == 0 || (tally.substitutes > 0 && unused <= 2));
  const bool is_close = tally.missing <= 1 &&
                        (premise.clinical ||
                         (reports_change(hypothesis) && reports_change(premise) &&
                          !conflicts.has(Conflict::Unfounded)) ||
                         (tally.missing == 0 && (unused <= 1 || conflicts.has(Conflict::Hedge) ||
                                                 conflicts.has(Conflict::Absence) ||
                                                 conflicts.has(Conflict::Overstated))));
  return is_edit || is_close ? Register::Strict : Register::Science;
}

void caption_features(const StatementTerms& premise, std::vector<Hash>& features) {
  features.clear();
  for (const Term& term : premise.terms)
    features.push_back(hash_pair(term.key, term.traits & trait::kTense));
}

PairFeatures pair_features(const Alignment& alignment, const Conflicts& conflicts) {
  const std::vector<Term>& sources = alignment.premise().terms;
  const Tally tally = tally_of(alignment);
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
      1 - share(tally.missing, tally.entities),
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
      share(tally.in_order, tally.entities),
      share(tally.same_role, matched),
      tally.reordered,
      source_entities,
      unused,
      share(unused, source_entities),
      static_cast<float>(alignment.hypothesis().findings.size()),
      tally.first_matched,
      tally.last_matched,
      tally.first_source,
      share(matched, 1 + tally.last_source - tally.first_source),
      std::min(tally.subjects, 1.0F),
      alignment.hypothesis().clinical ? 0 : share(lookalikes(alignment), tally.entities)};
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
