#include "vocabulary/term_key.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/strings.h"
#include "text/unicode.h"
#include "text/word_set.h"
#include "vocabulary/word_variants.h"

namespace medsum {
namespace {

// Those that PubMed's stop list lacks. Each is the name of something in the full UMLS.
bool is_function_word(const Word& word) {
  static const WordSet kWords(
      "he she him her hers his you your me my us not who whom whose what where why whether after "
      "before above below under over up down off out other others more less few same only well "
      "will now or am yet too until unless onto toward towards against across along around "
      "behind beyond despite except whereas though hence once still even ever never every many "
      "much none cannot "
      "shall one two three four five six seven eight nine ten et al vs versus per via ie eg");
  return word.is_stop || kWords.contains(word.text);
}

// Most combining forms end in o: "gastro", "thrombo".
bool is_bound_prefix(std::string_view word) {
  static const WordSet kPrefixes(
      "anti bio co extra hyper inter intra multi non peri poly post pre pro re semi sub");
  return (word.size() > 3 && word.back() == 'o') || kPrefixes.contains(word);
}

// Alone, these name only a class of names: each is mostly the remnant of a term that is missing.
bool is_too_general(std::string_view word) {
  static const WordSet kWords(
      "acid acids disease diseases disorder disorders drug drugs syndrome syndromes");
  return kWords.contains(word);
}

// The Greek letters that are written both apart from their neighbours and closed up.
constexpr std::array<std::string_view, 5> kBoundLetters{"alpha", "beta", "gamma", "delta", "kappa"};

WordKey make_key(const Word& word, bool short_form_plural) {
  WordKey key{.scale = 1, .kind = word.kind, .plural = short_form_plural};
  std::string text = word.text;
  if (short_form_plural) text.pop_back();
  key.function_word = !short_form_plural && is_function_word(word);
  if (!key.function_word) key.plural |= normalize_word(text);
  if (text.empty()) return key;
  for (const char byte : text) {
    key.hash = key.hash * TermKey::kBase + static_cast<unsigned char>(byte);
    key.scale *= TermKey::kBase;
  }
  key.initial = static_cast<unsigned char>(text.front()) % 32;
  key.starts_with_digit = is_digit(text.front());
  key.ends_with_digit = is_digit(text.back());
  key.too_general = is_too_general(word.text);
  key.binds_right = is_bound_prefix(text);
  for (const std::string_view letter : kBoundLetters) {
    key.binds_left |= text.starts_with(letter);
    key.binds_right |= text.ends_with(letter);
  }
  return key;
}

// Most of a document's words were in the last few documents too.
const WordKey& remembered_key(const Word& word, bool short_form_plural) {
  constexpr size_t kSlots = 16384;
  thread_local std::vector<std::pair<Hash, WordKey>> slots(kSlots);
  const Hash tag = word.hash + (short_form_plural ? 1 : 0);
  auto& [known, key] = slots[tag % kSlots];
  if (known != tag || key.scale == 0) {
    key = make_key(word, short_form_plural);
    known = tag;
  }
  return key;
}

// "ICUs" and "NSAIDs".
bool is_short_form_plural(std::string_view word) {
  return word.size() > 2 && word.back() == 's' && is_upper(word[word.size() - 2]);
}

// A hyphen or an apostrophe that belongs to a word. A dash between clauses does not.
bool is_joiner(const Word& word, std::string_view source, bool after_space) {
  if (after_space || word.text.size() != 1) return false;
  return word.text[0] == '\'' || (word.text[0] == '-' && source != "—");
}

}  // namespace

TermReader::TermReader(const Lexicon& lexicon)
    : lexicon_(lexicon), keys_(2 * lexicon.words().size()) {}

void TermReader::read(std::string_view text, std::span<const Token> tokens,
                      std::vector<TermWord>& words) {
  words.clear();
  bool after_apostrophe = false;
  for (uint32_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Word& word = lexicon_.word(token);
    const std::string_view source(text.data() + token.span.begin, token.span.size());
    const bool after_space = i > 0 && tokens[i - 1].span.end != token.span.begin;
    if (std::exchange(after_apostrophe, false) && !after_space && word.text == "s") continue;
    if (word.kind == WordKind::Punctuation && is_joiner(word, source, after_space)) {
      after_apostrophe = word.text[0] == '\'';
      continue;
    }
    const bool plural = is_short_form_plural(source);
    WordKey& key = keys_[2 * token.word + (plural ? 1 : 0)];
    if (key.scale == 0) key = remembered_key(word, plural);
    words.push_back({&key, source, i, after_space});
  }
}

TermShape::TermShape(std::span<const TermWord> words) {
  Hash hash = 0;
  for (const TermWord& word : words) {
    has_space |= word.after_space && &word != words.data();
    if (word.key->kind == WordKind::Punctuation) continue;
    std::string_view source = word.source;
    if (is_short_form_plural(source)) source.remove_suffix(1);
    const uint32_t letters_before = letters;
    for (const char c : source) {
      has_inner_capital |= is_upper(c) && letters > letters_before;
      has_digit |= is_digit(c);
      capitals += is_upper(c) ? 1 : 0;
      letters += is_letter(c) ? 1 : !is_ascii(c) && !is_continuation(c) ? 6 : 0;
      hash = hash_pair(hash, static_cast<unsigned char>(c));
    }
    is_phrase |= word.after_space && letters_before > 0 && letters > letters_before;
  }
  spelling = static_cast<uint16_t>(hash);
}

bool is_in_capitals(std::string_view word) { return std::ranges::none_of(word, is_lower); }

}  // namespace medsum
