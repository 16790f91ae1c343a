// Which term of the premise supports each term of the hypothesis.
#pragma once

#include <cstdint>
#include <vector>

#include "evidence/statement_terms.h"

namespace medsum {

enum class Match : uint8_t {
  None,
  Same,     // The same key; or, for a number, a quantity that supports it.
  Kind,     // The premise names a kind of it, or under "no" a thing that it is a kind of.
  Concept,  // Synonyms in the vocabulary.
  Acronym,  // One spells out the other.
};

// Reusable, so that comparing many pairs allocates nothing.
class Alignment {
 public:
  // Both statements must outlive the use of the result. Directions are left to findings.
  void align(const StatementTerms& premise, const StatementTerms& hypothesis);

  const StatementTerms& premise() const { return *premise_; }
  const StatementTerms& hypothesis() const { return *hypothesis_; }

  // These take an index into the hypothesis's terms.
  Match match(size_t term) const { return links_[term].match; }
  Index source(size_t term) const { return links_[term].source; }
  const Term* source_term(size_t term) const {
    return source(term) == kNone ? nullptr : &premise_->terms[source(term)];
  }
  // The premise's clause that has most of a hypothesis clause's terms.
  Index source_clause(size_t clause) const { return source_clauses_[clause]; }
  bool is_used(size_t premise_term) const { return used_[premise_term] != 0; }

 private:
  struct Link {
    Index source = kNone;
    Match match = Match::None;
  };

  void align_clause(size_t clause);
  Index closest_clause(const Clause& clause);
  Match relation(const Term& premise, const Term& hypothesis) const;
  int fit(size_t premise_term, size_t term, Index preferred_clause) const;
  void align_concepts();
  void align_acronyms();
  void link(Span terms, Span premise_terms, Match match);

  const StatementTerms* premise_ = nullptr;
  const StatementTerms* hypothesis_ = nullptr;
  std::vector<Link> links_;
  std::vector<uint8_t> used_;
  std::vector<Index> source_clauses_;
  std::vector<float> clause_overlaps_;
};

// How many of the premise's entities support nothing.
int unused_entities(const Alignment& alignment, Span terms);
inline int unused_entities(const Alignment& alignment) {
  return unused_entities(alignment, {0, static_cast<uint32_t>(alignment.premise().terms.size())});
}

// Whether what is said of a class holds for its members: "no patient had antibiotics".
inline bool holds_for_members(const Term& term) { return term.in_negation || term.negated; }

// A term's share in its sentence's meaning, before scaling.
float importance(const Term& term);

// Whether only a premise that has this term can entail a clinical sentence: an exact number, or a
// rare or clinical word.
bool is_indispensable(const Term& term);

}  // namespace medsum
