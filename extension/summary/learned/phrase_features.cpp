#include <algorithm>

#include "summary/learned/features.h"

namespace medsum::learned {

PhraseFeatures::PhraseFeatures(const Reading& reading, std::span<const float> sentence_scores)
    : reading_(reading),
      scores_(sentence_scores),
      ranks_(sentence_scores.size()),
      supports_(measure_support(reading.phrases, sentence_scores)),
      top_uses_(supports_.size()),
      best_pair_chances_(reading.document.lexicon().stems().size()) {
  constexpr uint32_t kTop = 10;
  uint32_t rank = 0;
  for (const uint32_t sentence : best_first(scores_)) {
    if (rank < kTop) top_mean_ += scores_[sentence] / kTop;
    total_cubes_ += scores_[sentence] * scores_[sentence] * scores_[sentence];
    count_top_uses(sentence, rank);
    ranks_[sentence] = rank++;
  }
  for (PhraseId id = 0; id < supports_.size(); ++id) {
    const Phrase& pair = reading.phrases[id];
    if (pair.kind != PhraseKind::Pair) continue;
    for (const PhraseId word : {pair.first, pair.second}) {
      best_pair_chances_[word] =
          std::max(best_pair_chances_[word], reading.outline.phrases[id].chance);
    }
  }
}

void PhraseFeatures::count_top_uses(uint32_t sentence, uint32_t rank) {
  for (size_t tier = 0; tier < kTopSentences.size(); ++tier) {
    if (rank >= kTopSentences[tier]) continue;
    for (const Term& term : reading_.phrases.terms(sentence)) {
      ++top_uses_[term.word][tier];
      ++top_uses_[term.pair][tier];
    }
  }
}

FeatureRows PhraseFeatures::rows(std::span<const PhraseId> ids) const {
  FeatureRows rows;
  for (const PhraseId id : ids) {
    add_own(id, rows);
    add_support(id, rows);
    add_best_use(id, rows);
    const Phrase& phrase = reading_.phrases[id];
    if (phrase.kind == PhraseKind::Word) {
      rows.add("wording.best_pair", best_pair_chances_[id]);
      rows.add("form.letters", reading_.document.lexicon().stems()[id].text.size());
      rows.add("abbreviation.short_form", phrase.is_short_form);
    } else {
      add_neighbour(phrase.first, rows);
      add_neighbour(phrase.second, rows);
      const auto [fewer, more] =
          std::minmax(reading_.phrases[phrase.first].count, reading_.phrases[phrase.second].count);
      rows.add("recurrence.cohesion", share(phrase.count, fewer));
      rows.add("recurrence.cohesion", share(phrase.count, more));
      rows.add("recurrence.chance_of_both", reading_.outline.phrases[phrase.first].chance *
                                                reading_.outline.phrases[phrase.second].chance);
    }
    rows.add("position.sentences", scores_.size());
    for (const float mean : reading_.outline.mean_part_scores) rows.add("wording.article", mean);
    rows.add("wording.article", reading_.outline.role_saliences[1]);
    rows.add("sentences.top_mean", top_mean_);
    rows.add("title.present", !reading_.document.title_tokens().empty());
    rows.end_row(ids.size());
  }
  return rows;
}

void PhraseFeatures::add_own(PhraseId id, FeatureRows& rows) const {
  const Phrase& phrase = reading_.phrases[id];
  const PhraseOutline& known = reading_.outline.phrases[id];
  const Spread& spread = reading_.spreads[id];
  rows.add("wording.articles", known.facts.log_articles);
  rows.add("wording.log_odds", known.facts.log_odds);
  for (const int8_t weight : known.facts.weights) rows.add("wording.weights", weight);
  rows.add("form.content", phrase.content_words);
  rows.add("form.numbers", phrase.numbers);
  rows.add("form.bracketed", share(spread.bracketed, spread.sentences));
  rows.add("form.after_punctuation", share(spread.after_punctuation, spread.sentences));
  rows.add("form.cited", share(spread.cited, spread.sentences));
  rows.add("title.has", phrase.in_title);
  rows.add("title.headings", phrase.in_heading);
  rows.add("abbreviation.uses", phrase.abbreviated_count);
  rows.add("recurrence.chance", known.chance);
  rows.add("recurrence.count", phrase.count);
  rows.add("recurrence.share", share(spread.sentences, scores_.size()));
  rows.add("recurrence.sections", spread.sections);
  rows.add("recurrence.roles", spread.roles());
  rows.add("position.first", share(spread.first, scores_.size()));
  rows.add("position.last", share(spread.last, scores_.size()));
  rows.add("position.extent", share(spread.last - spread.first, scores_.size()));
  for (const uint16_t count : spread.by_role) rows.add("recurrence.role", count);
  for (size_t zone = 1; zone < kZones; ++zone) rows.add("recurrence.zone", spread.by_zone[zone]);
}

void PhraseFeatures::add_support(PhraseId id, FeatureRows& rows) const {
  const Support& support = supports_[id];
  rows.add("sentences.best", support.best);
  rows.add("sentences.second", support.second);
  rows.add("sentences.sum", support.sum);
  rows.add("sentences.mean", share(support.sum, reading_.spreads[id].sentences));
  rows.add("sentences.cubes", support.cubes);
  rows.add("sentences.share_of_cubes", share(support.cubes, total_cubes_));
  rows.add("sentences.rank", ranks_[support.best_sentence]);
  for (const uint16_t uses : top_uses_[id]) rows.add("sentences.top_uses", uses);
}

// The phrase's surroundings in the best sentence that has it: abstracts copy whole stretches.
void PhraseFeatures::add_best_use(PhraseId id, FeatureRows& rows) const {
  constexpr int64_t kReach = 3;
  const Support& support = supports_[id];
  const std::span<const Term> terms = reading_.phrases.terms(support.best_sentence);
  const SentenceOutline& sentence = reading_.outline.sentences[support.best_sentence];
  const int64_t at = support.best_term;
  const auto chance_at = [&](int64_t index) {
    if (index < 1 || index >= std::ssize(terms)) return -1.0F;
    return reading_.outline.phrases[terms[index].pair].chance;
  };
  const auto echo_at = [&](int64_t index) {
    if (index < 1 || index >= std::ssize(terms)) return -1.0F;
    return supports_[terms[index].pair].best_apart_from(support.best_sentence);
  };
  float chances = 0;
  float echoes = 0;
  const int64_t begin = std::max<int64_t>(1, at - kReach);
  const int64_t end = std::min<int64_t>(std::ssize(terms), at + kReach + 1);
  for (int64_t index = begin; index < end; ++index) {
    chances += chance_at(index);
    echoes += echo_at(index);
  }
  rows.add("context.chance_before", chance_at(at - 1));
  rows.add("context.chance_after", chance_at(at + 1));
  rows.add("context.chance_around", share(chances, end - begin));
  rows.add("context.echo_around", share(echoes, end - begin));
  const auto token = reading_.document.tokens().subspan(terms.empty() ? 0 : terms[at].token);
  rows.add("context.percentage",
           token.size() > 1 && token[1].span.in(reading_.document.text()) == "%");
  rows.add("context.echo_before", echo_at(at - 1));
  rows.add("context.echo_after", echo_at(at + 1));
  rows.add("context.from_start", at);
  rows.add("context.share", share(at, terms.size()));
  rows.add("context.terms", terms.size());
  rows.add("context.role", sentence.role);
  rows.add("context.salience", sentence.salience());
  rows.add("context.sentence_position", share(support.best_sentence, scores_.size()));
}

void PhraseFeatures::add_neighbour(PhraseId id, FeatureRows& rows) const {
  const PhraseOutline& known = reading_.outline.phrases[id];
  rows.add("recurrence.word_chance", known.chance);
  rows.add("wording.word_articles", known.facts.log_articles);
  rows.add("wording.word_log_odds", known.facts.log_odds);
  rows.add("title.has_word", reading_.phrases[id].in_title);
  rows.add("abbreviation.short_form", reading_.phrases[id].is_short_form);
  rows.add("sentences.word_cubes", share(supports_[id].cubes, total_cubes_));
}

}  // namespace medsum::learned
