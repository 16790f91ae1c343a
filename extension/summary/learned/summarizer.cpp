#include "summary/learned/summarizer.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "base/interrupt.h"
#include "summary/learned/reasons.h"

namespace medsum::learned {
namespace {

// Penalties, as shares of what a sentence's words would earn if they were spent on others.
constexpr float kFragment = 1.5F;
constexpr float kBoilerplate = 1.5F;
constexpr float kPointsElsewhere = 1;
constexpr float kBorrowed = 0.8F;
constexpr float kTightDependence = 1;
constexpr float kLooseDependence = 0.15F;
// Bonuses, likewise: for introducing a patient, and for fitting a query best.
constexpr float kIntroduction = 0.7F;
constexpr float kQueryWeight = 3;

Hash wording_of(const Phrases& phrases, uint32_t sentence) {
  Hash hash = 0;
  for (const Term& term : phrases.terms(sentence)) hash = hash_pair(hash, phrases.word(term).hash);
  return hash;
}

}  // namespace

Summarizer::Summarizer(const Document& document, std::optional<Query> query, const Model& model)
    : model_(model), reading_(document, model.table()), scores_(model.score_sentences(reading_)) {
  if (scores_.empty()) return;
  best_score_ = std::ranges::max(scores_);
  introduction_ = patient_introduction(reading_.phrases);
  if (!query) return;
  relevance_ = measure_relevance(reading_, model.table(), *query);
  best_relevance_ = std::ranges::max(relevance_->shares);
}

// From 0 to 1. A question is answered by findings more often than by methods or background.
float Summarizer::query_fit(uint32_t sentence) const {
  if (best_relevance_ == 0) return 0;
  const float relative = relevance(sentence) / best_relevance_;
  const bool finding = reading_.outline.sentences[sentence].part >= Part::Results;
  return relative * relative * std::sqrt(best_relevance_) * (finding ? 1 : 0.4F) *
         (0.6F + 0.4F * scores_[sentence] / best_score_);
}

// The best sentences, several times the summary's length, in order. Repeats are left out.
std::vector<uint32_t> Summarizer::shortlist(Budget budget) const {
  constexpr double kLengths = 2.2;
  constexpr size_t kSpareSentences = 18;
  const Document& document = reading_.document;
  std::vector<float> promise = scores_;
  for (uint32_t sentence = 0; sentence < promise.size(); ++sentence) {
    promise[sentence] += best_score_ * (sentence == introduction_ ? 1 : query_fit(sentence));
  }
  std::vector<uint32_t> listed;
  std::unordered_set<Hash> wordings;
  double words = 0;
  size_t spares = 0;
  InterruptTicker tick;
  for (const uint32_t sentence : best_first(promise)) {
    tick();
    if (!wordings.insert(wording_of(reading_.phrases, sentence)).second) continue;
    const bool too_long = document.word_count(sentence) > budget.words;
    if (too_long && !listed.empty()) continue;
    listed.push_back(sentence);
    words += document.word_count(sentence);
    const bool enough = words > kLengths * budget.words ||
                        static_cast<double>(listed.size()) > kLengths * budget.sentences;
    if (enough && ++spares > kSpareSentences) break;
  }
  std::ranges::sort(listed);
  return listed;
}

Candidate Summarizer::candidate(uint32_t sentence, const FlawFinder& finder,
                                const Settings& settings) const {
  constexpr float kLeastPenalizedWords = 12;
  const Flaws flaws = finder.find(sentence);
  const auto words = static_cast<float>(reading_.document.word_count(sentence));
  const float penalty = settings.flaw_weight * std::max(words, kLeastPenalizedWords);
  const float severity = (flaws.fragment ? kFragment : 0) + (flaws.boilerplate ? kBoilerplate : 0) +
                         (flaws.points_elsewhere ? kPointsElsewhere : 0) +
                         (flaws.borrowed ? kBorrowed : 0);
  const float dependence = flaws.dependence == Dependence::Tight   ? kTightDependence
                           : flaws.dependence == Dependence::Loose ? kLooseDependence
                                                                   : 0;
  // A query raises the stakes of a sentence, and of its flaws with them.
  const float lift =
      kQueryWeight * query_fit(sentence) + (sentence == introduction_ ? kIntroduction : 0);
  return {.sentence = sentence,
          .readable = readable_size(reading_.document, sentence, reading_.phrases.asides(sentence)),

          .bonus = lift * words - severity * penalty * (1 + lift / 2),
          .penalty_alone = dependence * penalty};
}

Summary Summarizer::summarize(Budget budget, const Settings& settings) const {
  const Document& document = reading_.document;
  if (document.sentence_count() == 0) return {};
  const bool all_fits =
      document.word_count() <= budget.words && document.sentence_count() <= budget.sentences;
  std::vector<uint32_t> sentences(document.sentence_count());
  std::iota(sentences.begin(), sentences.end(), 0);
  if (!all_fits) sentences = shortlist(budget);
  const std::vector<Forecast> forecasts =
      model_.forecast(reading_, scores_, phrases_of(reading_.phrases, sentences));
  if (all_fits) return ranked(sentences, forecasts);

  const FlawFinder flaws(reading_);
  std::vector<Candidate> candidates;
  for (const uint32_t sentence : sentences) {
    if (candidates.size() % 256 == 0) check_interrupt();
    candidates.push_back(candidate(sentence, flaws, settings));
  }
  std::vector<uint32_t> chosen =
      search(reading_.phrases, forecasts, candidates, budget, settings.search);
  for (uint32_t& index : chosen) index = sentences[index];
  return ranked(chosen, forecasts);
}

Summary Summarizer::ranked(std::span<const uint32_t> sentences,
                           std::span<const Forecast> forecasts) const {
  Summary summary;
  for (const uint32_t sentence : sentences) {
    if (summary.size() % 256 == 0) check_interrupt();
    summary.push_back({.sentence = sentence,
                       .score = scores_[sentence] + query_fit(sentence),
                       .why = reasons_for(reading_, sentence, forecasts, relevance_)});
  }
  std::ranges::stable_sort(summary, std::greater<>(), &Pick::score);
  return summary;
}

std::vector<Part> parts_of(const Document& document) {
  const Outline outline(Phrases(document), Model::built_in().table());
  std::vector<Part> parts;
  for (const SentenceOutline& sentence : outline.sentences) parts.push_back(sentence.part);
  return parts;
}

}  // namespace medsum::learned
