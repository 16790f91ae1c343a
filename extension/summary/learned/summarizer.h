// The `learned` method: the sentences that come closest to the abstract that the authors would
// write.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "summary/learned/flaws.h"
#include "summary/learned/model.h"
#include "summary/learned/query.h"
#include "summary/learned/search.h"
#include "summary/selection.h"

namespace medsum::learned {

// Tuned on the development articles. Only the ablation changes them.
struct Settings {
  float flaw_weight = 1;  // Scales every penalty.
  SearchSettings search;
};

class Summarizer {
 public:
  explicit Summarizer(const Document& document, std::optional<Query> query = std::nullopt,
                      const Model& model = Model::built_in());

  Summary summarize(Budget budget, const Settings& settings = {}) const;

  const Reading& reading() const { return reading_; }
  // The expected share of the sentence's word pairs that are in the abstract.
  float score(uint32_t sentence) const { return scores_[sentence]; }
  // The share of the query that the sentence holds; 0 without a query.
  float relevance(uint32_t sentence) const { return relevance_ ? relevance_->shares[sentence] : 0; }

 private:
  float query_fit(uint32_t sentence) const;
  std::vector<uint32_t> shortlist(Budget budget) const;
  Candidate candidate(uint32_t sentence, const FlawFinder& flaws, const Settings& settings) const;
  Summary ranked(std::span<const uint32_t> sentences, std::span<const Forecast> forecasts) const;

  const Model& model_;
  Reading reading_;
  std::vector<float> scores_;
  std::optional<Relevance> relevance_;
  std::optional<uint32_t> introduction_;  // Of a case report's patient.
  float best_score_ = 0;
  float best_relevance_ = 0;
};

// The part of a structured abstract that each sentence belongs under.
std::vector<Part> parts_of(const Document& document);

}  // namespace medsum::learned
