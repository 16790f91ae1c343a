// Looks a run of words up in the term dictionary, and decides which senses fit how it is written.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vocabulary/mentions.h"
#include "vocabulary/term_entry.h"
#include "vocabulary/term_key.h"

namespace medsum {

class TermLookup {
 public:
  TermLookup(const Vocabulary& vocabulary, const TermReader& reader)
      : vocabulary_(vocabulary), reader_(reader), single_words_(reader.key_count()) {}

  // Makes longest() faster on these words. Look-ups spend most of their time waiting for memory.
  void prefetch(std::span<const TermWord> words);

  struct Match {
    uint32_t length = 0;    // In words; 0 if no term starts here.
    uint32_t examined = 0;  // How many words had a say.
  };
  // Finds the longest term at the start of `words`, which run to the end of their sentence, and
  // puts its senses in senses().
  Match longest(std::span<const TermWord> words);
  std::span<const ConceptId> senses() const { return senses_; }

  // Case says nothing in a sentence that is all in capitals.
  void set_in_capitals(bool in_capitals) { in_capitals_ = in_capitals; }

 private:
  using Entries = std::span<const TermEntry>;
  Entries entries_of_single(const WordKey& word);
  bool select_senses(Entries entries, std::span<const TermWord> words, uint32_t length);

  const Vocabulary& vocabulary_;
  const TermReader& reader_;
  std::vector<std::optional<Entries>> single_words_;  // By TermReader::number_of().
  std::vector<std::pair<uint32_t, Entries>> candidates_;
  std::vector<Hash> wanted_keys_;
  std::vector<ConceptId> senses_;
  bool in_capitals_ = false;
};

}  // namespace medsum
