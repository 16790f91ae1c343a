#include "evidence/alignment.h"

#include <algorithm>

#include "base/strings.h"
#include "evidence/quantities.h"

namespace medsum {
namespace {

bool offers(const StatementTerms& premise, Key key) {
  return premise.offered[key % premise.offered.size()];
}

bool is_kind_of(const Term& narrow, const Term& broad) {
  return (narrow.broader[0] == broad.key || narrow.broader[1] == broad.key) &&
         !broad.has(trait::kOpposed);
}

bool shares_one(std::span<const uint32_t> first, std::span<const uint32_t> second) {
  return std::ranges::find_first_of(first, second) != first.end();
}

// The terms from `first` on that spell the acronym: each starts with one of its letters, and holds
// those up to the next one's. Empty if they do not.
Span spelled_out(const Term& acronym, std::span<const Term> terms, uint32_t first) {
  std::string_view letters(acronym.opening.data(), acronym.opening.size());
  letters = letters.substr(0, letters.find('\0'));
  if (terms[first].negated && letters.starts_with('n') && terms[first].initial != 'n') {
    letters.remove_prefix(1);  // "non-small cell"
  }
  if (letters.size() < 2 || terms[first].initial != letters[0]) return {};
  uint32_t last = first;
  size_t inner = 0;
  for (size_t at = 1; at < letters.size(); ++at) {
    const char letter = letters[at];
    const bool is_last = at + 1 == letters.size();
    if (last + 1 < terms.size() && terms[last + 1].initial == letter &&
        terms[last + 1].segment == terms[first].segment && !terms[last + 1].has(trait::kCapitals)) {
      ++last;
    } else if (is_lower(letter) && (terms[last].letters >> (letter - 'a') & 1) != 0 &&
               (!is_last || letters.size() > 2)) {
      ++inner;
    } else if (!is_last || letter != 's' || letters.size() == 2) {
      return {};
    }
  }
  return last > first && inner < last + 1 - first ? Span{first, last + 1} : Span{};
}

}  // namespace

float importance(const Term& term) {
  constexpr float kOfFiller = 0.2F;
  constexpr float kOfNumber = 2;
  if (term.implied) return 0;
  if (term.part == Part::Number) return kOfNumber;
  return term.part == Part::Light || term.part == Part::Direction ? kOfFiller : 1 + term.weight;
}

bool is_indispensable(const Term& term) {
  constexpr float kRare = 3.5F;  // In 3% of articles or fewer.
  if (term.part == Part::Number) return term.detail == 0;
  return term.is_entity() && !term.is_optional() &&
         (term.weight >= kRare || term.has(trait::kClinical));
}

int unused_entities(const Alignment& alignment, Span terms) {
  const std::vector<Term>& sources = alignment.premise().terms;
  int unused = 0;
  for (size_t index = terms.begin; index < terms.end; ++index) {
    unused += static_cast<int>(sources[index].is_entity() && !sources[index].implied &&
                               !alignment.is_used(index));
  }
  return unused;
}

void Alignment::align(const StatementTerms& premise, const StatementTerms& hypothesis) {
  premise_ = &premise;
  hypothesis_ = &hypothesis;
  links_.assign(hypothesis.terms.size(), {});
  used_.assign(premise.terms.size(), 0);
  source_clauses_.resize(hypothesis.clauses.size());

  for (size_t clause = 0; clause < hypothesis.clauses.size(); ++clause) align_clause(clause);
  if (!premise.mentions.empty()) align_concepts();
  if (!premise.from_article || !hypothesis.from_article) align_acronyms();
}

Index Alignment::closest_clause(const Clause& clause) {
  if (premise_->clauses.size() < 2) return 0;
  clause_overlaps_.assign(premise_->clauses.size(), 0);
  for (const Term& term : hypothesis_->terms_of(clause)) {
    if (!offers(*premise_, term.key)) continue;
    Index counted = kNone;
    for (size_t index = 0; index < premise_->keys.size(); ++index) {
      if (premise_->keys[index] != term.key) continue;
      const Term& source = premise_->terms[index];
      if (source.clause == counted) continue;
      if (term.part == Part::Direction && source.detail != term.detail) continue;
      counted = source.clause;
      // A number can be told from its rivals only after its clause has been chosen by words.
      const bool decides =
          term.is_entity() && ((source.traits ^ term.traits) & trait::kOpposed) == 0;
      clause_overlaps_[counted] += decides ? (term.theme_of != kNone ? 1.25F : 1) : 0.1F;
    }
  }
  return static_cast<Index>(std::ranges::max_element(clause_overlaps_) - clause_overlaps_.begin());
}

Match Alignment::relation(const Term& premise, const Term& hypothesis) const {
  if (premise.part == Part::Number || hypothesis.part == Part::Number) {
    const bool both = premise.part == hypothesis.part;
    return both && supports_quantity(premise, hypothesis) ? Match::Same : Match::None;
  }
  if (premise.key == hypothesis.key) return Match::Same;
  const bool downward = holds_for_members(hypothesis) && holds_for_members(premise);
  const bool follows = downward && premise.theme_of == kNone ? is_kind_of(hypothesis, premise)
                                                             : is_kind_of(premise, hypothesis);
  return follows ? Match::Kind : Match::None;
}

// Chooses among several occurrences of a word.
int Alignment::fit(size_t premise_term, size_t term, Index preferred_clause) const {
  const Term& source = premise_->terms[premise_term];
  const Term& target = hypothesis_->terms[term];
  const auto& keys = hypothesis_->keys;
  const bool same_before = term > 0 && premise_term > 0 && target.joined == source.joined &&
                           keys[term - 1] == premise_->keys[premise_term - 1];
  const bool same_after = term + 1 < keys.size() && premise_term + 1 < premise_->keys.size() &&
                          keys[term + 1] == premise_->keys[premise_term + 1];
  const std::array<std::pair<bool, int>, 10> merits = {{
      {source.clause == preferred_clause, 64},
      {((source.traits ^ target.traits) & trait::kOpposed) == 0, 32},
      {source.negated == target.negated, 32},
      {source.key == target.key, 16},
      {!is_used(premise_term), 6},
      {term > 0 && this->source(term - 1) != kNone &&
           premise_->terms[this->source(term - 1)].segment == source.segment &&
           hypothesis_->terms[term - 1].segment == target.segment,
       4},
      {same_before, 5},
      {same_after, 5},
      {source.baseline == target.baseline, 3},
      {source.marker == target.marker, 1},
  }};
  int sum = 1;
  for (const auto& [holds, points] : merits) sum += holds ? points : 0;
  return sum;
}

void Alignment::align_clause(size_t clause) {
  const Span range = hypothesis_->clauses[clause].terms;
  source_clauses_[clause] = closest_clause(hypothesis_->clauses[clause]);
  for (uint32_t index = range.begin; index < range.end; ++index) {
    const Term& term = hypothesis_->terms[index];
    const bool by_key_only = term.part != Part::Number && term.broader[0] == 0;
    if (term.part == Part::Direction) continue;
    if (by_key_only && !offers(*premise_, term.key)) continue;
    int best = 0;
    for (size_t source = 0; source < premise_->terms.size(); ++source) {
      const Match match = relation(premise_->terms[source], term);
      const int merit = match == Match::None ? 0 : fit(source, index, source_clauses_[clause]);
      if (merit <= best) continue;
      best = merit;
      links_[index] = {static_cast<Index>(source), match};
    }
    if (best > 0) used_[links_[index].source] = 1;
  }
}

// The unmatched ones of `terms` are supported by the head of `premise_terms`.
void Alignment::link(Span terms, Span premise_terms, Match match) {
  for (uint32_t index = terms.begin; index < terms.end; ++index) {
    if (links_[index].match != Match::None) continue;
    links_[index] = {static_cast<Index>(premise_terms.end - 1), match};
  }
  std::fill(used_.begin() + premise_terms.begin, used_.begin() + premise_terms.end, 1);
}

void Alignment::align_concepts() {
  for (const ConceptMention& mention : hypothesis_->mentions) {
    const auto links = std::span(links_).subspan(mention.terms.begin, mention.terms.size());
    if (std::ranges::find(links, Match::None, &Link::match) == links.end()) continue;
    const auto senses = hypothesis_->concepts_in(mention.senses);
    for (const ConceptMention& source : premise_->mentions) {
      const auto source_senses = premise_->concepts_in(source.senses);
      const Term& head = premise_->terms[source.terms.end - 1];
      const bool downward = holds_for_members(head) && head.theme_of == kNone &&
                            holds_for_members(hypothesis_->terms[mention.terms.end - 1]);
      if (shares_one(senses, source_senses)) {
        link(mention.terms, source.terms, Match::Concept);
      } else if (downward ? shares_one(source_senses, hypothesis_->concepts_in(mention.ancestors))
                          : shares_one(senses, premise_->concepts_in(source.ancestors))) {
        link(mention.terms, source.terms, Match::Kind);
      }
    }
  }
}

void Alignment::align_acronyms() {
  const std::vector<Term>& sources = premise_->terms;
  const std::vector<Term>& terms = hypothesis_->terms;
  for (uint32_t index = 0; index < terms.size(); ++index) {
    if (!terms[index].has(trait::kCapitals)) continue;
    for (uint32_t first = 0; first < sources.size() && match(index) == Match::None; ++first) {
      const Span words = spelled_out(terms[index], sources, first);
      if (!words.empty()) link({index, index + 1}, words, Match::Acronym);
    }
  }
  for (uint32_t source = 0; source < sources.size(); ++source) {
    if (!sources[source].has(trait::kCapitals)) continue;
    for (uint32_t first = 0; first < terms.size(); ++first) {
      const Span words = spelled_out(sources[source], terms, first);
      if (!words.empty()) link(words, {source, source + 1}, Match::Acronym);
    }
  }
}

}  // namespace medsum
