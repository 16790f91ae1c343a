// Numbers with their units and bounds.
#pragma once

#include <array>
#include <span>

#include "evidence/statement_terms.h"

namespace medsum {

// "more", "fewer", "older"
inline bool is_comparative(const Lexeme& lexeme) {
  return lexeme.part <= Part::Direction && lexeme.part != Part::Light &&
         !lexeme.has(trait::kVerb) &&
         (lexeme.detail == effect::kUp || lexeme.detail == effect::kDown);
}

// Reads the quantity that starts at lexemes[start], a Number, into `term`: "forty-two",
// "2.5 mg/kg", "65 years or older". Returns the index of the lexeme after it.
size_t read_quantity(std::span<const Lexeme> lexemes, size_t start, Term& term);

// Whether a premise that states the first quantity supports the second: 500 mg supports 0.5 g,
// "about 480 mg" and "more than 400 mg".
bool supports_quantity(const Term& premise, const Term& hypothesis);

// Two exact quantities that support each other share one of these.
std::array<Key, 2> quantity_keys(const Term& quantity);

}  // namespace medsum
