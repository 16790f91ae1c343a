// The ways to choose among a mention's candidate concepts, behind one call.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "senses/ppr.h"
#include "senses/terms.h"

namespace medsum {

// All but Context are from Plaza et al. (2011), section 4.
enum class Strategy : uint8_t { First, All, Ppr, PprW2w, Jdi, Weighted, Context };
inline std::vector<std::string> strategy_names() {
  return {"first", "all", "ppr", "ppr_w2w", "jdi", "weighted", "context"};
}

struct SenseSettings {
  Strategy strategy = Strategy::Context;
  Strategy weight_by = Strategy::Jdi;  // What chooses for Weighted.
  Scope scope;
  Convergence convergence;
  bool exact = false;
};

// Sets `chosen` and `score` of every sense. A mention's scores sum to 1, and one of its senses is
// chosen, except by All.
void disambiguate(Mentions& mentions, const Document& document, const Vocabulary& vocabulary,
                  const SenseSettings& settings);

}  // namespace medsum
