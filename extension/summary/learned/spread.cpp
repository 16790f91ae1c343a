#include "summary/learned/spread.h"

#include <limits>

#include "base/interrupt.h"

namespace medsum::learned {
namespace {

void count(uint16_t& counter, bool condition = true) {
  counter += static_cast<int>(condition && counter < std::numeric_limits<uint16_t>::max());
}

}  // namespace

std::vector<Spread> measure_spread(const Phrases& phrases, const Outline& outline) {
  std::vector<Spread> spreads(phrases.all().size());
  InterruptTicker tick;
  for (uint32_t index = 0; index < outline.sentences.size(); ++index) {
    tick();
    const SentenceOutline& sentence = outline.sentences[index];
    const bool cited = phrases.count_asides(index, AsideKind::Citation) > 0;
    const auto add = [&](Spread& spread, const Term& term) {
      const bool is_first = spread.sentences == 0;
      if (!is_first && spread.last == index) return;
      if (is_first) spread.first = index;
      spread.sections += static_cast<int>(is_first || spread.last < sentence.section_run.begin);
      spread.last = index;
      ++spread.sentences;
      spread.role_set |= 1U << sentence.role_index();
      count(spread.by_role[sentence.role_index()]);
      count(spread.by_zone[static_cast<size_t>(sentence.zone)]);
      count(spread.cited, cited);
      count(spread.bracketed, term.bracketed);
      count(spread.after_punctuation, term.after_punctuation);
    };
    for (const Term& term : phrases.terms(index)) {
      add(spreads[term.word], term);
      add(spreads[term.pair], term);
    }
  }
  return spreads;
}

std::vector<Support> measure_support(const Phrases& phrases, std::span<const float> scores) {
  std::vector<Support> supports(phrases.all().size());
  std::vector<uint32_t> sentences_passed(supports.size());
  InterruptTicker tick;
  for (uint32_t index = 0; index < scores.size(); ++index) {
    tick();
    const float score = scores[index];
    const std::span<const Term> terms = phrases.terms(index);
    for (uint32_t at = 0; at < terms.size(); ++at) {
      for (const PhraseId id : {terms[at].word, terms[at].pair}) {
        if (sentences_passed[id] > index) continue;
        sentences_passed[id] = index + 1;
        Support& support = supports[id];
        support.sum += score;
        support.cubes += score * score * score;
        support.second = std::max(support.second, std::min(support.best, score));
        if (score <= support.best) continue;
        support.best = score;
        support.best_sentence = index;
        support.best_term = at;
      }
    }
  }
  return supports;
}

}  // namespace medsum::learned
