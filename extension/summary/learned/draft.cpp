#include "summary/learned/draft.h"

#include <algorithm>
#include <limits>

namespace medsum::learned {

// Gives each phrase that a candidate uses its state.
class Draft::PhraseIndex {
 public:
  PhraseIndex(const Phrases& phrases, std::span<const Forecast> forecasts, float word_weight,
              std::vector<PhraseState>& states)
      : phrases_(phrases),
        forecasts_(forecasts),
        word_weight_(word_weight),

        states_(states),
        indexes_(forecasts.size(), kNone) {}

  std::vector<Use> uses(std::span<const PhraseId> ids) {
    std::vector<Use> found;
    found.reserve(ids.size());
    for (const PhraseId id : ids) {
      if (forecasts_[id].once == 0) continue;
      if (indexes_[id] == kNone) {
        indexes_[id] = static_cast<uint32_t>(states_.size());
        states_.push_back(state_of(id));
      }
      if (states_[indexes_[id]].count++ == 0) found.push_back({indexes_[id], 0});
    }
    for (Use& use : found) std::swap(use.times, states_[use.phrase].count);
    return found;
  }

 private:
  static constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

  float weight_of(PhraseId id) const {
    constexpr float kMeasurementWeight = 2.4F;  // A figure such as "0.82" says more than a word.
    if (phrases_[id].kind != PhraseKind::Word) return 1;
    const bool measurement =
        phrases_[id].numbers > 0 &&
        phrases_.document().lexicon().stems()[id].text.find_first_of(".,") != std::string::npos;
    return measurement ? kMeasurementWeight : word_weight_;
  }

  // The k-th use matches if the abstract has k at least. Uses beyond the first follow a negative
  // binomial distribution with r = 2.
  PhraseState state_of(PhraseId id) const {
    constexpr float kDispersion = 2;
    constexpr float kNegligible = 0.002F;
    const Forecast forecast = forecasts_[id];
    const float weight = weight_of(id);
    const float ratio = forecast.more / (forecast.more + kDispersion);
    float at_least = forecast.once;
    float exactly = forecast.once * (1 - ratio) * (1 - ratio);
    PhraseState state;
    float total = 0;
    uint32_t further = 0;
    for (; further < kMostUses && (further == 0 || at_least > kNegligible); ++further) {
      state.totals[further + 1] = total += weight * at_least;
      at_least -= exactly;
      exactly *=
          ratio * (static_cast<float>(further) + kDispersion) / static_cast<float>(further + 1);
    }
    std::fill(state.totals.begin() + further + 1, state.totals.end(), total);
    return state;
  }

  const Phrases& phrases_;
  std::span<const Forecast> forecasts_;
  float word_weight_;

  std::vector<PhraseState>& states_;
  std::vector<uint32_t> indexes_;  // By PhraseId.
};

Draft::Draft(const Phrases& phrases, std::span<const Forecast> forecasts,
             std::span<const Candidate> candidates, float word_weight)
    : candidates_(candidates), abbreviations_(phrases.document().article().abbreviations.size()) {
  states_.reserve(std::ranges::count_if(forecasts, [](Forecast each) { return each.once > 0; }));
  PhraseIndex index(phrases, forecasts, word_weight, states_);
  std::vector<PhraseId> ids;
  for (const Candidate& candidate : candidates) {
    ids.clear();
    for (const Term& term : phrases.terms(candidate.sentence)) {
      ids.push_back(term.word);
      ids.push_back(term.pair);
    }
    Entry& entry = entries_.emplace_back();
    entry.uses = index.uses(ids);
    entry.words = phrases.document().word_count(candidate.sentence);
    for (const ShortForm& use : candidate.readable.short_forms) {
      AbbreviationState& state = abbreviations_[use.abbreviation];
      if (use.added_words > 0) {
        entry.needs.push_back(use.abbreviation);
        if (state.added_words == 0) state.uses = index.uses(phrases.long_form(use.abbreviation));
        state.added_words = use.added_words;
      } else if (state.added_words == 0) {
        entry.defines.push_back(use.abbreviation);
      }
    }
  }
}

void Draft::restart(Prices prices) {
  while (!chosen_.empty()) remove(chosen_.back());
  value_ = 0;
  prices_ = prices;
}

void Draft::add(uint32_t candidate) {
  value_ += adjustment(candidate);
  change(candidate, 1);
  chosen_.push_back(candidate);
}

void Draft::remove(uint32_t candidate) {
  chosen_.erase(std::find(chosen_.rbegin(), chosen_.rend(), candidate).base() - 1);
  change(candidate, -1);
  value_ -= adjustment(candidate);
}

float Draft::gain_of(std::span<const Use> uses) const {
  float sum = 0;
  for (const Use use : uses) {
    const PhraseState& state = states_[use.phrase];
    sum += state.worth(state.count + use.times) - state.worth(state.count);
  }
  return sum;
}

double Draft::gain(uint32_t candidate) const {
  float sum = gain_of(entries_[candidate].uses);
  for (const uint32_t abbreviation : entries_[candidate].needs) {
    const AbbreviationState& state = abbreviations_[abbreviation];
    if (state.needed + state.defined == 0) sum += gain_of(state.uses);
  }
  return sum + adjustment(candidate);
}

int64_t Draft::words_with(uint32_t candidate) const {
  const Entry& entry = entries_[candidate];
  int64_t readable = readable_words_ + candidates_[candidate].readable.words;
  for (const uint32_t abbreviation : entry.needs) {
    const AbbreviationState& state = abbreviations_[abbreviation];
    if (state.needed + state.defined == 0) readable += state.added_words;
  }
  for (const uint32_t abbreviation : entry.defines) {
    const AbbreviationState& state = abbreviations_[abbreviation];
    if (state.spelled_out()) readable -= state.added_words;
  }
  return std::max(readable, verbatim_words_ + entry.words);
}

void Draft::change(uint32_t candidate, int step) {
  Entry& entry = entries_[candidate];
  entry.chosen = step > 0;

  verbatim_words_ += step * int64_t{entry.words};
  readable_words_ += step * int64_t{candidates_[candidate].readable.words};
  change_phrases(entry.uses, step);
  for (const uint32_t id : entry.needs) change_abbreviation(id, &AbbreviationState::needed, step);
  for (const uint32_t id : entry.defines)
    change_abbreviation(id, &AbbreviationState::defined, step);
}

void Draft::change_phrases(std::span<const Use> uses, int step) {
  double difference = 0;  // In double precision, so that undoing a change restores the value.
  for (const Use use : uses) {
    PhraseState& state = states_[use.phrase];
    const double before = state.worth(state.count);
    state.count += step * use.times;
    difference += state.worth(state.count) - before;
  }
  value_ += difference;
}

void Draft::change_abbreviation(uint32_t abbreviation, int AbbreviationState::*counter, int step) {
  AbbreviationState& state = abbreviations_[abbreviation];
  const bool was_spelled_out = state.spelled_out();
  state.*counter += step;
  if (state.spelled_out() == was_spelled_out) return;
  const int direction = was_spelled_out ? -1 : 1;
  readable_words_ += direction * int64_t{state.added_words};
  change_phrases(state.uses, direction);
}

double Draft::adjustment(uint32_t candidate) const {
  const Candidate& own = candidates_[candidate];
  const auto is_chosen = [&](size_t index, uint32_t sentence) {
    return index < entries_.size() && has(index) && candidates_[index].sentence == sentence;
  };
  double words = own.bonus - prices_.length_penalty * entries_[candidate].words;

  if (!is_chosen(candidate - 1, own.sentence - 1)) words -= own.penalty_alone;
  if (is_chosen(candidate + 1, own.sentence + 1)) words += candidates_[candidate + 1].penalty_alone;
  return words * prices_.word;
}

}  // namespace medsum::learned
