// Turns tokens into lexemes.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "evidence/dictionary.h"

namespace medsum {

using Lexemes = std::vector<Lexeme>;

// Looks each distinct word up once. The lexicon may grow between calls.
class LexemeReader {
 public:
  explicit LexemeReader(const Lexicon& lexicon) : lexicon_(lexicon) {}

  // Appends the lexemes of `tokens`, which lie in `text` and are numbered from `first_number`.
  // Citation marks and pointers to figures and tables are left out.
  void read(std::string_view text, std::span<const Token> tokens, uint32_t first_number,
            Lexemes& lexemes);

 private:
  struct alignas(64) Reading {
    Lexeme first;
    Hash spelling = 0;
    uint32_t pooled = 0;  // Where in pool_ its lexemes are, if it has several.
    uint16_t count = 0;   // 0 until the word has been looked up.
    bool opens_phrase = false;
    bool is_second_word = false;  // Of some phrase; or a hyphen, which may lead to one.
  };
  const Reading& reading(const Token& token) {
    const Reading& known = readings_[token.word];
    return known.count != 0 ? known : look_up(token);
  }
  const Reading& look_up(const Token& token);
  // The longest phrase of several words that `tokens` start with, and its number of tokens.
  std::pair<const Dictionary::Entry*, size_t> phrase(std::span<const Token> tokens);
  size_t reference_size(std::span<const Token> tokens) const;

  const Dictionary& dictionary_ = Dictionary::built_in();
  const Lexicon& lexicon_;
  std::vector<Reading> readings_;  // By word.
  std::vector<Lexeme> pool_;
};

}  // namespace medsum
