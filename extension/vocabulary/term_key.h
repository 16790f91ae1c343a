// The normal form in which terms and text are compared. The compiler and the matcher both read
// their input through this file, so a variation that it ignores is ignored on both sides.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "text/tokens.h"

namespace medsum {

// A word in the singular, in American spelling, with Greek letters spelled out. Its hash is a
// polynomial in its bytes, so that "il" followed by "6" can hash as "il6" does.
struct WordKey {
  Hash hash = 0;
  Hash scale = 0;       // The polynomial's base, to the power of the length; 0 until it is known.
  uint8_t initial = 0;  // The first byte, modulo 32.
  WordKind kind = WordKind::Letters;
  bool plural = false;
  bool function_word = false;  // "was", "in", "not": never a term by itself, unless in capitals.
  bool too_general = false;    // "disease", "drug": a term only with other words.
  bool binds_left = false;     // "TNF-alpha" is "TNFalpha".
  bool binds_right = false;    // "anti-inflammatory" is "antiinflammatory".
  bool starts_with_digit = false;
  bool ends_with_digit = false;

  bool is_content() const {
    return !function_word && (kind == WordKind::Letters || kind == WordKind::Mixed);
  }
};

// A word of a term or a sentence. Hyphens, apostrophes and the possessive s are left out.
struct TermWord {
  const WordKey* key = nullptr;
  std::string_view source;  // As written.
  uint32_t token = 0;       // Index among the tokens that were read.
  bool after_space = false;
};

// Turns tokens into TermWords, working out each distinct word's key once.
class TermReader {
 public:
  // The lexicon must not grow while this lives.
  explicit TermReader(const Lexicon& lexicon);

  // Replaces `words` with those of `tokens`, whose spans refer to `text`.
  void read(std::string_view text, std::span<const Token> tokens, std::vector<TermWord>& words);

  // Keys are numbered densely, for callers that remember something about each.
  size_t key_count() const { return keys_.size(); }
  size_t number_of(const WordKey& key) const { return &key - keys_.data(); }

 private:
  const Lexicon& lexicon_;
  std::vector<WordKey> keys_;  // By 2 * WordId; the odd ones are for plurals such as "ICUs".
};

// The key of a growing sequence of words.
class TermKey {
 public:
  TermKey() = default;
  explicit TermKey(const WordKey& first) : hash_(first.hash), last_(&first) {}

  // Whether a space would stand before `next` in the normal form.
  bool has_gap_before(const WordKey& next) const {
    return last_ != nullptr && !last_->binds_right && !next.binds_left &&
           (last_->ends_with_digit == next.starts_with_digit ||
            last_->kind == WordKind::Punctuation || next.kind == WordKind::Punctuation);
  }
  void add(const WordKey& word) {
    if (has_gap_before(word)) {
      hash_ = hash_ * kBase + ' ';
      ++gaps_;
    }
    hash_ = hash_ * word.scale + word.hash;
    last_ = &word;
  }
  Hash value() const { return hash_pair(hash_, 0); }
  uint32_t gaps() const { return gaps_; }

  static constexpr Hash kBase = 0xC2B2AE3D27D4EB4D;

 private:
  Hash hash_ = 0;
  uint32_t gaps_ = 0;
  const WordKey* last_ = nullptr;
};

// How a term is written, as far as its key does not say.
struct TermShape {
  explicit TermShape(std::span<const TermWord> words);

  uint32_t letters = 0;   // A character beyond ASCII counts as six, as it may stand for a name.
  uint32_t capitals = 0;  // Without a short form's plural s, as `letters` and `spelling` are.
  uint16_t spelling = 0;  // A hash of the letters and digits, with their case.
  bool has_inner_capital = false;  // "AIDS" and "mRNA", but not "X-Ray".
  bool has_digit = false;
  bool has_space = false;
  bool is_phrase = false;  // A space stands between letters.
};

// "WAS", but not "Was".
bool is_in_capitals(std::string_view word);

}  // namespace medsum
