// Entailment between two texts, each of which may have several sentences.
#pragma once

#include <string_view>

#include "evidence/entailment_graph.h"

namespace medsum {

// Texts up to this size are compared whole; longer ones sentence by sentence.
inline constexpr size_t kLongestWholeText = 1000;
inline constexpr size_t kMaxHypothesisBytes = 10'000;

// For `biomedical`, each sentence of a long hypothesis must follow from some sentence of a long
// premise. A hypothesis above kMaxHypothesisBytes is an InputError, unless
// it is the premise.
double entailment_between(std::string_view premise, std::string_view hypothesis,
                          const EntailmentSettings& settings);

}  // namespace medsum
