// The `why` column: what got a sentence into the summary, in plain terms.
#pragma once

#include <optional>
#include <span>

#include "base/json.h"
#include "summary/learned/model.h"
#include "summary/learned/query.h"

namespace medsum::learned {

// {"part": "Results", "key_terms": ["mortality", …], "reasons": ["opens the discussion", …]},
// and "query_terms" if there is a query.
Json::Object reasons_for(const Reading& reading, uint32_t sentence,
                         std::span<const Forecast> forecasts,
                         const std::optional<Relevance>& relevance);

}  // namespace medsum::learned
