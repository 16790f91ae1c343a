#include "summary/learned/model.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "embedded/summarizer_weights.h"
#include "models/linear.h"

namespace medsum::learned {
namespace {

std::vector<float> probabilities(const BoostedTrees& trees, const FeatureRows& rows) {
  if (!rows.values().empty() && rows.names().size() != trees.feature_count()) {
    throw Error("the summarizer's weights are for other features; run ./dev train summarizer");
  }
  std::vector<float> values = trees.predict_rows(rows.values());
  for (float& value : values) value = static_cast<float>(logistic(value));
  return values;
}

}  // namespace

std::vector<float> score_sentences(const Reading& reading, const BoostedTrees& trees) {
  return probabilities(trees, sentence_features(reading));
}

Model::Model(const Weights& weights)
    : table_(weights),
      sentences_(weights, "sentences"),
      words_{{weights, "words.once"}, {weights, "words.more"}},
      pairs_{{weights, "pairs.once"}, {weights, "pairs.more"}} {}

const Model& Model::built_in() {
  static const Model model{Weights(embedded::summarizer_weights())};
  return model;
}

std::vector<Forecast> Model::forecast(const Reading& reading,
                                      std::span<const float> sentence_scores,
                                      const PhraseList& wanted) const {
  constexpr size_t kBatch = 256;  // Rows that stay in the cache.
  const PhraseFeatures features(reading, sentence_scores);
  std::vector<Forecast> forecasts(reading.phrases.all().size());
  const auto fill = [&](std::span<const PhraseId> ids, const PhraseTrees& trees) {
    for (; !ids.empty(); ids = ids.subspan(std::min(kBatch, ids.size()))) {
      const FeatureRows rows = features.rows(ids.first(std::min(kBatch, ids.size())));
      const std::vector<float> once = probabilities(trees.once, rows);
      const std::vector<float> log_more = trees.more.predict_rows(rows.values());
      for (size_t row = 0; row < once.size(); ++row)
        forecasts[ids[row]] = {once[row], std::exp(log_more[row])};
    }
  };
  fill(wanted.words, words_);
  fill(wanted.pairs, pairs_);
  return forecasts;
}

}  // namespace medsum::learned
