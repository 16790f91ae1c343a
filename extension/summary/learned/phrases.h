// A document as the summarizer counts it: stemmed words and pairs of neighbouring words, without
// punctuation, citation marks or pointers to figures.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/hash.h"
#include "document/document.h"
#include "summary/asides.h"

namespace medsum::learned {

using PhraseId = uint32_t;   // A word's id is its StemId.
using PhraseKey = uint32_t;  // Names a phrase in the trained table. Numbers of a shape share one.

constexpr PhraseKey key_of(Hash hash) { return static_cast<PhraseKey>(hash >> 32); }

enum class PhraseKind : uint8_t { Word, Pair, Opening };

struct Phrase {
  Hash hash = 0;  // The same in every document.
  PhraseKey key = 0;
  PhraseId first = 0;  // A pair's words. Otherwise both are the one word.
  PhraseId second = 0;
  uint32_t count = 0;
  uint32_t abbreviated_count = 0;  // Uses of the short forms that stand for it.
  PhraseKind kind = PhraseKind::Word;
  uint8_t content_words = 0;
  uint8_t numbers = 0;
  bool in_title = false;
  bool in_heading = false;
  bool is_short_form = false;
};

// One word in a sentence.
struct Term {
  PhraseId word = 0;
  PhraseId pair = 0;   // With the word before; an Opening for the first.
  uint32_t token = 0;  // Index into the document's tokens.
  bool bracketed = false;
  bool after_punctuation = false;
};

class Phrases {
 public:
  explicit Phrases(const Document& document);

  const Document& document() const { return document_; }
  // Indexed by PhraseId. Those with a count of 0 are not in the text.
  std::span<const Phrase> all() const { return phrases_; }
  const Phrase& operator[](PhraseId id) const { return phrases_[id]; }

  std::span<const Term> terms(uint32_t sentence) const {
    return std::span(terms_).subspan(first_term_[sentence],
                                     first_term_[sentence + 1] - first_term_[sentence]);
  }
  const Word& word(const Term& term) const {
    return document_.lexicon().word(document_.tokens()[term.token]);
  }
  std::span<const Aside> asides(uint32_t sentence) const { return asides_[sentence]; }
  uint32_t count_asides(uint32_t sentence, AsideKind kind) const;
  // The words of the headings above a sentence.
  std::span<const PhraseKey> heading_keys(uint32_t sentence) const {
    return heading_keys_[document_.sentence(sentence).section];
  }
  // What spelling an abbreviation out adds to a summary.
  std::span<const PhraseId> long_form(uint32_t abbreviation) const {
    return long_forms_[abbreviation];
  }

 private:
  class PairIndex;
  void add_words();
  void add_sentence(uint32_t sentence, PairIndex& pairs);
  void mark_title_and_headings();
  void link_abbreviations(PairIndex& pairs);

  const Document& document_;
  std::vector<Phrase> phrases_;
  std::vector<Term> terms_;
  std::vector<uint32_t> first_term_;  // One per sentence, and the end.
  std::vector<std::vector<Aside>> asides_;
  std::vector<std::vector<PhraseKey>> heading_keys_;  // By section.
  std::vector<std::vector<PhraseId>> long_forms_;
};

struct PhraseList {
  std::vector<PhraseId> words;
  std::vector<PhraseId> pairs;
};

// The phrases of these sentences and of all long forms that they would spell out, each once.
PhraseList phrases_of(const Phrases& phrases, std::span<const uint32_t> sentences);

// The hash of each word and pair of `tokens`, comparable with Phrase::hash.
std::vector<Hash> phrase_hashes(std::span<const Token> tokens, const Lexicon& lexicon);

}  // namespace medsum::learned
