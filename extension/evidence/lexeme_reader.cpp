#include "evidence/lexeme_reader.h"

#include <algorithm>

#include "base/strings.h"
#include "text/word_set.h"

namespace medsum {
namespace {

bool is_in_capitals(std::string_view word) {
  if (word.size() > 2 && word.back() == 's') word.remove_suffix(1);
  return word.size() > 1 && is_upper(word.back()) && std::ranges::count_if(word, is_upper) > 1;
}

// "NO", "ALL" and "OR" are names, and so is the "A" of "hepatitis A", unless the text shouts.
void settle_capitals(std::string_view text, std::span<const Token> tokens, size_t index,
                     Lexeme& lexeme) {
  const std::string_view written = tokens[index].span.in(text);
  if (!is_upper(written.back()) && (written.size() < 3 || !is_upper(written[1]))) return;
  const std::string_view neighbour =
      tokens[index > 0 ? index - 1 : std::min<size_t>(1, tokens.size() - 1)].span.in(text);
  const bool is_label = written.size() == 1 && index > 0 && is_letter(neighbour.back());
  if (!is_label && !is_in_capitals(written)) return;
  if (neighbour.size() > 1 && is_in_capitals(neighbour) && lexeme.part != Part::Content) return;
  if (lexeme.part == Part::Number || (lexeme.part == Part::Unit && !is_label) || written == "NOT") {
    return;
  }
  if (written == "I") {
    lexeme = {.part = Part::Number, .token = lexeme.token, .value = 1};
    return;
  }
  if (lexeme.part != Part::Content) {
    constexpr float kWeightOfName = 4;
    lexeme = {.key = static_cast<Key>(hash_bytes(to_lower(written))),
              .initial = lexeme.initial,
              .letters = lexeme.letters,
              .weight = kWeightOfName,
              .token = lexeme.token,
              .opening = lexeme.opening};
  }
  if (!is_label) lexeme.traits |= trait::kCapitals;
}

// "-0.4" and ".05", but not "IL-6", "5-10" or "fell.5".
void read_sign_and_point(std::string_view text, std::span<const Token> tokens, size_t index,
                         const Lexicon& lexicon, Lexemes& lexemes) {
  if (index == 0 || lexemes.size() < 2 || tokens[index - 1].span.end != tokens[index].span.begin) {
    return;
  }
  const std::string& mark = lexicon.word(tokens[index - 1]).text;
  const uint32_t begin = tokens[index - 1].span.begin;
  if (mark != "-" && mark != ".") return;
  if (index > 1 && tokens[index - 2].span.end == begin &&
      !contains("([=<>,", text.substr(begin - 1, 1))) {
    return;
  }
  Lexeme& number = lexemes.back();
  if (mark == "-") number.value = -number.value;
  for (uint32_t digit = 0; mark == "." && digit < tokens[index].span.size(); ++digit) {
    number.value /= 10;
  }
  lexemes[lexemes.size() - 2].part = Part::Ignored;
}

}  // namespace

const LexemeReader::Reading& LexemeReader::look_up(const Token& token) {
  Reading& reading = readings_[token.word];
  const Word& word = lexicon_.word(token);
  reading.spelling = Dictionary::spelling(word);
  const Dictionary::Entry* entry = dictionary_.find(hash_pair(0, reading.spelling));
  reading.opens_phrase = entry != nullptr && entry->continues;
  reading.pooled = static_cast<uint32_t>(pool_.size());
  if (entry == nullptr || entry->lexemes.empty()) {
    dictionary_.guess(word, pool_);
  } else {
    pool_.insert(pool_.end(), entry->lexemes.begin(), entry->lexemes.end());
  }
  reading.first = pool_[reading.pooled];
  reading.is_second_word =
      reading.first.part == Part::Hyphen || dictionary_.is_second_word(reading.spelling);
  reading.count = static_cast<uint16_t>(pool_.size() - reading.pooled);
  if (reading.count == 1) pool_.pop_back();
  return reading;
}

std::pair<const Dictionary::Entry*, size_t> LexemeReader::phrase(std::span<const Token> tokens) {
  std::pair<const Dictionary::Entry*, size_t> longest{nullptr, 1};
  if (tokens.size() < 2 || !reading(tokens[1]).is_second_word) return longest;
  Hash key = hash_pair(0, reading(tokens[0]).spelling);
  for (size_t index = 1; index < tokens.size(); ++index) {
    const Reading& next = reading(tokens[index]);
    if (next.first.part == Part::Hyphen) continue;
    key = hash_pair(key, next.spelling);
    const Dictionary::Entry* entry = dictionary_.find(key);
    if (entry == nullptr) break;
    if (!entry->lexemes.empty()) longest = {entry, index + 1};
    if (!entry->continues) break;
  }
  return longest;
}

// The number of tokens in "[3, 7-9]", "(Fig. 2A)" or "(Lee et al., 2010)"; otherwise 0.
size_t LexemeReader::reference_size(std::span<const Token> tokens) const {
  static const WordSet kPointers("fig figs figure figures table tables supplementary see al");
  constexpr size_t kLongest = 60;
  bool only_numbers = lexicon_.word(tokens[0]).text == "[";
  bool points = false;
  bool has_statistic = false;
  for (size_t index = 1; index < std::min(tokens.size(), kLongest); ++index) {
    const Word& word = lexicon_.word(tokens[index]);
    const char first = word.text[0];
    if (first == ')' || first == ']')
      return (only_numbers || points) && !has_statistic ? index + 1 : 0;
    if (word.kind == WordKind::Punctuation) {
      has_statistic |= first == '%' || first == '=' || first == '<';
    } else if (word.kind != WordKind::Number) {
      only_numbers = false;
      points |= kPointers.contains(word.text);
    } else if (contains(word.text, ".")) {
      has_statistic = true;
    }
  }
  return 0;
}

void LexemeReader::read(std::string_view text, std::span<const Token> tokens, uint32_t first_number,
                        Lexemes& lexemes) {
  readings_.resize(lexicon_.words().size());
  for (const Token& token : tokens) __builtin_prefetch(&readings_[token.word]);
  for (size_t index = 0; index < tokens.size();) {
    const Reading& word = reading(tokens[index]);
    const std::span<const Token> rest = tokens.subspan(index);
    const Part part = word.first.part;
    if (const size_t skipped = part == Part::Open ? reference_size(rest) : 0) {
      index += skipped;
      continue;
    }
    const auto [entry, size] =
        word.opens_phrase ? phrase(rest) : std::pair<const Dictionary::Entry*, size_t>{nullptr, 1};
    std::span<const Lexeme> found(word.count == 1 ? &word.first : &pool_[word.pooled], word.count);
    if (entry != nullptr) found = entry->lexemes;
    for (const Lexeme& lexeme : found) lexemes.emplace_back(lexeme).token = first_number + index;
    if (entry == nullptr && found.size() == 1) {
      if (part == Part::Number) read_sign_and_point(text, tokens, index, lexicon_, lexemes);
      settle_capitals(text, tokens, index, lexemes.back());
    }
    index += size;
  }
}

}  // namespace medsum
