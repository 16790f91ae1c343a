// Text is tokenised and stemmed once, into dense ids in flat arrays that every later step shares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "text/span.h"

namespace medsum {

using WordId = uint32_t;
using StemId = uint32_t;

enum class WordKind : uint8_t {
  Letters,      // "aspirin"
  Mixed,        // "p53"
  Number,       // "12", "0.05", "1,200"
  Punctuation,  // Any other single character. Hyphens split words: "IL-6" is three tokens.
};

// A distinct folded spelling.
struct Word {
  std::string text;
  Hash hash = 0;  // hash_bytes(text)
  StemId stem = 0;
  WordKind kind = WordKind::Letters;
  bool is_stop = false;  // In PubMed's stop list.

  bool is_content() const { return !is_stop && kind != WordKind::Punctuation; }
};

struct Stem {
  std::string text;  // Porter's stem; numbers and punctuation stand for themselves.
  Hash hash = 0;     // hash_bytes(text)
};

struct Token {
  Span span;  // Its bytes in the source text.
  WordId word = 0;
  StemId stem = 0;
};

// Gives ids to words and stems in order of first appearance.
class Lexicon {
 public:
  Lexicon() { reserve(0); }

  // Appends the tokens of `range` within `text`.
  void tokenize(std::string_view text, Span range, std::vector<Token>& tokens);
  std::vector<Token> tokenize(std::string_view text);

  // The id of a word that is already folded, if it has been seen.
  std::optional<WordId> find(std::string_view folded) const;
  WordId add(std::string_view folded, WordKind kind);

  // Makes room for the words of a text of that size.
  void reserve(size_t text_bytes);
  // Forgets all words but keeps the memory: cheaper than a new Lexicon for each short text.
  void clear();

  const Word& word(const Token& token) const { return words_[token.word]; }
  const Stem& stem(const Token& token) const { return stems_[token.stem]; }
  const std::vector<Word>& words() const { return words_; }
  const std::vector<Stem>& stems() const { return stems_; }

 private:
  // A text of up to twelve bytes is its own key, so most look-ups read nothing but their slot.
  struct Key {
    static constexpr uint32_t kHashed = ~uint32_t{0};  // No UTF-8 has these bytes.
    uint64_t head = 0;                                 // The first eight bytes, or the text's hash.
    uint32_t tail = 0;                                 // The next four, or kHashed.
  };
  // An open-addressing hash table from text to its index in words_ or stems_.
  struct Table {
    struct Slot {
      uint64_t head = 0;
      uint32_t tail = 0;
      uint32_t id_plus_one = 0;  // 0 in an empty slot.
    };
    // The slot that holds the key, or the empty one where it belongs.
    template <class Entry>
    size_t locate(Key key, std::string_view text, const std::vector<Entry>& entries) const;
    size_t home(Key key) const;
    void reserve(size_t entries);

    std::vector<Slot> slots;
  };

  static Key key_of(std::string_view folded);
  WordId intern(Key key, std::string_view folded, WordKind kind);
  void add_word(Table::Slot& slot, Key key, std::string_view folded, WordKind kind);
  void stem_new_words();

  size_t stemmed_words_ = 0;
  Table word_table_;
  Table stem_table_;
  std::vector<Word> words_;
  std::vector<Stem> stems_;
};

}  // namespace medsum
