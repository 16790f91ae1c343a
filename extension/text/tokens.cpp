#include "text/tokens.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "base/interrupt.h"
#include "base/strings.h"
#include "text/stems.h"
#include "text/unicode.h"

namespace medsum {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr size_t kKeyBytes = 12;
constexpr uint64_t each_byte(uint8_t value) { return 0x0101010101010101ULL * value; }

// The top bit of each of eight ASCII bytes that lies from `first` to `last`.
constexpr uint64_t in_range(uint64_t bytes, char first, char last) {
  return (bytes + each_byte(0x80 - first)) & ~(bytes + each_byte(0x7F - last)) & each_byte(0x80);
}

// How many of eight bytes, from the first, are ASCII letters.
constexpr size_t leading_letters(uint64_t bytes) {
  const uint64_t lowered = (bytes & each_byte(0x7F)) | each_byte(0x20);
  return std::countr_zero((~in_range(lowered, 'a', 'z') | bytes) & each_byte(0x80)) / 8;
}

// The first `count` of eight letters, in lower case.
constexpr uint64_t first_lowered(uint64_t bytes, size_t count) {
  const uint64_t kept = (uint64_t{1} << 4 * count << 4 * count) - 1;
  return (bytes | each_byte(0x20)) & kept;
}

// Finds tokens one by one, and folds them.
class Scanner {
 public:
  Scanner(std::string_view text, Span range)
      : text_(text.substr(0, range.end)), readable_(text.size()), offset_(range.begin) {}

  bool next() {
    offset_ += static_cast<size_t>(offset_ < text_.size() && text_[offset_] == ' ');
    begin_ = offset_;
    is_short_ = offset_ < text_.size() && (scan_short_word() || scan_ascii_mark());
    return is_short_ || scan_any();
  }

  Span span() const { return {static_cast<uint32_t>(begin_), static_cast<uint32_t>(offset_)}; }
  std::string_view folded() const { return folded_; }
  WordKind kind() const { return kind_; }
  // The folded bytes, padded with zeros, of the commonest tokens; otherwise null.
  const uint64_t* short_form() const { return is_short_ ? short_.data() : nullptr; }

 private:
  // Up to twelve ASCII letters, measured without a branch for each.
  bool scan_short_word() {
    if (!is_letter(text_[offset_])) return false;
    std::array<uint64_t, 2> bytes{};
    if (offset_ + sizeof bytes <= readable_) {
      std::memcpy(bytes.data(), text_.data() + offset_, sizeof bytes);
    } else {
      std::memcpy(bytes.data(), text_.data() + offset_, readable_ - offset_);
    }
    const size_t head = leading_letters(bytes[0]);
    const size_t tail = leading_letters(bytes[1]) * (head / 8);
    const size_t end = offset_ + head + tail;
    if (head + tail > kKeyBytes || end > text_.size()) return false;
    if (end < text_.size() && (!is_ascii(text_[end]) || is_digit(text_[end]))) return false;
    short_ = {first_lowered(bytes[0], head), first_lowered(bytes[1], tail)};
    return take_short(head + tail, WordKind::Letters);
  }

  bool scan_ascii_mark() {
    const char c = text_[offset_];
    if (c <= ' ' || c > '~' || is_alphanumeric(c)) return false;
    short_ = {static_cast<uint64_t>(c), 0};
    return take_short(1, WordKind::Punctuation);
  }

  bool take_short(size_t size, WordKind kind) {
    folded_ = {reinterpret_cast<const char*>(short_.data()), size};
    kind_ = kind;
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
      } else if (character.code < 0x80 || !character.is(CharacterKind::Invisible)) {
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
  size_t readable_;  // The text's memory goes on past the range, up to here.
  size_t offset_;
  size_t begin_ = 0;
  std::string_view folded_;
  WordKind kind_ = WordKind::Letters;
  bool is_short_ = false;
  std::array<uint64_t, 2> short_{};
  std::string any_word_;
};

}  // namespace

size_t Lexicon::Table::home(Key key) const {
  return hash_pair(key.head, key.tail) & (slots.size() - 1);
}

template <class Entry>
size_t Lexicon::Table::locate(Key key, std::string_view text,
                              const std::vector<Entry>& entries) const {
  for (size_t index = home(key);; index = (index + 1) & (slots.size() - 1)) {
    const Slot& slot = slots[index];
    if (slot.id_plus_one == 0) return index;
    if (slot.head != key.head || slot.tail != key.tail) continue;
    if (key.tail != Key::kHashed || entries[slot.id_plus_one - 1].text == text) return index;
  }
}

void Lexicon::Table::reserve(size_t entries) {
  if (entries * 2 <= slots.size()) return;
  for (const Slot& slot : std::exchange(slots, std::vector<Slot>(std::bit_ceil(entries * 2)))) {
    if (slot.id_plus_one == 0) continue;
    size_t index = home({slot.head, slot.tail});
    while (slots[index].id_plus_one != 0) index = (index + 1) & (slots.size() - 1);
    slots[index] = slot;
  }
}

void Lexicon::reserve(size_t text_bytes) {
  // In a short text, most words are new.
  const size_t words =
      std::clamp<size_t>(std::min(text_bytes / 8, 200 + text_bytes / 20), 32, 8192);
  word_table_.reserve(words);
  stem_table_.reserve(words);
  words_.reserve(words);
  stems_.reserve(words);
}

void Lexicon::clear() {
  constexpr size_t kMostSlotsKept = 512;  // Wiping a larger table costs more than growing one.
  if (word_table_.slots.size() > kMostSlotsKept) *this = Lexicon();
  std::ranges::fill(word_table_.slots, Table::Slot{});
  std::ranges::fill(stem_table_.slots, Table::Slot{});
  words_.clear();
  stems_.clear();
  stemmed_words_ = 0;
}

Lexicon::Key Lexicon::key_of(std::string_view folded) {
  if (folded.size() > kKeyBytes) return {hash_bytes(folded), Key::kHashed};
  std::array<uint64_t, 2> bytes{};
  for (size_t index = 0; index < folded.size(); ++index) {
    bytes[index / 8] |= uint64_t{static_cast<unsigned char>(folded[index])} << 8 * (index % 8);
  }
  return {bytes[0], static_cast<uint32_t>(bytes[1])};
}

std::optional<WordId> Lexicon::find(std::string_view folded) const {
  const auto slot = word_table_.slots[word_table_.locate(key_of(folded), folded, words_)];
  return slot.id_plus_one != 0 ? std::optional(slot.id_plus_one - 1) : std::nullopt;
}

inline WordId Lexicon::intern(Key key, std::string_view folded, WordKind kind) {
  Table::Slot& slot = word_table_.slots[word_table_.locate(key, folded, words_)];
  if (slot.id_plus_one != 0) return slot.id_plus_one - 1;
  add_word(slot, key, folded, kind);
  return words_.size() - 1;
}

// Its stem comes later, by when the cache's entry has arrived from memory.
void Lexicon::add_word(Table::Slot& slot, Key key, std::string_view folded, WordKind kind) {
  const Hash hash = hash_bytes(folded);
  if (kind == WordKind::Letters) prefetch_stem(hash);
  words_.push_back({std::string(folded), hash, 0, kind});
  slot = {key.head, key.tail, static_cast<uint32_t>(words_.size())};
  word_table_.reserve(words_.size());
}

void Lexicon::stem_new_words() {
  for (; stemmed_words_ < words_.size(); ++stemmed_words_) {
    if (stemmed_words_ % 4096 == 4095) check_interrupt();
    Word& word = words_[stemmed_words_];
    Stemmed stemmed = word.kind == WordKind::Letters ? stem_word(word.text, word.hash)
                                                     : Stemmed{word.text, word.hash};
    const Key key{stemmed.stem_hash, Key::kHashed};
    Table::Slot& slot = stem_table_.slots[stem_table_.locate(key, stemmed.stem, stems_)];
    if (slot.id_plus_one == 0) {
      stems_.push_back({std::move(stemmed.stem), stemmed.stem_hash});
      slot = {key.head, key.tail, static_cast<uint32_t>(stems_.size())};
    }
    word.stem = slot.id_plus_one - 1;
    word.is_stop = stemmed.is_stop;
    stem_table_.reserve(stems_.size());
  }
}

WordId Lexicon::add(std::string_view folded, WordKind kind) {
  const WordId word = intern(key_of(folded), folded, kind);
  stem_new_words();
  return word;
}

void Lexicon::tokenize(std::string_view text, Span range, std::vector<Token>& tokens) {
  const size_t first = tokens.size();
  for (Scanner scanner(text, range); scanner.next();) {
    const uint64_t* bytes = scanner.short_form();
    const Key key = bytes != nullptr ? Key{bytes[0], static_cast<uint32_t>(bytes[1])}
                                     : key_of(scanner.folded());
    tokens.push_back({scanner.span(), intern(key, scanner.folded(), scanner.kind())});
    if (tokens.size() % 16384 == 0) check_interrupt();
  }
  stem_new_words();
  for (Token& token : std::span(tokens).subspan(first)) token.stem = words_[token.word].stem;
}

std::vector<Token> Lexicon::tokenize(std::string_view text) {
  std::vector<Token> tokens;
  tokens.reserve(text.size() / 4 + 1);
  tokenize(text, {0, static_cast<uint32_t>(text.size())}, tokens);
  return tokens;
}

}  // namespace medsum
