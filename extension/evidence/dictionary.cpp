#include "evidence/dictionary.h"

#include <algorithm>

#include "base/error.h"
#include "base/json.h"
#include "embedded/clinical_words_txt.h"
#include "embedded/grammar_words_txt.h"
#include "evidence/phrase_finder.h"
#include "evidence/phrase_frequencies.h"
#include "evidence/word_forms.h"
#include "evidence/word_lists.h"
#include "text/stems.h"

namespace medsum {
namespace {

constexpr size_t kShortestEnding = 3;
constexpr size_t kLongestEnding = 10;

// In the order of Part.
constexpr std::array<std::string_view, 30> kPartNames = {
    "content",  "light",      "direction", "number",    "unit",        "significant",
    "ignored",  "determiner", "be",        "auxiliary", "preposition", "of",
    "by",       "baseline",   "and",       "or",        "comma",       "stop",
    "contrast", "relative",   "open",      "close",     "hyphen",      "slash",
    "not",      "no",         "without",   "un",        "hedge",       "bound"};

struct Attribute {
  std::string_view name;
  uint8_t detail = 0;
  uint32_t traits = 0;
};

constexpr std::array<Attribute, 38> kAttributes = {{
    {"up", effect::kUp},
    {"down", effect::kDown},
    {"better", effect::kBetter},
    {"worse", effect::kWorse},
    {"same", effect::kSame},
    {"changed", effect::kChanged},
    {"possible", hedge::kPossible},
    {"inquiry", hedge::kInquiry},
    {"advice", hedge::kAdvice},
    {"condition", hedge::kCondition},
    {"above", bound::kAbove},
    {"below", bound::kBelow},
    {"inclusive", bound::kInclusive},
    {"about", bound::kAbout},
    {"verb", 0, trait::kVerb},
    {"intransitive", 0, trait::kIntransitive},
    {"symmetric", 0, trait::kSymmetric},
    {"link", 0, trait::kLink},
    {"associative", 0, trait::kAssociative},
    {"backward", 0, trait::kBackward},
    {"ranks", 0, trait::kRanks},
    {"privative", 0, trait::kPrivative},
    {"good", 0, trait::kGood},
    {"bad", 0, trait::kBad},
    {"clinical", 0, trait::kClinical},
    {"rate", 0, trait::kRate},
    {"compares", 0, trait::kCompares},
    {"graded", 0, trait::kGraded},
    {"bare", 0, trait::kBare},
    {"noun", 0, trait::kNoun},
    {"aside", 0, trait::kSetsAside},
    {"often", measure::kHowOften},
    {"long", measure::kHowLong},
    {"much", measure::kHowMuch},
    {"share", 0, trait::kShare},
    {"infinitive", 0, trait::kInfinitive},
    {"inverse", 0, trait::kInverse},
    {"temporal", 0, trait::kTemporal},
}};

Key key_of(std::string_view text) { return static_cast<Key>(hash_bytes(text)); }

Part part_of_mark(char mark) {
  switch (mark) {
    case ',':
      return Part::Comma;
    case '.':
    case ';':
    case '!':
      return Part::Stop;
    case '(':
    case '[':
      return Part::Open;
    case ')':
    case ']':
      return Part::Close;
    case '-':
      return Part::Hyphen;
    case '/':
      return Part::Slash;
    default:
      return Part::Ignored;
  }
}

// Digits, with commas between thousands and at most one point that counts.
double value_of(std::string_view number) {
  double digits = 0;
  double scale = 0;
  for (const char c : number) {
    if (c == '.' && scale == 0) scale = 1;
    if (!is_digit(c)) continue;
    digits = digits * 10 + (c - '0');
    scale *= 10;
  }
  return scale == 0 ? digits : digits / scale;
}

void add_kind(std::array<Key, 2>& broader, Key kind) {
  if (broader[0] != kind) broader[broader[0] == 0 ? 0 : 1] = kind;
}

}  // namespace

// Opposites are read first, since they decide keys; and synonyms last, so that they take on all
// that is known of the words they stand for.
class Dictionary::Loader {
 public:
  explicit Loader(Dictionary& dictionary) : dictionary_(dictionary) {
    const std::array files = {embedded::grammar_words_txt(), embedded::clinical_words_txt()};
    for (int pass = 0; pass < 3; ++pass) {
      for (const std::string_view file : files) {
        for_each_list_entry(file, [&](std::string_view list, std::string_view entry) {
          if (pass == (list == "opposites" ? 0 : (list == "synonyms" ? 2 : 1))) add(list, entry);
        });
      }
    }
  }

 private:
  void add(std::string_view list, std::string_view entry) {
    if (list == "synonyms") return add_synonyms(split(entry, '='));
    if (list == "opposites") return add_opposites(split(entry, '/'));
    if (list == "kinds") return add_kinds(split(entry, ' '));
    if (list == "numbers" || list.starts_with("units of")) return add_quantity(list, entry);
    for (const WordForm& form : inflect(entry)) {
      Lexeme& lexeme = define(form.text);
      lexeme.traits |= form.traits;
      for (const std::string_view name : split(list, ' ')) describe(lexeme, name);
      if (lexeme.part <= Part::Light) share_with_stem(lexeme);
    }
  }

  static void describe(Lexeme& lexeme, std::string_view name) {
    if (const auto* part = std::ranges::find(kPartNames, name); part != kPartNames.end()) {
      lexeme.part = static_cast<Part>(part - kPartNames.begin());
      lexeme.detail = 0;
      lexeme.value = lexeme.part == Part::Unit ? 1 : 0;
      return;
    }
    const auto* attribute = std::ranges::find(kAttributes, name, &Attribute::name);
    if (attribute == kAttributes.end()) throw Error(concat("unknown word list: ", name));
    lexeme.detail |= attribute->detail;
    lexeme.traits |= attribute->traits;
  }

  void share_with_stem(const Lexeme& lexeme) {
    constexpr uint32_t kShared = trait::kGood | trait::kBad | trait::kClinical;
    if (!lexeme.has(kShared) || lexeme.has(trait::kOpposed)) return;
    dictionary_.by_stem_.try_emplace(lexeme.key, Lexeme{.key = lexeme.key}).first.value().traits |=
        lexeme.traits & kShared;
  }

  void add_quantity(std::string_view list, std::string_view entry) {
    const size_t space = entry.find(' ');
    const Json size = Json::parse(entry.substr(0, space));
    for (const WordForm& form : inflect(entry.substr(space + 1))) {
      Lexeme& lexeme = define(form.text);
      lexeme.part = list == "numbers" ? Part::Number : Part::Unit;
      lexeme.key = key_of(list);
      if (list == "units of days" || list == "units of months") lexeme.traits |= trait::kTemporal;
      lexeme.value = size.get<double>() != nullptr ? *size.get<double>()
                                                   : static_cast<double>(*size.get<int64_t>());
    }
  }

  void add_opposites(const std::vector<std::string_view>& pair) {
    const Key key = define(trim(pair[0])).key;
    Lexeme& opposite = define(trim(pair[1]));
    if (!opposite.has(trait::kOpposed)) {
      dictionary_.by_stem_.try_emplace(opposite.key, Lexeme{.key = key, .traits = trait::kOpposed});
    }
    opposite.key = key;
    opposite.traits |= trait::kOpposed;
  }

  void add_kinds(const std::vector<std::string_view>& words) {
    const Key kind = define(words[0]).key;
    for (const std::string_view word : std::span(words).subspan(2)) {
      if (word.starts_with('-')) {
        add_kind(dictionary_.kinds_by_ending_[hash_bytes(word.substr(1))], kind);
        continue;
      }
      Lexeme& lexeme = define(word);
      add_kind(lexeme.broader, kind);
      dictionary_.by_stem_.try_emplace(lexeme.key, Lexeme{.key = lexeme.key})
          .first.value()
          .broader = lexeme.broader;
    }
  }

  // Reads a text by its longest known phrases.
  std::vector<Lexeme> read(std::string_view text) {
    const std::vector<Token> tokens = lexicon_.tokenize(text);
    std::vector<Lexeme> lexemes;
    for (size_t first = 0; first < tokens.size();) {
      const Entry* longest = nullptr;
      Hash key = 0;
      const size_t start = first++;
      for (size_t last = start; last < tokens.size(); ++last) {
        key = hash_pair(key, spelling(lexicon_.word(tokens[last])));
        const Entry* known = dictionary_.find(key);
        if (known == nullptr || known->lexemes.empty()) continue;
        longest = known;
        first = last + 1;
      }
      if (longest == nullptr) {
        dictionary_.guess(lexicon_.word(tokens[start]), lexemes);
      } else {
        lexemes.insert(lexemes.end(), longest->lexemes.begin(), longest->lexemes.end());
      }
    }
    return lexemes;
  }

  void add_synonyms(const std::vector<std::string_view>& phrases) {
    const std::vector<Lexeme> meaning = read(phrases[0]);
    for (const std::string_view phrase : std::span(phrases).subspan(1)) {
      for (const WordForm& form : inflect(trim(phrase))) add_synonym(form, meaning);
    }
  }

  // A synonym keeps its own grammar and, for the sake of acronyms, its own letters.
  void add_synonym(const WordForm& form, const std::vector<Lexeme>& meaning) {
    constexpr uint32_t kKept =
        trait::kTense | trait::kIntransitive | trait::kClinical | trait::kRate;
    const Lexeme own = define(form.text);
    std::vector<Lexeme>& lexemes = entry(form.text).lexemes;
    lexemes = meaning;
    if (lexemes.size() > 1) return;
    lexemes[0].traits = (lexemes[0].traits & ~trait::kTense) | form.traits | (own.traits & kKept);
    if (contains(form.text, " ") || own.opening[3] == 0) return;
    lexemes[0].initial = own.initial;
    lexemes[0].letters = own.letters;
  }

  Entry& entry(std::string_view phrase) {
    Hash key = 0;
    const std::vector<Token> tokens = lexicon_.tokenize(phrase);
    if (tokens.size() > 1) dictionary_.second_words_.insert(spelling(lexicon_.word(tokens[1])));
    for (const Token& token : tokens) {
      if (key != 0) dictionary_.entries_[key].continues = true;
      key = hash_pair(key, spelling(lexicon_.word(token)));
    }
    return dictionary_.entries_[key];
  }

  // A phrase starts out as one content word. The reference lasts until the next entry is added.
  Lexeme& define(std::string_view phrase) {
    std::vector<Lexeme>& lexemes = entry(phrase).lexemes;
    if (lexemes.empty()) lexemes.push_back(dictionary_.content_word(american_spelling(phrase)));
    return lexemes[0];
  }

  Dictionary& dictionary_;
  Lexicon lexicon_;
};

Dictionary::Dictionary() { const Loader loader(*this); }

const Dictionary& Dictionary::built_in() {
  static const Dictionary dictionary;
  return dictionary;
}

const Dictionary::Entry* Dictionary::find(Hash phrase) const {
  const auto found = entries_.find(phrase);
  return found == entries_.end() ? nullptr : &found->second;
}

Hash Dictionary::spelling(const Word& word) {
  return word.kind == WordKind::Letters ? hash_bytes(american_spelling(word.text)) : word.hash;
}

Lexeme Dictionary::content_word(std::string_view word) const {
  const bool is_adverb = word.size() > 6 && word.ends_with("ly");
  const std::string_view base = word.substr(0, word.size() - (is_adverb ? 2 : 0));
  const Hash stem = stem_word(base, hash_bytes(base)).stem_hash;
  const auto known = by_stem_.find(static_cast<Key>(stem));
  Lexeme lexeme = known != by_stem_.end() ? known->second : Lexeme{.key = static_cast<Key>(stem)};
  lexeme.traits |= tense_of(word) | traits_of_ending(word);
  lexeme.weight = static_cast<float>(
      PhraseFrequencies::built_in().inverse_frequency_of(extend_key(kEmptyPhrase, stem)));
  lexeme.initial = word[0];
  for (const char c : word) lexeme.letters |= is_lower(c) ? 1U << (c - 'a') : 0;
  std::ranges::copy(word.substr(0, lexeme.opening.size()), lexeme.opening.begin());

  // Only rare words are drugs and diseases.
  constexpr float kLeastWeightOfKind = 1.5F;
  if (lexeme.weight < kLeastWeightOfKind || lexeme.broader[0] != 0) return lexeme;
  const std::string_view singular = word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
  for (size_t size = kShortestEnding; size <= std::min(singular.size(), kLongestEnding); ++size) {
    const auto kinds = kinds_by_ending_.find(hash_bytes(singular.substr(singular.size() - size)));
    if (kinds == kinds_by_ending_.end()) continue;
    lexeme.broader = kinds->second;
    lexeme.traits |= trait::kClinical;
  }
  return lexeme;
}

void Dictionary::guess(const Word& word, std::vector<Lexeme>& lexemes) const {
  if (word.kind == WordKind::Punctuation) {
    return lexemes.push_back(
        {.key = static_cast<Key>(word.hash), .part = part_of_mark(word.text[0])});
  }
  if (word.kind == WordKind::Number) {
    return lexemes.push_back({.part = Part::Number, .value = value_of(word.text)});
  }
  const std::string spelled = american_spelling(word.text);
  std::string_view rest = spelled;
  const auto known = [&](std::string_view text) {
    const Entry* entry = find(hash_pair(0, hash_bytes(text)));
    return entry != nullptr && entry->lexemes.size() == 1 ? entry->lexemes.data() : nullptr;
  };

  // "10mg"
  const size_t digits = std::ranges::find_if_not(rest, is_digit) - rest.begin();
  if (const Lexeme* unit = digits > 0 ? known(rest.substr(digits)) : nullptr;
      unit != nullptr && unit->part == Part::Unit) {
    lexemes.push_back({.part = Part::Number, .value = value_of(rest.substr(0, digits))});
    return lexemes.push_back(*unit);
  }
  // "nonsmokers", "untreated"
  const bool un = rest.starts_with("un") && !rest.starts_with("under") &&
                  !rest.starts_with("unit") && !rest.starts_with("unif") &&
                  (rest.ends_with("ed") || rest.ends_with("ble") || rest.ends_with("ful") ||
                   rest.ends_with("ary"));
  if (rest.size() > 6 && (un || rest.starts_with("non"))) {
    lexemes.push_back({.part = Part::Un});
    rest.remove_prefix(un ? 2 : 3);
    if (const Lexeme* positive = known(rest)) return lexemes.push_back(*positive);
  }
  // "hypothyroidism" is the opposite of "hyperthyroidism".
  if (rest.size() > 8 && rest.starts_with("hypo")) {
    lexemes.push_back(content_word(concat("hyper", rest.substr(4))));
    lexemes.back().traits |= trait::kOpposed;
    return;
  }
  lexemes.push_back(content_word(rest));
}

}  // namespace medsum
