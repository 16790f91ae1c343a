// The inside of a Statement: terms, grouped into clauses, and the findings that they report.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "evidence/lexeme.h"
#include "text/span.h"

namespace medsum {

// Longer sentences are compared only as wholes, which bounds the cost of a pair.
inline constexpr size_t kMaxStatementTokens = 600;

using Index = int16_t;  // Of a term, clause or finding.
inline constexpr Index kNone = -1;

struct Term : Lexeme {
  Index clause = 0;
  Index segment = 0;       // Counts the stretches between commas, conjunctions and comparisons.
  Index theme_of = kNone;  // The finding that says how this term changes.
  Index finding = kNone;   // The finding that this Direction states.
  Key marker = 0;          // The preposition that governs it, if any.
  Key link = 0;            // The words between it and the term before, without articles.
  Key unit = 0;            // A Number's; its `detail` is its bound.
  double unit_size = 1;

  bool after_predicate = false;
  bool agent = false;        // It follows "by".
  bool baseline = false;     // It is what something is compared with.
  bool listed = false;       // Only "and", "or" or a comma parts it from the term before.
  bool joined = false;       // Nothing parts it from the term before.
  bool negated = false;      // "without diabetes"
  bool excepted = false;     // "but not placebo"
  bool in_negation = false;  // It follows its clause's negation.
  bool in_hedge = false;
  bool aside = false;     // "adjusted for age"
  bool in_range = false;  // An end of "5-10".
  bool passive = false;   // A participle before "by".
  bool implied = false;   // A subject repeated from the clause before.
  bool narrows = false;   // The "serious" of "no serious events", which weakens the claim.

  // It says what the sentence is about.
  bool is_entity() const { return part == Part::Content; }
  // A hypothesis may add it and still follow.
  bool is_optional() const { return narrows && theme_of == kNone; }
  // A subject or an object, and not part of a circumstance.
  bool is_core() const { return marker == 0 || agent; }
};

struct Finding {
  Index term = 0;
  Index clause = 0;
  Effect stated = 0;   // With its negation applied.
  Effect implied = 0;  // As a premise: "not significantly lower" also means "no difference".
  bool negated = false;
  bool forward = true;  // Its theme follows it.
  bool causal = false;
  bool attributive = false;  // It qualifies the subject: "low vitamin D increases risk".
};

struct Clause {
  Span terms;
  uint8_t hedges = 0;
  bool negated = false;  // By a negation that no finding took.
  bool associative = false;
  bool has_finding = false;
  bool significant = false;  // It says so.
  bool has_small_p = false;
};

// A vocabulary's term in the sentence.
struct ConceptMention {
  Span terms;
  Span senses;     // In StatementTerms::concepts.
  Span ancestors;  // Likewise.
};

struct StatementTerms {
  std::vector<Term> terms;
  std::vector<Key> keys;     // Of the terms, for fast scans.
  std::bitset<512> offered;  // A Bloom filter of the terms' keys and kinds.
  std::vector<Clause> clauses;
  std::vector<Finding> findings;
  std::vector<ConceptMention> mentions;
  std::vector<uint32_t> concepts;
  uint64_t wording = 0;       // Equal for sentences with the same words.
  bool clinical = false;      // It has a clinical word, or comes from an article.
  bool from_article = false;  // Its abbreviations have been spelled out.

  std::span<const Term> terms_of(const Clause& clause) const {
    return std::span(terms).subspan(clause.terms.begin, clause.terms.size());
  }
  std::span<const uint32_t> concepts_in(Span range) const {
    return std::span(concepts).subspan(range.begin, range.size());
  }
};

}  // namespace medsum
