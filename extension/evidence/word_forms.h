// English spelling and inflection, as far as entailment needs them. Words are folded.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace medsum {

// "haemorrhage", "randomised" and "tumour" as an American would spell them. It also changes some
// words that need no change, which is harmless where all words pass through it.
std::string american_spelling(std::string_view word);

struct WordForm {
  std::string text;
  uint32_t traits = 0;  // Those of trait::kTense.
};

// The forms of a phrase in which one word may end in '*' (a noun) or '+' (a regular verb).
std::vector<WordForm> inflect(std::string_view pattern);

// The tense that a word's ending shows.
uint32_t tense_of(std::string_view word);

// trait::kClinical for a word that ends as drugs and procedures do; for diseases, also kBad.
uint32_t traits_of_ending(std::string_view word);

}  // namespace medsum
