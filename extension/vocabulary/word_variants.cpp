#include "vocabulary/word_variants.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "text/unicode.h"

namespace medsum {
namespace {

struct Rewrite {
  std::string_view from;
  std::string_view to;
  size_t shortest_word = 0;
};

// Applies the first rule that fits the end of the word.
bool rewrite_ending(std::string& word, std::span<const Rewrite> rules) {
  for (const Rewrite& rule : rules) {
    if (word.back() != rule.from.back() || word.size() < rule.shortest_word ||
        !word.ends_with(rule.from)) {
      continue;
    }
    word.replace(word.size() - rule.from.size(), rule.from.size(), rule.to);
    return rule.from != rule.to;
  }
  return false;
}

// A rule that changes nothing shields its words from those after it.
constexpr auto kPlurals = std::to_array<Rewrite>({
    {"ss", "ss"},
    {"us", "us"},
    {"is", "is"},
    {"ies", "y", 5},
    {"oes", "o", 7},
    {"calves", "calf"},
    {"ndices", "ndix"},
    {"trices", "trix"},
    {"rtices", "rtex"},
    {"varices", "varix"},
    {"s", "", 4},
    {"ae", "a", 5},
    {"i", "us", 6},
    {"fungi", "fungus"},
    {"children", "child"},
    {"women", "woman"},
    {"feet", "foot"},
    {"teeth", "tooth"},
    {"mice", "mouse"},
    {"bacteria", "bacterium"},
    {"ganglia", "ganglion"},
    {"chondria", "chondrion"},
    {"omata", "oma", 8},
});

// Removing a plural's s leaves "viruse", "stenose" and "rashe": these bring them and their
// singulars together. The last are British endings.
constexpr auto kEndings = std::to_array<Rewrite>({
    {"ise", "ize", 7},
    {"yse", "ys"},
    {"yze", "ys"},
    {"sis", "s", 7},
    {"se", "s", 4},
    {"xe", "x", 4},
    {"che", "ch", 5},
    {"she", "sh", 5},
    {"ie", "y", 5},
    {"tre", "ter", 5},
    {"bre", "ber", 5},
    {"ogue", "og", 7},
    {"amme", "am", 9},
    {"ence", "ens", 7},
});

// Whole words that terms and authors use interchangeably.
constexpr auto kSynonyms = std::to_array<Rewrite>({{"ii", "2"},
                                                   {"iii", "3"},
                                                   {"renal", "kidney"},
                                                   {"hepatic", "liver"},
                                                   {"cardiac", "heart"},
                                                   {"pulmonary", "lung"}});

// British spellings anywhere in a word, by their first letter.
constexpr auto kBritishA = std::to_array<Rewrite>({{"ageing", "aging"}});
constexpr auto kBritishI =
    std::to_array<Rewrite>({{"isation", "ization"}, {"ised", "ized", 7}, {"ising", "izing", 8}});
constexpr auto kBritishO = std::to_array<Rewrite>({{"oedem", "edem"},
                                                   {"ooesoph", "oesoph"},
                                                   {"oestr", "estr"},
                                                   {"oea", "ea"},
                                                   {"oeic", "eic"},
                                                   {"oeliac", "eliac"},
                                                   {"oeba", "eba"},
                                                   {"oetal", "etal"},
                                                   {"oetus", "etus"},
                                                   {"our", "or", 5}});
constexpr auto kBritishS = std::to_array<Rewrite>({{"sulph", "sulf"}});
constexpr auto kBritishL =
    std::to_array<Rewrite>({{"leuco", "leuko"}, {"lled", "led", 7}, {"lling", "ling", 9}});

std::span<const Rewrite> british_rules(char first_letter) {
  switch (first_letter) {
    case 'a':
      return kBritishA;
    case 'i':
      return kBritishI;
    case 'l':
      return kBritishL;
    case 'o':
      return kBritishO;
    case 's':
      return kBritishS;
    default:
      return {};
  }
}

// "haemorrhage" and "faeces", but not where "intra" or "extra" meets "epithelial".
bool is_british_ae(std::string_view word, size_t at) {
  return word[at] == 'a' && word[at + 1] == 'e' && word.size() > 4 &&
         !word.substr(0, at).ends_with("tr");
}

void americanize(std::string& word) {
  if (word.starts_with("oesoph")) word.erase(0, 1);  // "Gastroesophageal" keeps its o.
  for (size_t at = 0; at + 2 < word.size(); ++at) {
    if (is_british_ae(word, at)) word.erase(at, 1);
    for (const Rewrite& rule : british_rules(word[at])) {
      if (word[at + 1] == rule.from[1] && word.size() >= rule.shortest_word &&
          std::string_view(word).substr(at).starts_with(rule.from)) {
        word.replace(at, rule.from.size(), rule.to);
        break;
      }
    }
  }
}

void spell_out_greek(std::string& word) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
       "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
       "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"});
  std::string spelled;
  for (size_t at = 0; at < word.size();) {
    const Character character = character_at(word, at);
    if (character.code >= U'α' && character.code <= U'ω') {
      spelled += kNames[character.code - U'α'];
    } else {
      spelled.append(word, at, character.size);
    }
    at += character.size;
  }
  word = std::move(spelled);
}

}  // namespace

bool normalize_word(std::string& word) {
  constexpr size_t kLongestWord = 64;  // Longer ones are sequences, not English.
  if (word.empty() || word.size() > kLongestWord) return false;
  if (!std::ranges::all_of(word, is_ascii)) spell_out_greek(word);
  for (const Rewrite& synonym : kSynonyms) {
    if (word == synonym.from) word.assign(synonym.to);
  }
  const bool plural = rewrite_ending(word, kPlurals);
  americanize(word);
  rewrite_ending(word, kEndings);
  return plural;
}

}  // namespace medsum
