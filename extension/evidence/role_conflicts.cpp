#include <algorithm>

#include "evidence/conflicts.h"

namespace medsum {
namespace {

// Terms that change places lie at most this far apart, which keeps the search linear.
constexpr size_t kReach = 24;

bool is_subject_of(const Term& term, bool stands_before, const Term& verb) {
  return term.agent || stands_before != verb.passive;
}

// "A binds B" against "B binds A", in either voice.
bool swaps_arguments(const Alignment& alignment, size_t pivot) {
  const StatementTerms& hypothesis = alignment.hypothesis();
  const Term& verb = hypothesis.terms[pivot];
  const Term& source_verb = *alignment.source_term(pivot);
  if (verb.has(trait::kSymmetric) ||
      !(verb.passive || source_verb.passive || (verb.has(trait::kVerb) && verb.after_predicate))) {
    return false;
  }
  bool promoted = false;
  bool demoted = false;
  const Span range = hypothesis.clauses[verb.clause].terms;
  for (size_t index = range.begin; index < range.end; ++index) {
    const Term& term = hypothesis.terms[index];
    const Term* source = alignment.source_term(index);
    const bool can_act =
        term.is_entity() ||
        (term.part == Part::Light && term.has(trait::kClinical) && !term.has(trait::kVerb));
    if (index == pivot || source == nullptr || !can_act || !term.is_core() || !source->is_core() ||
        source->clause != source_verb.clause) {
      continue;
    }
    const bool is_subject = is_subject_of(term, index < pivot, verb);
    const bool was_subject = is_subject_of(*source, source < &source_verb, source_verb);
    promoted |= is_subject && !was_subject;
    demoted |= !is_subject && was_subject;
  }
  return promoted && demoted;
}

bool has_symmetric_word(const StatementTerms& statement, const Term& term) {
  return std::ranges::any_of(statement.terms_of(statement.clauses[term.clause]),
                             [](const Term& other) { return other.has(trait::kSymmetric); });
}

// Whether each of two terms stands where the other stood, around words that stayed in place:
// "from A to B" against "from B to A".
bool are_exchanged(const Alignment& alignment, size_t first, size_t second) {
  const std::vector<Term>& terms = alignment.hypothesis().terms;
  const Term& a = terms[first];
  const Term& b = terms[second];
  const Term& was_a = *alignment.source_term(first);
  const Term& was_b = *alignment.source_term(second);
  const bool numbers = a.part == Part::Number;
  if (a.part != b.part || a.link != was_b.link || b.link != was_a.link || a.key == b.key ||
      a.marker != was_b.marker || b.marker != was_a.marker || a.implied || b.implied) {
    return false;
  }
  // Comparisons and themes are left to their findings.
  if (!numbers && (a.baseline != b.baseline || has_symmetric_word(alignment.hypothesis(), b))) {
    return false;
  }
  const auto is_theme = [](const Term& term) { return term.theme_of != kNone; };
  if (is_theme(a) != is_theme(b) && is_theme(a) == is_theme(was_a) &&
      is_theme(b) == is_theme(was_b)) {
    return false;
  }
  bool only_a_list = b.listed || b.joined;
  bool anything_stayed = false;
  bool anything_moved = false;
  for (size_t index = first + 1; index < second; ++index) {
    only_a_list &= terms[index].listed || terms[index].joined;
    only_a_list &= terms[index].after_predicate == a.after_predicate;
    const Term* source = alignment.source_term(index);
    if (source == nullptr || !terms[index].is_entity()) continue;
    (source > &was_b && source < &was_a ? anything_stayed : anything_moved) = true;
  }
  if (numbers) return anything_stayed || !anything_moved;
  only_a_list &= b.after_predicate == a.after_predicate;
  if (only_a_list) return false;
  // Whole clauses, or whole arms with their numbers, may be reordered.
  return a.segment == b.segment ? anything_stayed || !anything_moved || a.marker != b.marker
                                : anything_stayed && !anything_moved;
}

bool has_exchange(const Alignment& alignment) {
  const std::vector<Term>& terms = alignment.hypothesis().terms;
  const auto can_move = [&](size_t index) {
    return alignment.source(index) != kNone &&
           (terms[index].is_entity() || terms[index].part == Part::Number);
  };
  for (size_t first = 0; first < terms.size(); ++first) {
    if (!can_move(first)) continue;
    for (size_t second = first + 1; second < std::min(terms.size(), first + kReach); ++second) {
      if (alignment.source(second) < alignment.source(first) && can_move(second) &&
          are_exchanged(alignment, first, second)) {
        return true;
      }
    }
  }
  return false;
}

Span segment_around(const std::vector<Term>& terms, size_t index) {
  Span range{static_cast<uint32_t>(index), static_cast<uint32_t>(index + 1)};
  while (range.begin > 0 && terms[range.begin - 1].segment == terms[index].segment) --range.begin;
  while (range.end < terms.size() && terms[range.end].segment == terms[index].segment) ++range.end;
  return range;
}

bool is_rival(const Term& term, const Term& number) {
  return term.part == Part::Number && term.unit == number.unit && term.key != number.key;
}

// "10% with A and 20% with B" does not say "20% with A". `here` and `there` are the segments that
// hold the number in the hypothesis and in the premise.
bool takes_rivals_number(const Alignment& alignment, const Term& number, Span here, Span there) {
  const std::vector<Term>& sources = alignment.premise().terms;
  const auto is_named_here = [&](uint32_t source) {
    for (uint32_t index = here.begin; index < here.end; ++index) {
      if (alignment.hypothesis().keys[index] == sources[source].key &&
          alignment.source(index) == static_cast<Index>(source)) {
        return true;
      }
    }
    return false;
  };
  for (uint32_t index = here.begin; index < here.end; ++index) {
    const Term* owner = alignment.source_term(index);
    if (owner == nullptr || !owner->is_entity() || owner->segment == number.segment) continue;
    const Span owners = segment_around(sources, alignment.source(index));
    if (std::none_of(sources.begin() + owners.begin, sources.begin() + owners.end,
                     [&](const Term& term) { return is_rival(term, number); })) {
      continue;
    }
    for (uint32_t other = there.begin; other < there.end; ++other) {
      const Term& term = sources[other];
      const bool same_place = term.marker == owner->marker || term.baseline || owner->baseline;
      if (term.is_entity() && !term.implied && same_place && !is_named_here(other) &&
          term.after_predicate == owner->after_predicate) {
        return true;
      }
    }
  }
  return false;
}

// In "lower with A than with B (10% vs 20%)", the second number is B's.
bool takes_other_sides_number(const Alignment& alignment, size_t index, Span here) {
  const std::vector<Term>& sources = alignment.premise().terms;
  const std::vector<Term>& terms = alignment.hypothesis().terms;
  const auto at = static_cast<size_t>(alignment.source(index));
  const Term& number = sources[at];
  const size_t other = number.baseline ? at - 1 : at + 1;
  if (other >= sources.size() || !is_rival(sources[other], number) ||
      sources[other].baseline == number.baseline ||
      std::ranges::any_of(terms,
                          [&](const Term& term) { return term.key == sources[other].key; })) {
    return false;
  }
  bool names_baseline = false;
  for (uint32_t term = here.begin; term < here.end; ++term) {
    const Term* source = alignment.source_term(term);
    names_baseline |= source != nullptr && source->is_entity() && source->baseline;
  }
  return names_baseline != number.baseline;
}

bool is_misattached(const Alignment& alignment, size_t index) {
  const Span here = segment_around(alignment.hypothesis().terms, index);
  const Span there = segment_around(alignment.premise().terms, alignment.source(index));
  const bool leaves_range = alignment.source_term(index)->in_range &&
                            !alignment.hypothesis().terms[index].in_range &&
                            alignment.hypothesis().terms[index].detail == 0;
  return leaves_range || takes_other_sides_number(alignment, index, here) ||
         takes_rivals_number(alignment, *alignment.source_term(index), here, there);
}

// A segment's first percentage, or else its only number.
const Term* main_number(const std::vector<Term>& terms, Span segment) {
  const Term* found = nullptr;
  int count = 0;
  for (const Term& term : std::span(terms).subspan(segment.begin, segment.size())) {
    if (term.part != Part::Number) continue;
    if (term.has(trait::kShare)) return &term;
    found = &term;
    ++count;
  }
  return count == 1 ? found : nullptr;
}

// "A cut pain, whereas B cut nausea" does not say "A cut nausea".
bool mixes_clauses(const Alignment& alignment, size_t clause) {
  const StatementTerms& premise = alignment.premise();
  const Index source_clause = alignment.source_clause(clause);
  const Span range = alignment.hypothesis().clauses[clause].terms;
  const Span sources = premise.clauses[source_clause].terms;
  for (uint32_t index = range.begin; index < range.end; ++index) {
    const Term* stray = alignment.source_term(index);
    if (stray == nullptr || !stray->is_entity() || stray->clause == source_clause) continue;
    for (uint32_t other = sources.begin; other < sources.end; ++other) {
      const Term& term = premise.terms[other];
      if (term.is_entity() && !alignment.is_used(other) && term.marker == stray->marker &&
          term.after_predicate == stray->after_predicate) {
        return true;
      }
    }
  }
  return false;
}

// The more of the premise goes unused, the more easily a few shared words are chance.
bool is_vague(const Alignment& alignment) {
  constexpr int kLongRemainder = 6;
  const StatementTerms& hypothesis = alignment.hypothesis();
  int anchors = 0;
  int loose_words = 0;
  int leaps = 0;
  bool has_verb = !hypothesis.findings.empty();
  const Term* previous = nullptr;
  for (size_t index = 0; index < hypothesis.terms.size(); ++index) {
    const Term& term = hypothesis.terms[index];
    const Term* source = alignment.source_term(index);
    has_verb |= term.after_predicate;
    if (term.implied) continue;
    anchors +=
        static_cast<int>(term.finding != kNone || (source != nullptr && term.part != Part::Light));
    anchors += static_cast<int>(term.part == Part::Number && source != nullptr && term.unit != 0);
    loose_words += static_cast<int>(source == nullptr && term.part == Part::Light &&
                                    !term.has(trait::kIntransitive));
    if (source == nullptr || term.part == Part::Light) continue;
    leaps += static_cast<int>(previous != nullptr && previous->segment != source->segment &&
                              std::abs(previous - source) > kLongRemainder);
    previous = source;
  }
  const bool is_fragment = !has_verb && hypothesis.from_article && anchors < 4;
  if (is_fragment || anchors == 0 || loose_words > anchors + 1) return true;
  // A finding that one clause states needs no more than that clause.
  const bool one_clause = !hypothesis.findings.empty() && leaps == 0;
  const int remainder =
      one_clause ? unused_entities(alignment,
                                   alignment.premise().clauses[alignment.source_clause(0)].terms)
                 : unused_entities(alignment);
  if (remainder < kLongRemainder) return false;
  return anchors - loose_words - 2 * std::max(leaps - 1, 0) < (has_verb ? 2 : 4) || anchors < 3;
}

}  // namespace

Effect effect_of_numbers(const Alignment& alignment, const Clause& clause) {
  const std::vector<Term>& sources = alignment.premise().terms;
  std::array<const Term*, 2> numbers{};  // The subject's, and the baseline's.
  for (uint32_t index = clause.terms.begin; index < clause.terms.end; ++index) {
    const Term& term = alignment.hypothesis().terms[index];
    if (!term.is_entity() || term.theme_of != kNone || alignment.source(index) == kNone) continue;
    const Term*& number = numbers[term.baseline ? 1 : 0];
    if (number == nullptr)
      number = main_number(sources, segment_around(sources, alignment.source(index)));
  }
  const auto [own, other] = numbers;
  if (own == nullptr || other == nullptr || !is_rival(*own, *other)) return 0;
  return own->value * own->unit_size > other->value * other->unit_size ? effect::kUp
                                                                       : effect::kDown;
}

void find_role_conflicts(const Alignment& alignment, Conflicts& conflicts) {
  const StatementTerms& hypothesis = alignment.hypothesis();
  for (size_t index = 0; index < hypothesis.terms.size(); ++index) {
    const Term& term = hypothesis.terms[index];
    const bool is_aligned = alignment.source(index) != kNone;
    if (term.part == Part::Number) {
      conflicts.add(Conflict::Quantity, !is_aligned);
      conflicts.add(Conflict::Misattached, is_aligned && is_misattached(alignment, index));
    } else if (is_aligned && term.is_entity()) {
      conflicts.add(Conflict::Swapped, swaps_arguments(alignment, index));
    }
  }
  conflicts.add(Conflict::Swapped, has_exchange(alignment));
  conflicts.add(Conflict::Vague, is_vague(alignment));
  if (alignment.premise().clauses.size() < 2) return;
  for (size_t clause = 0; clause < hypothesis.clauses.size(); ++clause) {
    conflicts.add(Conflict::Misattached, mixes_clauses(alignment, clause));
  }
}

}  // namespace medsum
