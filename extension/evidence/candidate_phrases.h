// The phrases that an extractor chooses from, and KEA's two features.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "evidence/keyphrases.h"

namespace medsum {

struct CandidatePhrase {
  Hash key = 0;  // phrase_key()
  uint32_t occurrences = 0;
  uint32_t words = 0;
  double frequency = 0;  // Occurrences per word of the document.
  double distance = 0;   // The share of the document that comes before it.
};

// The title counts as the document's opening. Hyphenated compounds are one word.
class CandidatePhrases {
 public:
  CandidatePhrases(const Document& document, const KeyphraseSettings& settings);

  // In order of first occurrence. Some occur less often than the settings ask.
  const std::vector<CandidatePhrase>& all() const { return candidates_; }
  // The commonest spelling of each of the given candidates.
  std::vector<std::string> spellings(std::span<const uint32_t> chosen) const;

 private:
  enum class Role : uint8_t {
    Break,    // Punctuation, or the end of a sentence.
    Inner,    // A stop word or a number.
    NotNoun,  // A verb or an adverb.
    Content,
  };
  struct Compound {
    std::span<const Token> tokens;
    Role role = Role::Break;
    bool in_title = false;
  };
  struct Occurrence {
    uint32_t candidate;
    uint32_t first_compound;
    uint32_t words;
  };
  class Counter;

  std::vector<Role> word_roles() const;
  void add_compounds(std::span<const Token> tokens, std::span<const Role> roles, bool in_title);
  void count_ngrams(Counter& counter, const KeyphraseSettings& settings) const;
  void count_noun_phrases(Counter& counter, uint32_t max_words) const;
  Hash extend(Hash key, const Compound& compound) const;
  std::string spelling(const Occurrence& occurrence) const;

  const Document& document_;
  std::vector<Compound> compounds_;
  std::vector<CandidatePhrase> candidates_;
  std::vector<Occurrence> occurrences_;
};

}  // namespace medsum
