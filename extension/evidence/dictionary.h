// The words and phrases that entailment knows: data/grammar_words.txt and data/clinical_words.txt.
#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <string>
#include <string_view>
#include <vector>

#include "evidence/lexeme.h"
#include "text/tokens.h"

namespace medsum {

class Dictionary {
 public:
  static const Dictionary& built_in();

  // A phrase, or the start of a longer one.
  struct Entry {
    std::vector<Lexeme> lexemes;  // What it is read as; empty if it is only a start.
    bool continues = false;
  };
  // A phrase is found by folding hash_pair() over its words' spellings, from 0, without hyphens.
  const Entry* find(Hash phrase) const;

  // Whether a spelling is the second word of some phrase.
  bool is_second_word(Hash spelling) const { return second_words_.contains(spelling); }

  // The hash of a word in American spelling.
  static Hash spelling(const Word& word);
  // Appends what a word that has no entry is read as, going by its form.
  void guess(const Word& word, std::vector<Lexeme>& lexemes) const;

 private:
  class Loader;
  Dictionary();
  Lexeme content_word(std::string_view word) const;

  tsl::robin_map<Hash, Entry> entries_;
  tsl::robin_set<Hash> second_words_;
  tsl::robin_map<Key, Lexeme> by_stem_;  // Passes what is known of a word on to its other forms.
  tsl::robin_map<Hash, std::array<Key, 2>> kinds_by_ending_;
};

}  // namespace medsum
