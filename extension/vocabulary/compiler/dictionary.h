// Turns terms into the entries of the term dictionary.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "vocabulary/compiler/concepts.h"
#include "vocabulary/term_entry.h"
#include "vocabulary/term_key.h"
#include "vocabulary/vocabulary.h"

namespace medsum {

// An entry, with the half of its key that picks the bucket.
struct KeyedEntry {
  uint32_t high = 0;
  TermEntry entry;

  Hash key() const { return Hash{high} << 32 | entry.check; }
};

// A term with its tokens.
struct TokenizedTerm {
  const TermString* term = nullptr;
  std::span<const Token> tokens;
  bool is_name = false;  // It is the concept's preferred name.
};

// Makes the entries of the concepts whose terms share one lexicon.
class EntryMaker {
 public:
  explicit EntryMaker(const Lexicon& lexicon) : reader_(lexicon) {}

  void add_concept(ConceptId id, std::span<const TokenizedTerm> terms);
  std::vector<KeyedEntry> finish() &&;

 private:
  using Words = std::span<const TermWord>;
  // One way to write the concept in hand.
  struct Variant {
    KeyedEntry keyed;
    Hash letters = 0;  // For a single short word: a hash of it in lower case.
    bool is_abbreviation = false;
  };

  void add_term(const TokenizedTerm& term);
  void add_inversions(Words words, const TermString& term, uint8_t rank);
  void add_variant(Words words, const TermString& term, uint8_t rank, uint8_t flags = 0);
  Hash add_prefixes(Words words);
  void drop_caseless_abbreviations();

  TermReader reader_;
  std::vector<KeyedEntry> entries_;
  std::vector<TermWord> words_;
  std::vector<TermWord> reordered_;
  std::vector<Variant> variants_;
  std::vector<Hash> initials_;  // Of the concept's phrases, hashed as Variant::letters is.
};

// Writes the section TermBuckets, and returns the number of distinct terms.
size_t write_dictionary(std::vector<std::vector<KeyedEntry>> batches, PageWriter& writer);

}  // namespace medsum
