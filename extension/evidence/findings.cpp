#include "evidence/findings.h"

#include <algorithm>

namespace medsum {
namespace {

// "led to a marked fall": the link before a direction adds only its cause and its negation.
void absorb_link(StatementTerms& statement, Finding& finding) {
  if (statement.findings.empty()) return;
  const Finding link = statement.findings.back();
  Term& word = statement.terms[link.term];
  const auto between =
      std::span(statement.terms).subspan(link.term + 1, finding.term - link.term - 1);
  if (link.clause != finding.clause) return;
  if (between.empty() && statement.terms.back().has(trait::kLink) && !word.has(trait::kVerb)) {
    // "inversely associated": here the direction comes first.
    statement.terms.back().detail = word.detail;
    finding.attributive = false;
  } else if (!word.has(trait::kLink) || word.has(trait::kBackward) || !link.forward ||
             std::ranges::count_if(between, &Term::is_entity) > 1 ||
             (!statement.terms.back().joined && std::ranges::any_of(between, &Term::is_entity))) {
    return;
  }
  finding.causal = link.causal;
  finding.negated = finding.negated != link.negated;
  word.part = Part::Light;
  word.finding = kNone;
  statement.findings.pop_back();
}

// Where the terms that follow a finding stop being its theme.
Index end_of_theme(const StatementTerms& statement, size_t index, const Clause& clause) {
  const bool is_last = index + 1 == statement.findings.size();
  if (is_last) return static_cast<Index>(clause.terms.end);
  const Finding& next = statement.findings[index + 1];
  Index end = next.term;
  if (next.forward) return end;
  // A finding whose theme precedes it takes its own segment, if it has one.
  const Index own = statement.terms[statement.findings[index].term].segment;
  while (statement.terms[end - 1].segment == statement.terms[next.term].segment &&
         statement.terms[end - 1].segment != own) {
    --end;
  }
  return end;
}

void assign_themes(StatementTerms& statement, size_t first_finding, const Clause& clause) {
  auto begin = static_cast<Index>(clause.terms.begin);
  for (size_t index = first_finding; index < statement.findings.size(); ++index) {
    const Finding& finding = statement.findings[index];
    const Index end = end_of_theme(statement, index, clause);
    const Term& word = statement.terms[finding.term];
    const Index from = finding.forward ? static_cast<Index>(finding.term + 1) : begin;
    const Index to = finding.forward ? end : finding.term;
    for (Index at = from; at < to && !word.has(trait::kRanks); ++at) {
      Term& term = statement.terms[at];
      // "Despite a fall in load, the drug…"
      if (finding.attributive && word.marker != 0 && term.segment != word.segment) break;
      if (term.marker == 0 && term.part <= Part::Light) term.theme_of = static_cast<Index>(index);
    }
    begin = finding.forward ? end : static_cast<Index>(finding.term + 1);
  }
}

// In "the dose was reduced", a light word is all the theme that there is.
void name_themes(StatementTerms& statement, size_t first_finding, const Clause& clause) {
  const auto terms = std::span(statement.terms).subspan(clause.terms.begin, clause.terms.size());
  for (size_t finding = first_finding; finding < statement.findings.size(); ++finding) {
    Term* name = nullptr;
    bool is_named = false;
    for (Term& term : terms) {
      if (term.theme_of != static_cast<Index>(finding)) continue;
      is_named |= term.is_entity();
      if (name == nullptr && term.detail != 0) name = &term;
    }
    if (!is_named && name != nullptr) name->part = Part::Content;
  }
}

// In "than the treatment group", a light word is all the name that the baseline has.
void name_baseline(StatementTerms& statement, const Clause& clause) {
  const auto terms = std::span(statement.terms).subspan(clause.terms.begin, clause.terms.size());
  if (std::ranges::any_of(terms,
                          [](const Term& term) { return term.baseline && term.is_entity(); }))
    return;
  const auto name = std::ranges::find_if(terms, [](const Term& term) {
    return term.baseline && term.part == Part::Light && term.has(trait::kClinical);
  });
  if (name != terms.end()) name->part = Part::Content;
}

// In "no serious events", dropping "serious" claims more.
void mark_narrowing(StatementTerms& statement, const Clause& clause) {
  for (uint32_t at = clause.terms.begin; at + 1 < clause.terms.end; ++at) {
    Term& term = statement.terms[at];
    const Term& next = statement.terms[at + 1];
    term.narrows = term.is_entity() && term.in_negation && term.marker == 0 && next.joined &&
                   next.is_entity() && !next.has(trait::kVerb) &&
                   !term.has(trait::kVerb | trait::kPast) &&
                   term.after_predicate == next.after_predicate;
  }
}

}  // namespace

bool add_finding(StatementTerms& statement, const Surroundings& around) {
  Term& word = statement.terms.back();
  Clause& clause = statement.clauses.back();
  const bool object_follows = around.after <= Part::Unit || around.after == Part::Determiner ||
                              around.after == Part::Of || around.after == Part::Bound ||
                              word.has(trait::kInfinitive);
  const bool passive = word.has(trait::kPast) && around.after == Part::By;
  const bool claims_next =
      around.is_noun_with_theme || (around.after == Part::Preposition && word.has(trait::kLink));

  Finding finding{.term = static_cast<Index>(statement.terms.size() - 1),
                  .clause = word.clause,
                  .negated = around.negated};
  finding.forward = (object_follows || claims_next) && !word.has(trait::kBackward) &&
                    !(around.before == Part::Be && word.has(trait::kPast) &&
                      !word.has(trait::kLink) && around.after == Part::Number);
  finding.causal = word.has(trait::kVerb) && !word.has(trait::kSymmetric | trait::kAssociative) &&
                   (passive ||
                    (around.is_predicate && object_follows && around.before != Part::Be &&
                     around.before != Part::Auxiliary) ||
                    (around.negated && object_follows) || word.has(trait::kLink));
  finding.attributive = !word.after_predicate && finding.forward && !word.has(trait::kLink);
  absorb_link(statement, finding);
  finding.stated = finding.negated ? effect::kAny & ~word.detail : word.detail;
  finding.implied = finding.stated;

  clause.associative |= word.has(trait::kAssociative);
  clause.has_finding = true;
  word.finding = static_cast<Index>(statement.findings.size());
  statement.findings.push_back(finding);
  return claims_next;
}

void settle_findings(StatementTerms& statement, bool speaks_of_significance) {
  Clause& clause = statement.clauses.back();
  size_t first = statement.findings.size();
  while (first > 0 &&
         statement.findings[first - 1].term >= static_cast<Index>(clause.terms.begin)) {
    --first;
  }
  assign_themes(statement, first, clause);
  name_themes(statement, first, clause);
  mark_narrowing(statement, clause);
  name_baseline(statement, clause);
  if (!speaks_of_significance || clause.significant) return;

  for (Finding& finding : std::span(statement.findings).subspan(first)) {
    if (finding.negated) finding.implied = effect::kSame;
  }
  // "The difference was not significant" is about its own finding or, if it names nothing, about
  // the one before.
  const bool names_nothing = std::ranges::none_of(statement.terms_of(clause), [](const Term& term) {
    return term.is_entity() && !term.implied && term.opening[1] != 0;
  });
  const size_t from = names_nothing && first > 0 ? first - 1 : first;
  if (!clause.negated && from == first) return;
  for (Finding& finding : std::span(statement.findings).subspan(from)) {
    finding.stated = effect::kAny & ~statement.terms[finding.term].detail;
    finding.implied = effect::kSame;
    finding.negated = true;
    clause.negated = false;
  }
}

}  // namespace medsum
