#include "summary/learned/reasons.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"

namespace medsum::learned {
namespace {

// The telling words that the abstract is most likely to have, as the sentence spells them.
Json::Array key_terms(const Reading& reading, uint32_t sentence,
                      std::span<const Forecast> forecasts) {
  constexpr size_t kMostTerms = 4;
  constexpr float kLeastChance = 0.3F;
  std::vector<Term> terms;
  for (const Term& term : reading.phrases.terms(sentence)) {
    const Word& word = reading.phrases.word(term);
    if (word.is_content() && word.kind != WordKind::Number && word.text.size() > 1 &&
        forecasts[term.word].once >= kLeastChance) {
      terms.push_back(term);
    }
  }
  std::ranges::stable_sort(terms, std::greater<>(), [&](const Term& term) {
    return std::pair(forecasts[term.word].once * reading.outline.phrases[term.word].rarity,
                     term.word);
  });
  const auto same_word = [](const Term& a, const Term& b) { return a.word == b.word; };
  terms.erase(std::unique(terms.begin(), terms.end(), same_word), terms.end());
  Json::Array spellings;
  for (const Term& term : std::span(terms).first(std::min(kMostTerms, terms.size()))) {
    spellings.emplace_back(reading.document.tokens()[term.token].span.in(reading.document.text()));
  }
  return spellings;
}

Json::Array plain_reasons(const Reading& reading, uint32_t sentence,
                          std::span<const Forecast> forecasts) {
  constexpr std::array<std::string_view, kZones> kPlaces = {
      "", "opens the article", "ends the introduction, where the aim is stated",
      "opens the discussion, where the main findings are restated", "is in the closing remarks"};
  constexpr float kAbstractWording = 0.25F;
  float words = 0;
  float expected = 0;
  int in_title = 0;
  int restated = 0;
  for (const Term& term : reading.phrases.terms(sentence)) {
    const Phrase& word = reading.phrases[term.word];
    words += 1;
    expected += forecasts[term.word].once;
    in_title += word.in_title && word.content_words > 0;
    restated +=
        reading.phrases[term.pair].content_words == 2 && reading.spreads[term.pair].roles() > 1;
  }

  const SentenceOutline& outline = reading.outline.sentences[sentence];
  Json::Array reasons;
  reasons.emplace_back(concat("an abstract is expected to use ",
                              std::lround(100 * share(expected, words)), "% of its words"));
  if (outline.zone != Zone::Elsewhere)
    reasons.emplace_back(kPlaces[static_cast<size_t>(outline.zone)]);
  if (outline.salience() >= kAbstractWording) reasons.emplace_back("is worded as abstracts are");
  if (in_title > 1) reasons.emplace_back(concat("has ", in_title, " words of the title"));
  if (restated > 1)
    reasons.emplace_back(concat("has ", restated, " phrases that other sections repeat"));
  return reasons;
}

}  // namespace

Json::Object reasons_for(const Reading& reading, uint32_t sentence,
                         std::span<const Forecast> forecasts,
                         const std::optional<Relevance>& relevance) {
  const Part part = reading.outline.sentences[sentence].part;
  Json::Object why = {{"part", kPartNames[static_cast<size_t>(part)]},
                      {"key_terms", key_terms(reading, sentence, forecasts)},
                      {"reasons", plain_reasons(reading, sentence, forecasts)}};
  if (relevance) {
    const std::vector<std::string> words = relevance->words_in(sentence);
    why.emplace_back("query_terms", Json::Array(words.begin(), words.end()));
  }
  return why;
}

}  // namespace medsum::learned
