// The step of the parse that turns direction words into findings with themes.
#pragma once

#include "evidence/statement_terms.h"

namespace medsum {

struct Surroundings {
  Part before;  // Leaving out adverbs, hedges and negations.
  Part after;
  bool is_predicate = false;
  bool is_noun_with_theme = false;
  bool negated = false;
};

// Adds the finding that the last term states. Returns whether the preposition that comes next
// introduces its theme, as in "a fall in mortality".
bool add_finding(StatementTerms& statement, const Surroundings& around);

// Completes the last clause: gives terms to findings as themes, and applies "not significant".
void settle_findings(StatementTerms& statement, bool speaks_of_significance);

}  // namespace medsum
