#include <algorithm>
#include <bit>

#include "evidence/conflicts.h"

namespace medsum {
namespace {

// The same finding seen from the other side of a comparison.
Effect mirrored(Effect cases) {
  using namespace effect;
  Effect result = cases & kSame;
  for (const auto& [from, to] : {std::pair(kUpGood, kDownBad), std::pair(kUpBad, kDownGood)}) {
    result |= ((cases & from) != 0 ? to : 0) | ((cases & to) != 0 ? from : 0);
  }
  return result;
}

// Less pain is better, and so is more survival. The last word that tells decides.
Effect possible_cases(const StatementTerms& statement, Index finding, Effect fallback) {
  Effect cases = fallback;
  for (const Term& term :
       statement.terms_of(statement.clauses[statement.findings[finding].clause])) {
    if (term.theme_of != finding) continue;
    if (term.has(trait::kBad)) cases = effect::kUpBad | effect::kDownGood | effect::kSame;
    if (term.has(trait::kGood)) cases = effect::kUpGood | effect::kDownBad | effect::kSame;
  }
  return cases;
}

// A fall in the frequency of seizures is not a fall in their duration.
uint8_t measures_of(const StatementTerms& statement, Index finding) {
  uint8_t measures = 0;
  for (const Term& term :
       statement.terms_of(statement.clauses[statement.findings[finding].clause])) {
    if (term.theme_of == finding && term.part == Part::Light) measures |= term.detail;
  }
  return measures;
}

uint64_t bit_of(Index finding) { return uint64_t{1} << (finding % 64); }

bool differ_in(const Term& first, const Term& second, uint32_t traits) {
  return ((first.traits ^ second.traits) & traits) != 0;
}

// "Improved survival" is "reduced mortality".
bool is_inverse(const Term& first, const Term& second) {
  return first.key == second.key && differ_in(first, second, trait::kInverse);
}

Effect inverted(Effect cases) {
  return (cases & effect::kSame) | (cases & effect::kUp) << 2 | (cases & effect::kDown) >> 2;
}

// Compares one clause of the hypothesis with its counterpart in the premise.
class ClaimComparison {
 public:
  ClaimComparison(const Alignment& alignment, size_t clause, Conflicts& conflicts)
      : alignment_(alignment),
        premise_(alignment.premise()),
        hypothesis_(alignment.hypothesis()),
        clause_(hypothesis_.clauses[clause]),
        source_index_(alignment.source_clause(clause)),
        source_(premise_.clauses[source_index_]),
        conflicts_(conflicts) {}

  void compare() {
    for (uint32_t index = clause_.terms.begin; index < clause_.terms.end; ++index) {
      const Term& term = hypothesis_.terms[index];
      const Term* source = alignment_.source_term(index);
      // Of several words that one term stands for, the last speaks for all.
      const bool is_last = index + 1 == clause_.terms.end ||
                           alignment_.source(index + 1) != alignment_.source(index);
      if (source != nullptr && term.part != Part::Number && is_last)
        observe(term, *source, alignment_.match(index));
    }
    for (uint32_t index = clause_.terms.begin; index < clause_.terms.end; ++index) {
      const Index finding = hypothesis_.terms[index].finding;
      if (finding != kNone && alignment_.match(index) == Match::None) compare_finding(finding);
    }
    // "Higher A goes with lower B" is "lower A goes with higher B".
    conflicts_.add(Conflict::Direction,
                   reversed_ != 0 && !(std::popcount(reversed_) == 2 && clause_.associative));
    compare_polarity();
    compare_certainty();
    compare_dropped_words();
  }

 private:
  void observe(const Term& term, const Term& source, Match match) {
    // Outside a finding, "died" is "did not survive".
    const bool inverse =
        is_inverse(term, source) && (term.theme_of == kNone || source.theme_of == kNone);
    if ((term.negated != source.negated) != inverse) {
      const bool in_predicate =
          inverse || (term.negated ? term.after_predicate : source.after_predicate);
      (in_predicate ? absent_in_predicate_ : absent_in_subject_) = true;
    }
    antonyms_ +=
        static_cast<int>(match == Match::Same && differ_in(term, source, trait::kOpposed) &&
                         !is_inverse(term, source));
    if (!term.is_entity()) return;
    conflicts_.add(Conflict::Misattached,
                   source.aside && !term.aside && clause_.has_finding && term.theme_of == kNone);
    const bool same_clause = source.clause == source_index_;
    mirrored_ |= same_clause && term.baseline != source.baseline && source.theme_of == kNone &&
                 term.theme_of == kNone;
    excepted_ |= term.excepted != source.excepted && term.theme_of == kNone;
    in_negation_ |= same_clause && source.in_negation;
    dropped_hedges_ |= source.in_hedge ? premise_.clauses[source.clause].hedges : 0;
  }

  // Each theme is compared under its own finding: "A cut pain and raised cost".
  void compare_finding(Index finding) {
    Index last = kNone;
    bool moved = false;
    bool known = false;
    bool unknown = false;
    for (uint32_t index = clause_.terms.begin; index < clause_.terms.end; ++index) {
      const Term& term = hypothesis_.terms[index];
      const Term* source = alignment_.source_term(index);
      if (term.theme_of != finding || !term.is_entity()) continue;
      (source == nullptr ? unknown : known) = true;
      if (source == nullptr) continue;
      moved |= source->theme_of == kNone;
      if (source->theme_of == kNone) continue;
      // The head of a compound speaks for it.
      const Term* next =
          index + 1 < clause_.terms.end ? alignment_.source_term(index + 1) : nullptr;
      if (next != nullptr && next->theme_of == source->theme_of &&
          hypothesis_.terms[index + 1].joined && hypothesis_.terms[index + 1].is_entity() &&
          hypothesis_.terms[index + 1].theme_of == finding && !is_inverse(term, *source))
        continue;
      last = source->theme_of;
      compare_effects(finding, last, term.excepted != source->excepted, is_inverse(term, *source));
    }
    if (last != kNone) return;
    if (unknown && !known) return conflicts_.add(Conflict::Unfounded);
    const Index closest = closest_finding(finding);
    if (closest == kNone) return compare_with_numbers(hypothesis_.findings[finding]);
    conflicts_.add(Conflict::Swapped, moved && has_own_theme(closest) &&
                                          !is_symmetric(hypothesis_, finding) &&
                                          !is_symmetric(premise_, closest));
    compare_effects(finding, closest, false, false);
  }

  void compare_with_numbers(const Finding& wanted) {
    const Effect given = effect_of_numbers(alignment_, clause_);
    if (given == 0) return conflicts_.add(Conflict::Unfounded);
    conflicts_.add(Conflict::Direction, (given & wanted.stated) == 0);
    conflicts_.add(Conflict::Overstated,
                   (given & ~wanted.stated) != 0 || wanted.stated == effect::kChanged);
    compared_findings_ = true;
  }

  static bool is_symmetric(const StatementTerms& statement, Index finding) {
    const Finding& found = statement.findings[finding];
    return statement.terms[found.term].has(trait::kSymmetric) ||
           (statement.clauses[found.clause].associative &&
            statement.terms[found.term].has(trait::kLink));
  }

  bool has_own_theme(Index finding) const {
    return std::ranges::any_of(premise_.terms_of(source_), [&](const Term& term) {
      return term.theme_of == finding && term.is_entity();
    });
  }

  bool shares_theme(Index finding, Index source_finding) const {
    for (uint32_t index = clause_.terms.begin; index < clause_.terms.end; ++index) {
      const Term* source = alignment_.source_term(index);
      if (hypothesis_.terms[index].theme_of == finding && source != nullptr &&
          source->theme_of == source_finding)
        return true;
    }
    return false;
  }

  // The finding of the premise's clause that has the same place in it: the main one, or one that
  // qualifies the subject.
  Index closest_finding(Index finding) const {
    const Finding& wanted = hypothesis_.findings[finding];
    Index closest = kNone;
    int best = -1;
    for (const Term& term : premise_.terms_of(source_)) {
      if (term.finding == kNone) continue;
      const Finding& found = premise_.findings[term.finding];
      const int merit = 4 * static_cast<int>(shares_theme(finding, term.finding)) +
                        2 * static_cast<int>(found.attributive == wanted.attributive) +
                        static_cast<int>((found.implied & ~wanted.stated) == 0);
      if (merit > best) closest = term.finding;
      best = std::max(best, merit);
    }
    return closest;
  }

  void compare_effects(Index finding, Index source_finding, bool excepted, bool inverse) {
    const Finding& wanted = hypothesis_.findings[finding];
    const Finding& found = premise_.findings[source_finding];
    const Effect cases = possible_cases(hypothesis_, finding,
                                        possible_cases(premise_, source_finding, effect::kAny));
    Effect given = excepted != excepted_ ? effect::kAny & ~found.stated : found.implied;
    if (inverse) given = inverted(given);
    const bool is_main = !wanted.attributive && hypothesis_.terms[wanted.term].marker == 0;
    if (mirrored_ && is_main) given = mirrored(given);
    // A direction that the theme rules out, such as "better" mortality going up, stays as it is.
    if ((given & cases) != 0) given &= cases;
    if ((given & wanted.stated) == 0) {
      conflicts_.add(Conflict::Negation, wanted.negated != found.negated);
      reversed_ |= wanted.negated == found.negated ? bit_of(finding) : 0;
    } else {
      conflicts_.add(Conflict::Overstated, (given & ~wanted.stated) != 0);
    }
    conflicts_.add(Conflict::Cause, wanted.causal && !wanted.negated && !clause_.associative &&
                                        premise_.clauses[found.clause].associative &&
                                        !found.causal);
    const uint8_t measures = measures_of(hypothesis_, finding);
    const uint8_t source_measures = measures_of(premise_, source_finding);
    conflicts_.add(Conflict::Misattached,
                   measures != 0 && source_measures != 0 && (measures & source_measures) == 0);
    compared_findings_ = true;
    paired_ |= bit_of(source_finding);
    if (wanted.causal && found.causal) compare_agents(wanted, found);
  }

  static bool is_agent(const Term& term, const Finding& finding) {
    if (!term.is_entity() || term.theme_of != kNone || term.clause != finding.clause) return false;
    return finding.forward ? term.marker == 0 && !term.after_predicate : term.agent;
  }

  // "In diabetes, aspirin cut deaths" does not say that diabetes did.
  void compare_agents(const Finding& wanted, const Finding& found) {
    bool has_other_agent = false;
    for (uint32_t index = clause_.terms.begin; index < clause_.terms.end; ++index) {
      const Term* source = alignment_.source_term(index);
      if (source == nullptr || !is_agent(hypothesis_.terms[index], wanted)) continue;
      if (is_agent(*source, found) || source->excepted || (mirrored_ && source->baseline)) return;
      has_other_agent = true;
    }
    const auto terms = premise_.terms_of(premise_.clauses[found.clause]);
    conflicts_.add(Conflict::Misattached,
                   has_other_agent && std::ranges::any_of(terms, [&](const Term& term) {
                     return is_agent(term, found);
                   }));
  }

  // A negation that reaches none of the hypothesis's words does not concern it.
  bool source_is_negated() const {
    const auto terms = premise_.terms_of(source_);
    const bool denies_finding =
        !compared_findings_ && std::ranges::any_of(terms, [&](const Term& t) {
          return t.finding != kNone && premise_.findings[t.finding].negated;
        });
    if (!source_.negated && !denies_finding) return false;
    const bool names_something = std::ranges::any_of(
        terms, [](const Term& term) { return term.in_negation && term.is_entity(); });
    return in_negation_ || (source_.negated && !names_something);
  }

  void compare_polarity() {
    const bool excepted = excepted_ && !compared_findings_;
    const bool denied = (clause_.negated != source_is_negated()) != excepted;
    // "Had no fever" is "was without fever".
    const bool cancels = denied && absent_in_predicate_ && !compared_findings_;
    conflicts_.add(Conflict::Negation, denied && !cancels);
    conflicts_.add(Conflict::Absence, absent_in_subject_ || (absent_in_predicate_ && !cancels));
    // "A was older than B" is "B was younger than A".
    const bool turned = mirrored_ && !compared_findings_ && has_baseline(premise_, source_) &&
                        has_baseline(hypothesis_, clause_);
    conflicts_.add(Conflict::Antonym, antonyms_ > (turned ? 1 : 0));
    conflicts_.add(Conflict::Swapped, turned && antonyms_ == 0);
  }

  static bool has_baseline(const StatementTerms& statement, const Clause& clause) {
    return std::ranges::any_of(statement.terms_of(clause),
                               [](const Term& term) { return term.baseline && term.is_entity(); });
  }

  void compare_certainty() {
    const auto terms = premise_.terms_of(source_);
    const bool hedges_something = std::ranges::any_of(
        terms, [](const Term& term) { return term.in_hedge && term.is_entity(); });
    uint8_t doubts = dropped_hedges_ | (source_.hedges & hedge::kCondition);
    if (compared_findings_ || !hedges_something) doubts |= source_.hedges;
    // To ask whether is to doubt.
    const uint8_t kept =
        clause_.hedges | ((clause_.hedges & hedge::kInquiry) != 0 ? hedge::kPossible : 0);
    conflicts_.add(Conflict::Hedge, (doubts & ~kept) != 0 ||
                                        (clause_.hedges & ~source_.hedges & hedge::kAdvice) != 0);
    conflicts_.add(Conflict::Significance,
                   clause_.significant && !source_.significant && !source_.has_small_p);
  }

  void compare_dropped_words() {
    const auto is_kept = [&](uint32_t index) {
      return index >= source_.terms.begin && index < source_.terms.end &&
             alignment_.is_used(index) && premise_.terms[index].is_entity();
    };
    const bool claims = clause_.has_finding || clause_.negated;
    for (uint32_t index = source_.terms.begin; index < source_.terms.end; ++index) {
      const Term& term = premise_.terms[index];
      if (alignment_.is_used(index) || term.part > Part::Direction) continue;
      const bool before_kept = is_kept(index + 1);
      const bool alters =
          term.has(trait::kPrivative) &&
          ((term.joined && is_kept(index - 1)) ||
           (before_kept && !term.has(trait::kPast) &&
            premise_.terms[index + 1].marker == term.marker && !premise_.terms[index + 1].listed &&
            premise_.terms[index + 1].after_predicate == term.after_predicate));
      const bool qualifies = term.finding != kNone && premise_.findings[term.finding].attributive &&
                             (paired_ & bit_of(term.finding)) == 0 && before_kept &&
                             compared_findings_ && !clause_.associative;
      conflicts_.add(Conflict::Widened,
                     alters || qualifies || (term.narrows && before_kept && claims));
    }
  }

  const Alignment& alignment_;
  const StatementTerms& premise_;
  const StatementTerms& hypothesis_;
  const Clause& clause_;
  Index source_index_;
  const Clause& source_;
  Conflicts& conflicts_;

  int antonyms_ = 0;
  uint64_t reversed_ = 0;  // A bit for each finding that the premise has the other way.
  uint64_t paired_ = 0;    // A bit for each of the premise's findings that was compared.
  uint8_t dropped_hedges_ = 0;
  bool mirrored_ = false;  // The baseline of a comparison changed sides.
  bool excepted_ = false;
  bool in_negation_ = false;
  bool absent_in_subject_ = false;
  bool absent_in_predicate_ = false;
  bool compared_findings_ = false;
};

}  // namespace

void find_claim_conflicts(const Alignment& alignment, size_t clause, Conflicts& conflicts) {
  if (alignment.hypothesis().clauses[clause].terms.empty()) return;
  ClaimComparison(alignment, clause, conflicts).compare();
}

void find_claim_conflicts(const Alignment& alignment, Conflicts& conflicts) {
  if (alignment.premise().clauses.empty()) return;
  for (size_t clause = 0; clause < alignment.hypothesis().clauses.size(); ++clause) {
    find_claim_conflicts(alignment, clause, conflicts);
  }
}

}  // namespace medsum
