#include "evidence/lookaround.h"

namespace medsum {

bool Lookaround::is_noun_with_theme(size_t index) const {
  const size_t next = index_after(index);
  return lexemes_[index].has(trait::kNoun) && part_at(next) == Part::Preposition &&
         lexemes_[next].has(trait::kNoun) && part_before(index) != Part::Auxiliary &&
         part_at(index - 1) != Part::Hedge;
}

bool Lookaround::is_predicate(size_t index) const {
  const Lexeme& lexeme = lexemes_[index];
  if (lexeme.part == Part::Be || lexeme.part == Part::Auxiliary) return true;
  if (!lexeme.has(trait::kVerb | trait::kPast) || lexeme.has(trait::kGerund) ||
      lexeme.part > Part::Direction) {
    return false;
  }
  const Part before = part_before(index);
  const Part after = part_at(index_after(index));
  if (index == 0 || before == Part::Stop || before == Part::Determiner || before == Part::No ||
      before == Part::Hyphen || before == Part::Without || before == Part::Direction ||
      is_preposition(before) || after == Part::Of || after == Part::Hyphen) {
    return false;
  }
  if (lexeme.part == Part::Direction) return !is_noun_with_theme(index);
  // "patients treated with aspirin" has no verb yet, and "the control group" is no verb.
  if (lexeme.has(trait::kPast)) return lexeme.has(trait::kIntransitive) || !is_preposition(after);
  return is_term(before) && after != Part::Light && after != Part::Be && !is_separator(after);
}

bool Lookaround::is_verb_ahead(size_t index) const {
  while (is_transparent(part_at(index))) ++index;
  return index < lexemes_.size() &&
         (is_predicate(index) || lexemes_[index].has(trait::kPast | trait::kVerb));
}

bool Lookaround::clause_follows(size_t index) const {
  if (part_at(index) == Part::No) return true;
  for (int depth = 0; index < lexemes_.size(); ++index) {
    const Part part = lexemes_[index].part;
    depth += static_cast<int>(part == Part::Open) - static_cast<int>(part == Part::Close);
    if (depth > 0 || part == Part::Close) continue;
    if (is_separator(part)) return false;
    if (is_predicate(index) || (part == Part::Hedge && lexemes_[index].has(trait::kVerb)))
      return true;
  }
  return false;
}

bool Lookaround::continues_list(size_t index) const {
  constexpr size_t kLongestItem = 4;
  for (size_t size = 0; size <= kLongestItem; ++index, ++size) {
    const Part part = part_at(index);
    if (part == Part::And) return true;
    if (part == Part::Comma) {
      size = 0;
    } else if ((part > Part::Unit && part != Part::Hyphen) || is_predicate(index)) {
      return false;
    }
  }
  return false;
}

}  // namespace medsum
