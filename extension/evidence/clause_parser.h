#pragma once

#include "evidence/lexeme_reader.h"
#include "evidence/statement_terms.h"

namespace medsum {

// Fills in a statement's terms, clauses and findings. It is a shallow parse in one pass: it
// follows who is compared with whom, and how far negations and hedges reach.
void parse_clauses(const Lexemes& lexemes, StatementTerms& statement);

}  // namespace medsum
