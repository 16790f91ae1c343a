#pragma once

#include "functions/request.h"
#include "summary/selection.h"

namespace medsum {

// The length that `words`, `sentences` or `ratio` asks for, or else the method's default.
Budget requested_budget(const Request& request, Budget fallback);
Budget requested_budget(const Options& options, uint64_t total_words, Budget fallback);

// The summary by the requested `method`.
Summary summarize(const Request& request);

}  // namespace medsum
