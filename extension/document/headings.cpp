#include "document/headings.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/strings.h"
#include "document/article.h"
#include "text/sentences.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

constexpr size_t kLongestKnownHeading = 100;

// Lower-case words in the singular, one space apart: "Authors’ Contributions" is
// "author contribution".
std::string normalized(std::string_view heading) {
  std::string words;
  std::string word;
  for (const char c : fold(bare_heading(heading)) + ' ') {
    if (is_alphanumeric(c)) {
      word += c;
      continue;
    }
    if (word.ends_with('s') && !word.ends_with("is") && !word.ends_with("ss")) word.pop_back();
    if (!word.empty() && word != "and" && word != "the") words.append(word) += ' ';
    word.clear();
  }
  return std::string(trim(words));
}

SectionRole role_of(std::string_view heading) {
  using enum SectionRole;
  // The first cue that a word of the heading starts with.
  static constexpr std::array<std::pair<std::string_view, SectionRole>, 35> kCues{{
      {" result", Results},          {" discussion", Discussion},
      {" conclu", Conclusions},      {" method", Methods},
      {" introduction", Background}, {" background", Background},
      {" finding", Results},         {" case pres", Results},
      {" case report", Results},     {" case desc", Results},
      {" case histor", Results},     {" case summary", Results},
      {" experimental ", Methods},   {" material ", Methods},
      {" statistic", Methods},       {" design ", Methods},
      {" procedure ", Methods},      {" limitation ", Discussion},
      {" comment ", Discussion},     {" interpretation ", Conclusions},
      {" summary ", Conclusions},    {" implication ", Discussion},
      {" outlook ", Conclusions},    {" future ", Conclusions},
      {" objective ", Background},   {" aim ", Background},
      {" purpose ", Background},     {" rationale ", Background},
      {" importance ", Background},  {" setting ", Methods},
      {" participant ", Methods},    {" outcome measure", Methods},
      {" implementation ", Methods}, {" data collection", Methods},
      {" data analys", Methods},
  }};
  const std::string words = concat(' ', normalized(heading), ' ');
  if (words == " main ") return Background;
  if (words == " patient " || words == " subject " || words == " intervention ") return Methods;
  const auto* cue =
      std::ranges::find_if(kCues, [&](const auto& entry) { return contains(words, entry.first); });
  return cue != kCues.end() ? cue->second : Unknown;
}

}  // namespace

HeadingKind heading_kind(std::string_view heading) {
  using enum HeadingKind;
  static const std::array<std::pair<WordSet, HeadingKind>, 8> kKnown{{
      {WordSet("introduction|background|method|methodology|material method|method material|"
               "patient method|subject method|method design|method analysis|experimental procedure|"
               "experimental section|research design method|result|finding|result discussion|"
               "discussion|discussion conclusion|conclusion|concluding remark|summary conclusion|"
               "case report|case presentation|case description|main text",
               '|'),
       Main},
      {WordSet("objective|aim|purpose|context|importance|rationale|design|study design|setting|"
               "participant|patient|subject|intervention|measurement|main outcome measure|"
               "outcome measure|main result|statistical analysis|limitation|interpretation|"
               "conclusion relevance|significance|author conclusion|data source|study selection|"
               "data extraction|data synthesis|principal finding|methodology principal finding|"
               "conclusion significance|method result|method finding|background aim|summary",
               '|'),
       Subsidiary},
      {WordSet("abstract|structured abstract", '|'), Abstract},
      {WordSet("keyword|key word|index term", '|'), Keywords},
      {WordSet("abbreviation|list of abbreviation|abbreviation used|list of abbreviation used|"
               "abbreviation list|abbreviation acronym|acronym|nonstandard abbreviation acronym|"
               "glossary",
               '|'),
       Abbreviations},
      {WordSet("reference|bibliography|literature cited|work cited|reference note|reference list|"
               "reference cited",
               '|'),
       References},
      {WordSet("acknowledgement|acknowledgment|acknowledgement funding|competing interest|"
               "competing financial interest|competing interest statement|conflict of interest|"
               "conflict of interest statement|conflicting interest|declaration of interest|"
               "declaration of competing interest|declaration of conflicting interest|"
               "disclosure statement|financial disclosure|author disclosure statement|"
               "author contribution|author contribution statement|contribution of author|"
               "credit authorship contribution statement|author information|author detail|"
               "pre publication history|publisher note|supplementary material|supplementary data|"
               "supplementary information|supplemental material|supplemental information|"
               "electronic supplementary material|supporting information|additional file|"
               "additional data file|figure legend|figure table|consent for publication|"
               "reporting summary|footnote|endnote",
               '|'),
       BackMatter},
      {WordSet("declaration|disclosure|funding|funding source|funding statement|source of funding|"
               "funding information|financial support|financial support sponsorship|grant support|"
               "contributor|consent|patient consent|informed consent|ethic|ethic statement|"
               "ethic approval|ethical approval|ethic approval consent to participate|"
               "data availability|data availability statement|data sharing statement|"
               "availability of data material|availability of supporting data|code availability|"
               "additional information|trial registration|accession number|open access|copyright",
               '|'),
       Declaration},
  }};
  if (heading.size() > kLongestKnownHeading) return Other;
  const std::string words = normalized(heading);
  for (const auto& [headings, kind] : kKnown) {
    if (headings.contains(words)) return kind;
  }
  return Other;
}

SectionRole section_role(std::string_view path) {
  SectionRole role = SectionRole::Unknown;
  while (!path.empty()) {
    const std::string_view heading = path.substr(0, path.find(kSectionSeparator));
    path.remove_prefix(std::min(path.size(), heading.size() + kSectionSeparator.size()));
    if (role == SectionRole::Unknown) {
      role = role_of(heading);
    } else if (role == SectionRole::Discussion || role == SectionRole::Results) {
      // These often close with the conclusions.
      if (normalized(heading).starts_with("conclu")) return SectionRole::Conclusions;
    } else {
      break;
    }
  }
  return role;
}

HeadingNumber heading_number(std::string_view heading) {
  size_t size = heading.find_first_not_of("0123456789.");
  if (size == 0) {
    size = heading.find_first_not_of("IVX");
    if (size == 0 || size == std::string_view::npos || heading[size] != '.') return {};
    ++size;
  }
  if (size >= heading.size() || heading[0] == '.') return {};
  HeadingNumber number{skip_blanks(heading, size + (heading[size] == ')' ? 1 : 0))};
  if (number.size == size && heading[size - 1] != '.') return {};
  for (const std::string_view part : split(heading.substr(0, size), '.')) {
    if (part.size() > 2 && is_digit(part[0])) return {};
    number.depth += !part.empty();
  }
  if (heading.substr(number.size).starts_with("| ")) number.size += 2;
  // "5 mg of aspirin" has no number.
  const bool is_bare = size == heading.find_first_not_of("0123456789") && heading[size] != ')';
  if (is_bare && !character_at(heading, number.size).is(CharacterKind::Upper)) return {};
  return number;
}

bool has_heading_shape(std::string_view text, uint32_t most_words) {
  constexpr size_t kLongestHeading = 400;
  if (text.empty() || text.size() > kLongestHeading) return false;
  if (contains(",;-(=", text.substr(text.size() - 1))) return false;
  if (ends_with_stop(text) && !text.ends_with('?')) return false;
  static const WordSet kLooseEnds(
      "a an the and or of in on to with for by from at as is are was were than that between");
  return count_words(text) <= most_words && !kLooseEnds.contains(text.substr(text.rfind(' ') + 1));
}

std::string_view bare_heading(std::string_view heading) {
  heading = trim_blanks(heading);
  heading.remove_prefix(heading_number(heading).size);
  if (heading.ends_with(':') || heading.ends_with('.')) heading.remove_suffix(1);
  return trim_blanks(heading);
}

}  // namespace medsum
