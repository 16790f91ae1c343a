#include "summary/learned/phrases.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "base/interrupt.h"
#include "base/strings.h"
#include "summary/readable.h"
#include "summary/references.h"

namespace medsum::learned {
namespace {

constexpr PhraseId kSentenceStart = std::numeric_limits<PhraseId>::max();
constexpr Hash kOpeningSalt = 1;
constexpr Hash kHeadingSalt = 2;
constexpr size_t kMostReservedPairs = 1 << 19;  // Longer texts repeat most of theirs.

// What carries over from one article to another is a number's shape, seldom its value.
std::string_view number_shape(std::string_view number) {
  if (number.size() == 1 || number == "95" || number == "0.05") return number;
  if (number.starts_with("0.")) return "#fraction";
  if (contains(number, ".")) return "#decimal";
  if (is_year(number)) return "#year";
  return number.size() == 2 ? "#tens" : "#hundreds";
}

}  // namespace

class Phrases::PairIndex {
 public:
  PairIndex(std::vector<Phrase>& phrases, size_t expected) : phrases_(phrases) {
    ids_.reserve(expected);
  }

  PhraseId find_or_add(PhraseId first, PhraseId second) {
    const auto [entry, is_new] =
        ids_.try_emplace(hash_pair(first, second), static_cast<PhraseId>(phrases_.size()));
    if (is_new) phrases_.push_back(first == kSentenceStart ? opening(second) : pair(first, second));
    return entry->second;
  }

 private:
  Phrase opening(PhraseId word) const {
    return {.key = key_of(hash_pair(kOpeningSalt, phrases_[word].key)),
            .first = word,
            .second = word,
            .kind = PhraseKind::Opening};
  }

  Phrase pair(PhraseId first, PhraseId second) const {
    const Phrase& a = phrases_[first];
    const Phrase& b = phrases_[second];
    return {.hash = hash_pair(a.hash, b.hash),
            .key = key_of(hash_pair(a.key, b.key)),
            .first = first,
            .second = second,
            .kind = PhraseKind::Pair,
            .content_words = static_cast<uint8_t>(a.content_words + b.content_words),
            .numbers = static_cast<uint8_t>(a.numbers + b.numbers)};
  }

  std::vector<Phrase>& phrases_;
  tsl::robin_map<Hash, PhraseId> ids_;
};

Phrases::Phrases(const Document& document) : document_(document) {
  const size_t expected_pairs = document.tokens().size() * 2 / 3;
  phrases_.reserve(document.lexicon().stems().size() + expected_pairs);
  terms_.reserve(document.tokens().size());
  add_words();

  const AsideFinder finder(document);
  PairIndex pairs(phrases_, std::min(expected_pairs, kMostReservedPairs));
  first_term_.push_back(0);
  for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
    if (sentence % 256 == 0) check_interrupt();
    asides_.push_back(finder.find(sentence));
    add_sentence(sentence, pairs);
    first_term_.push_back(static_cast<uint32_t>(terms_.size()));
  }
  mark_title_and_headings();
  link_abbreviations(pairs);
}

uint32_t Phrases::count_asides(uint32_t sentence, AsideKind kind) const {
  return static_cast<uint32_t>(std::ranges::count(asides_[sentence], kind, &Aside::kind));
}

void Phrases::add_words() {
  for (const Stem& stem : document_.lexicon().stems()) {
    const auto id = static_cast<PhraseId>(phrases_.size());
    phrases_.push_back({.hash = stem.hash, .key = key_of(stem.hash), .first = id, .second = id});
  }
  for (const Word& word : document_.lexicon().words()) {
    Phrase& phrase = phrases_[word.stem];
    if (word.is_content()) phrase.content_words = 1;
    if (word.kind != WordKind::Number) continue;
    phrase.numbers = 1;
    phrase.key = key_of(hash_bytes(number_shape(word.text)));
  }
}

void Phrases::add_sentence(uint32_t sentence, PairIndex& pairs) {
  std::span<const Aside> asides = asides_[sentence];
  PhraseId previous = kSentenceStart;
  int depth = 0;
  bool after_punctuation = false;
  const Span range = document_.token_range(sentence);
  for (uint32_t index = range.begin; index < range.end; ++index) {
    const Token& token = document_.tokens()[index];
    while (!asides.empty() && asides.front().span.end <= token.span.begin)
      asides = asides.subspan(1);
    if (!asides.empty() && asides.front().span.begin <= token.span.begin) continue;

    const Word& word = document_.lexicon().word(token);
    if (word.kind == WordKind::Punctuation) {
      const char mark = word.text.front();
      depth = std::max(0, depth + (mark == '(' || mark == '[') - (mark == ')' || mark == ']'));
      after_punctuation |= mark != '-';
      continue;
    }
    const PhraseId pair = pairs.find_or_add(previous, token.stem);
    ++phrases_[token.stem].count;
    ++phrases_[pair].count;
    terms_.push_back({token.stem, pair, index, depth > 0, after_punctuation});
    previous = token.stem;
    after_punctuation = false;
  }
}

void Phrases::mark_title_and_headings() {
  struct Places {
    bool title = false;
    bool heading = false;
  };
  tsl::robin_map<Hash, Places> places;
  for (const Hash hash : phrase_hashes(document_.title_tokens(), document_.lexicon())) {
    places[hash].title = true;
  }
  constexpr size_t kMostHeadingWords = 12;
  Lexicon lexicon;
  for (const std::string& path : document_.article().sections) {
    const std::vector<Token> tokens = lexicon.tokenize(path);
    for (const Hash hash : phrase_hashes(tokens, lexicon)) places[hash].heading = true;
    std::vector<PhraseKey>& keys = heading_keys_.emplace_back();
    for (const Token& token : tokens) {
      const Word& word = lexicon.word(token);
      if (word.is_stop || word.kind != WordKind::Letters || keys.size() == kMostHeadingWords)
        continue;
      keys.push_back(key_of(hash_pair(kHeadingSalt, lexicon.stem(token).hash)));
    }
  }
  for (Phrase& phrase : phrases_) {
    const auto found = places.find(phrase.hash);
    if (found == places.end()) continue;
    phrase.in_title = found->second.title;
    phrase.in_heading = found->second.heading;
  }
}

// A short form and its long form are one unit: each counts for the other.
void Phrases::link_abbreviations(PairIndex& pairs) {
  std::vector<uint32_t> uses(document_.article().abbreviations.size());
  for (const Document::AbbreviationUse& use : document_.abbreviation_uses())
    ++uses[use.abbreviation];

  const auto is_word = [&](const Token& token) {
    return document_.lexicon().word(token).kind != WordKind::Punctuation;
  };
  for (size_t abbreviation = 0; abbreviation < uses.size(); ++abbreviation) {
    std::vector<PhraseId>& long_form = long_forms_.emplace_back();
    std::optional<PhraseId> previous;
    bool in_title = true;
    for (const Token& token : document_.long_form_tokens(abbreviation)) {
      if (!is_word(token)) continue;
      long_form.push_back(token.stem);
      if (previous) long_form.push_back(pairs.find_or_add(*previous, token.stem));
      previous = token.stem;
      in_title &= phrases_[token.stem].in_title;
    }
    const std::span<const Token> short_form = document_.short_form_tokens(abbreviation);
    if (!previous || short_form.empty()) continue;
    long_form.push_back(pairs.find_or_add(*previous, short_form.front().stem));
    for (const PhraseId id : long_form) phrases_[id].abbreviated_count += uses[abbreviation];
    for (const Token& token : short_form) {
      if (!document_.lexicon().word(token).is_content()) continue;
      phrases_[token.stem].is_short_form = true;
      phrases_[token.stem].in_title |= in_title;
    }
  }
}

PhraseList phrases_of(const Phrases& phrases, std::span<const uint32_t> sentences) {
  PhraseList list;
  std::vector<bool> listed(phrases.all().size());
  const auto add = [&](PhraseId id) {
    if (listed[id] || phrases[id].kind == PhraseKind::Opening) return;
    listed[id] = true;
    (phrases[id].kind == PhraseKind::Word ? list.words : list.pairs).push_back(id);
  };
  InterruptTicker tick;
  for (const uint32_t sentence : sentences) {
    tick();
    for (const Term& term : phrases.terms(sentence)) {
      add(term.word);
      add(term.pair);
    }
    for (const auto& use : abbreviation_uses_in(phrases.document(), sentence)) {
      std::ranges::for_each(phrases.long_form(use.abbreviation), add);
    }
  }
  return list;
}

std::vector<Hash> phrase_hashes(std::span<const Token> tokens, const Lexicon& lexicon) {
  std::vector<Hash> hashes;
  std::optional<Hash> previous;
  for (const Token& token : tokens) {
    if (lexicon.word(token).kind == WordKind::Punctuation) continue;
    const Hash hash = lexicon.stem(token).hash;
    hashes.push_back(hash);
    if (previous) hashes.push_back(hash_pair(*previous, hash));
    previous = hash;
  }
  return hashes;
}

}  // namespace medsum::learned
