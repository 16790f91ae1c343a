// The hybrid method of Chachra et al. (2016, section 3.3): candidates from outcomes and
// keyphrases, improved along the entailment graph.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "evidence/entailment_graph.h"
#include "summary/selection.h"

namespace medsum {

inline constexpr uint32_t kBaselineSentences = 5;

// The two baselines' scores of every sentence.
struct BaselineScores {
  std::vector<double> outcome;
  std::vector<double> keyphrases;  // Counts.

  // The mean of the outcome score and the keyphrase count as a share of the highest; from 0 to 1.
  std::vector<double> combined() const;
};

struct Candidate {
  uint32_t sentence = 0;
  bool by_outcome = false;
  bool by_keyphrases = false;
};

// The best `count` sentences of each baseline, in document order.
std::vector<Candidate> hybrid_candidates(const Document& document, const BaselineScores& scores,
                                         uint32_t count);

// The paper's function f.
enum class Preference : uint8_t { MaxScore, MaxLength, MinLength };

struct HybridInput {
  std::span<const Candidate> candidates;  // In document order, without repeats.
  std::span<const Entailment> entailments;
  std::span<const double> scores;  // One per sentence.
  Preference prefer = Preference::MaxScore;
  Budget budget;
};

// The result depends on which sentences can be reached from which, not on the order of the edges.
Summary hybrid_summary(const Document& document, const HybridInput& input);

}  // namespace medsum
