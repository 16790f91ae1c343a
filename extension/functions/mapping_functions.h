#pragma once

#include "functions/request.h"
#include "vocabulary/mentions.h"

namespace medsum {

// The document's mentions with all their senses: its stored mappings or the built-in matcher's,
// as option `mappings` says.
Mentions find_mentions(const Request& request);

}  // namespace medsum
