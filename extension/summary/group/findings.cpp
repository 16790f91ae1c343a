#include "summary/group/findings.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "summary/readable.h"
#include "text/unicode.h"

namespace medsum {
namespace {

using learned::Dependence;
using learned::Part;

constexpr uint32_t kFewestWords = 200;
constexpr uint32_t kFewestSentences = 8;

constexpr uint32_t kLongestFinding = 4096;  // Bytes. Longer text is no sentence.

// Among other documents' sentences, one must make sense on its own, and say what was found.
float fitness(const learned::Flaws& flaws, Part part) {
  float factor = part == Part::Conclusions ? 1 : part == Part::Results ? 0.8F : 0.25F;
  if (flaws.dependence == Dependence::Loose) factor *= 0.6F;
  if (flaws.outlook) factor *= 0.4F;
  if (flaws.dependence == Dependence::Tight || flaws.points_elsewhere) factor *= 0.3F;
  if (flaws.fragment || flaws.boilerplate || flaws.borrowed) factor *= 0.2F;
  return factor;
}

// A note of a sentence or two has no background or methods: it is all finding.
Part part_of(const learned::Reading& reading, uint32_t sentence) {
  constexpr uint32_t kLongestNote = 3;
  const Part part = reading.outline.sentences[sentence].part;
  return reading.document.sentence_count() <= kLongestNote ? std::max(part, Part::Results) : part;
}

std::vector<WeightedStem> stems_of(const learned::Reading& reading, uint32_t sentence) {
  std::map<Hash, float> weights;
  const auto add = [&](learned::PhraseId id) {
    const learned::Phrase& word = reading.phrases[id];
    if (word.kind != learned::PhraseKind::Word || word.content_words == 0 || word.numbers > 0)
      return;
    weights[word.hash] = std::sqrt(0.2F + reading.outline.phrases[id].rarity);
  };
  for (const learned::Term& term : reading.phrases.terms(sentence)) add(term.word);
  for (const auto& use : abbreviation_uses_in(reading.document, sentence)) {
    std::ranges::for_each(reading.phrases.long_form(use.abbreviation), add);
  }

  std::vector<WeightedStem> stems;
  stems.reserve(weights.size());
  for (const auto& [stem, weight] : weights) stems.push_back({stem, weight});
  return stems;
}

// Low for "There were no differences between the groups", which has only common words.
float specificity(std::span<const WeightedStem> stems) {
  constexpr float kTellingRarity = 10;
  float rarity = 1;
  for (const WeightedStem& stem : stems) rarity += stem.weight * stem.weight;
  return std::min(1.0F, rarity / kTellingRarity);
}

}  // namespace

void FindingPool::add(const Document& document, const Label& source, Budget budget,
                      const std::optional<learned::Query>& query) {
  const learned::Summarizer summarizer(document, query);
  const learned::Reading& reading = summarizer.reading();
  const learned::FlawFinder flaws(reading);
  const ReadableWriter writer(document);
  const Summary summary = summarizer.summarize(
      {std::max(budget.words, kFewestWords), std::max(budget.sentences, kFewestSentences)});

  for (const Pick& pick : summary) {
    const uint32_t sentence = pick.sentence;
    if (document.text(sentence).size() > kLongestFinding && summary.size() > 1) continue;
    SourcedFinding finding{.source = source,
                           .sentence_no = document.sentence(sentence).number,
                           .part = part_of(reading, sentence)};
    finding.relevance = summarizer.relevance(sentence);
    finding.stems = stems_of(reading, sentence);
    finding.score = static_cast<float>(pick.score / summary.front().score) *
                    fitness(flaws.find(sentence), finding.part) * specificity(finding.stems) *
                    (query ? 0.02F + 0.98F * finding.relevance * finding.relevance : 1);
    if (findings_.size() == kCapacity && finding.score < findings_.rbegin()->score) continue;
    finding.text = std::move(writer.write(std::span(&sentence, 1)).front());
    finding.words = count_words(finding.text);
    findings_.insert(std::move(finding));
    if (findings_.size() > kCapacity) findings_.erase(std::prev(findings_.end()));
  }
}

}  // namespace medsum
