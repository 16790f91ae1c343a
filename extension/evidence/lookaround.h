// What the parser can tell about a place in a sentence from the lexemes around it.
#pragma once

#include <span>

#include "evidence/lexeme.h"

namespace medsum {

constexpr bool is_preposition(Part part) {
  return part >= Part::Preposition && part <= Part::Baseline;
}
constexpr bool is_separator(Part part) { return part >= Part::And && part <= Part::Close; }
constexpr bool is_term(Part part) { return part <= Part::Significant; }

// Beyond either end, a sentence is all full stops.
class Lookaround {
 protected:
  explicit Lookaround(std::span<const Lexeme> lexemes) : lexemes_(lexemes) {}

  Part part_at(size_t index) const {
    return index < lexemes_.size() ? lexemes_[index].part : Part::Stop;
  }
  // Adverbs, hedges and negations do not change what a verb stands next to.
  static bool is_transparent(Part part) {
    return part == Part::Ignored || part == Part::Significant || part == Part::Hedge ||
           part == Part::Not || part == Part::Un;
  }
  Part part_before(size_t index) const {
    while (index > 0 && is_transparent(lexemes_[index - 1].part)) --index;
    return index > 0 ? lexemes_[index - 1].part : Part::Stop;
  }
  size_t index_after(size_t index) const {
    while (part_at(++index) == Part::Ignored || part_at(index) == Part::Significant) {
    }
    return index;
  }

  // "a fall in pain", but not "did not fall in women".
  bool is_noun_with_theme(size_t index) const;
  // Whether it is a finite verb, as far as its neighbours tell.
  bool is_predicate(size_t index) const;
  bool is_verb_ahead(size_t index) const;
  // Whether the words up to the next separator have a verb, or open with "no".
  bool clause_follows(size_t index) const;
  // Whether short items follow up to an "and", as in "age, sex and weight".
  bool continues_list(size_t index) const;

  std::span<const Lexeme> lexemes_;
};

}  // namespace medsum
