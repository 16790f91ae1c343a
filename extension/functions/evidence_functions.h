#pragma once

#include <vector>

#include "evidence/keyphrases.h"
#include "functions/request.h"

namespace medsum {

// The normalised keyphrases that the options ask for: the user's own, or an extractor's.
std::vector<Keyphrase> requested_keyphrases(const Request& request);

}  // namespace medsum
