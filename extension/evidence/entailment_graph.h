// Entailment between all the sentences of a document (Chachra et al. 2016, section 3.3.2).
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "document/document.h"

namespace medsum {

class Vocabulary;

enum class EntailmentModel : uint8_t { Biomedical, Simset };

struct EntailmentSettings {
  EntailmentModel model = EntailmentModel::Biomedical;
  double threshold = 0.5;  // Inclusive.
  const Vocabulary* vocabulary = nullptr;
};

struct Entailment {
  uint32_t premise = 0;  // Indexes in the document.
  uint32_t hypothesis = 0;
  double score = 1;
};

// Every ordered pair that reaches the threshold, by premise and then hypothesis. An index skips
// only pairs that cannot. More than kMaxEntailments are an InputError.
inline constexpr size_t kMaxEntailments = 20'000'000;
std::vector<Entailment> entailment_graph(const Document& document,
                                         const EntailmentSettings& settings);

// A graph with the same paths, in which a repeated sentence is linked only to its first occurrence.
std::vector<Entailment> entailment_paths(const Document& document,
                                         const EntailmentSettings& settings);

}  // namespace medsum
