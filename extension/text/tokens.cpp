#include "text/tokens.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/interrupt.h"
#include "base/strings.h"
#include "text/stems.h"
#include "text/unicode.h"

namespace medsum {
namespace {

// ASCII letters and digits in lower case; 0 for every other byte.
constexpr auto kFoldedWordBytes = [] {
  std::array<char, 256> folded{};
  for (char c = '0'; c <= 'z'; ++c) folded[c] = is_alphanumeric(c) ? to_lower(c) : '\0';
  return folded;
}();

// Finds tokens one by one, and folds them.
class Scanner {
 public:
  Scanner(std::string_view text, Span range)
      : text_(text.substr(0, range.end)), offset_(range.begin) {}

  bool next() {
    while (offset_ < text_.size() && text_[offset_] == ' ') ++offset_;
    begin_ = offset_;
    return offset_ < text_.size() && (scan_plain_word() || scan_any());
  }

  Span span() const { return {static_cast<uint32_t>(begin_), static_cast<uint32_t>(offset_)}; }
  std::string_view folded() const { return folded_; }
  WordKind kind() const { return kind_; }

 private:
  // The common case: a short ASCII word that starts with a letter.
  bool scan_plain_word() {
    if (!is_letter(text_[offset_])) return false;
    const char* const word = text_.data() + offset_;
    const size_t limit = std::min(text_.size() - offset_, short_word_.size());
    size_t size = 0;
    char all_bits = ~0;
    for (; size < limit; ++size) {
      const char c = kFoldedWordBytes[static_cast<unsigned char>(word[size])];
      if (c == 0) break;
      short_word_[size] = c;
      all_bits &= c;
    }
    if (size == short_word_.size() || (size < limit && !is_ascii(word[size]))) return false;
    constexpr char kLetterBit = 0x40;  // Set in letters, clear in digits.
    kind_ = (all_bits & kLetterBit) != 0 ? WordKind::Letters : WordKind::Mixed;
    folded_ = {short_word_.data(), size};
    offset_ += size;
    return true;
  }

  bool scan_any() {
    begin_ = offset_ = skip_blanks(text_, offset_);
    if (offset_ == text_.size()) return false;
    any_word_.clear();
    const Character first = character_at(text_, offset_);
    if (first.is_alphanumeric()) {
      scan_word();
    } else {
      kind_ = WordKind::Punctuation;
      append_folded(any_word_, first.code);
      if (any_word_.empty()) append_character(any_word_, first.code);
      offset_ += first.size;
    }
    folded_ = any_word_;
    return true;
  }

  void scan_word() {
    bool has_letter = false;
    bool has_digit = false;
    for (size_t offset = offset_; offset < text_.size();) {
      const Character character = character_at(text_, offset);
      offset += character.size;
      if (character.is_in_word()) {
        append_folded(any_word_, character.code);
        has_letter |= character.is_letter();
        has_digit |= character.is(CharacterKind::Digit);
        offset_ = offset;
      } else if (!has_letter && continues_number(character.code, offset)) {
        any_word_ += character.code == ',' ? ',' : '.';
      } else if (!character.is(CharacterKind::Invisible)) {
        break;
      }
    }
    kind_ = !has_letter ? WordKind::Number : has_digit ? WordKind::Mixed : WordKind::Letters;
  }

  // A decimal point, also the raised one, or a comma before exactly three digits.
  bool continues_number(char32_t separator, size_t after) const {
    const std::string_view rest = text_.substr(after, 4);
    const auto digits = std::ranges::find_if_not(rest, is_digit) - rest.begin();
    return separator == ',' ? digits == 3 : (separator == '.' || separator == U'·') && digits > 0;
  }

  std::string_view text_;
  size_t offset_;
  size_t begin_ = 0;
  std::string_view folded_;
  WordKind kind_ = WordKind::Letters;
  std::array<char, 32> short_word_{};
  std::string any_word_;
};

}  // namespace

template <class Entry>
size_t Lexicon::Table::locate(Hash hash, std::string_view text,
                              const std::vector<Entry>& entries) const {
  const size_t mask = slots.size() - 1;
  for (size_t index = hash & mask;; index = (index + 1) & mask) {
    const Slot slot = slots[index];
    if (slot.id_plus_one == 0 ||
        (slot.hash == static_cast<uint32_t>(hash) && entries[slot.id_plus_one - 1].text == text)) {
      return index;
    }
  }
}

void Lexicon::Table::reserve(size_t entries) {
  if (entries * 2 <= slots.size()) return;
  std::vector<Slot> grown(std::bit_ceil(entries * 2));
  const size_t mask = grown.size() - 1;
  for (const Slot slot : slots) {
    if (slot.id_plus_one == 0) continue;
    size_t index = slot.hash & mask;
    while (grown[index].id_plus_one != 0) index = (index + 1) & mask;
    grown[index] = slot;
  }
  slots = std::move(grown);
}

void Lexicon::reserve(size_t text_bytes) {
  const size_t words = std::clamp<size_t>(text_bytes / 16, 64, 8192);
  word_table_.reserve(words);
  stem_table_.reserve(words);
  words_.reserve(words);
  stems_.reserve(words);
}

void Lexicon::clear() {
  constexpr size_t kMostSlotsKept = 1024;  // Wiping a larger table costs more than growing one.
  if (word_table_.slots.size() > kMostSlotsKept) *this = Lexicon();
  std::ranges::fill(word_table_.slots, Table::Slot{});
  std::ranges::fill(stem_table_.slots, Table::Slot{});
  words_.clear();
  stems_.clear();
}

std::optional<WordId> Lexicon::find(std::string_view folded) const {
  const auto slot = word_table_.slots[word_table_.locate(hash_bytes(folded), folded, words_)];
  return slot.id_plus_one != 0 ? std::optional(slot.id_plus_one - 1) : std::nullopt;
}

WordId Lexicon::add(std::string_view folded, WordKind kind) {
  const Hash hash = hash_bytes(folded);
  Table::Slot& slot = word_table_.slots[word_table_.locate(hash, folded, words_)];
  if (slot.id_plus_one != 0) return slot.id_plus_one - 1;

  Stemmed stemmed =
      kind == WordKind::Letters ? stem_word(folded, hash) : Stemmed{std::string(folded), hash};
  const StemId stem = add_stem({std::move(stemmed.stem), stemmed.stem_hash});
  words_.push_back({std::string(folded), hash, stem, kind, stemmed.is_stop});
  slot = {static_cast<uint32_t>(hash), static_cast<uint32_t>(words_.size())};
  word_table_.reserve(words_.size());
  return words_.size() - 1;
}

StemId Lexicon::add_stem(Stem stem) {
  Table::Slot& slot = stem_table_.slots[stem_table_.locate(stem.hash, stem.text, stems_)];
  if (slot.id_plus_one != 0) return slot.id_plus_one - 1;
  stems_.push_back(std::move(stem));
  slot = {static_cast<uint32_t>(stems_.back().hash), static_cast<uint32_t>(stems_.size())};
  stem_table_.reserve(stems_.size());
  return stems_.size() - 1;
}

void Lexicon::tokenize(std::string_view text, Span range, std::vector<Token>& tokens) {
  for (Scanner scanner(text, range); scanner.next();) {
    const WordId word = add(scanner.folded(), scanner.kind());
    tokens.push_back({scanner.span(), word, words_[word].stem});
    if (tokens.size() % 16384 == 0) check_interrupt();
  }
}

std::vector<Token> Lexicon::tokenize(std::string_view text) {
  std::vector<Token> tokens;
  tokens.reserve(text.size() / 4 + 1);
  tokenize(text, {0, static_cast<uint32_t>(text.size())}, tokens);
  return tokens;
}

}  // namespace medsum
