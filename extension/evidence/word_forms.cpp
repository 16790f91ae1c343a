#include "evidence/word_forms.h"

#include <array>
#include <utility>

#include "base/strings.h"
#include "evidence/lexeme.h"
#include "text/word_set.h"

namespace medsum {
namespace {

bool ends_in_consonant_y(std::string_view word) {
  return word.size() > 2 && word.back() == 'y' &&
         !contains("aeiou", word.substr(word.size() - 2, 1));
}

std::string with_s(std::string_view word) {
  if (ends_in_consonant_y(word)) return concat(word.substr(0, word.size() - 1), "ies");
  const bool hisses = word.ends_with('s') || word.ends_with("sh") || word.ends_with("ch");
  return concat(word, hisses ? "es" : "s");
}

std::string_view without_e(std::string_view word) {
  return word.substr(0, word.size() - (word.ends_with('e') ? 1 : 0));
}

std::string with_ed(std::string_view word) {
  if (ends_in_consonant_y(word)) return concat(word.substr(0, word.size() - 1), "ied");
  return concat(without_e(word), "ed");
}

}  // namespace

std::string american_spelling(std::string_view word) {
  std::string spelled(word);
  if (word.size() < 5) return spelled;
  for (size_t at = 0; at + 2 < spelled.size(); ++at) {
    if ((spelled[at] == 'a' || spelled[at] == 'o') && spelled[at + 1] == 'e') spelled.erase(at, 1);
  }
  // Endings, which count after a stem of three letters or more.
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kEndings = {{
      {"ise", "ize"},
      {"ised", "ized"},
      {"ises", "izes"},
      {"ising", "izing"},
      {"isation", "ization"},
      {"isations", "izations"},
      {"yse", "yze"},
      {"ysed", "yzed"},
      {"our", "or"},
      {"ours", "ors"},
      {"oured", "ored"},
      {"oural", "oral"},
      {"ourable", "orable"},
      {"tre", "ter"},
      {"tres", "ters"},
      {"amme", "am"},
  }};
  for (const auto& [british, american] : kEndings) {
    if (spelled.back() != british.back() || !spelled.ends_with(british)) continue;
    const size_t stem = spelled.size() - british.size();
    if (stem >= (british[0] == 't' ? 2 : 3)) return spelled.replace(stem, british.size(), american);
  }
  return spelled;
}

std::vector<WordForm> inflect(std::string_view pattern) {
  const size_t mark = pattern.find_first_of("*+", 1);
  if (mark == std::string_view::npos) return {{std::string(pattern), tense_of(pattern)}};
  const std::string_view head = pattern.substr(0, mark);
  const std::string_view rest = pattern.substr(mark + 1);
  if (pattern[mark] == '*') return {{concat(head, rest)}, {concat(with_s(head), rest)}};
  return {{concat(head, rest), trait::kVerb},
          {concat(with_s(head), rest), trait::kVerb},
          {concat(with_ed(head), rest), trait::kVerb | trait::kPast},
          {concat(without_e(head), "ing", rest), trait::kVerb | trait::kGerund}};
}

uint32_t tense_of(std::string_view word) {
  static const WordSet kIrregular(
      "shown seen given taken known found made done bound lost withdrawn cut undergone begun");
  if (word.size() > 5 && word.ends_with("ing")) return trait::kGerund;
  const bool regular = word.size() > 4 && word.ends_with("ed") && !word.ends_with("eed");
  return regular || kIrregular.contains(word) ? uint32_t{trait::kPast} : 0;
}

uint32_t traits_of_ending(std::string_view word) {
  static const WordSet kDiseases("itis emia noma coma homa athy enia lgia uria rhea");
  static const WordSet kRemedies(
      "umab imab inib atin pril rtan olol llin ycin zole aine pine sone lone acin arin epam avir "
      "ovir aban ozin ptin ofen oxib grel tine tomy copy asty rapy");
  if (word.size() < 6) return 0;
  const std::string_view ending = word.substr(word.size() - 4);
  if (kDiseases.contains(ending)) return trait::kClinical | trait::kBad;
  return kRemedies.contains(ending) ? uint32_t{trait::kClinical} : 0;
}

}  // namespace medsum
