// Semantic types for vocabularies that have none, from vocabulary/data/derived_types.txt.
#pragma once

#include <string_view>

#include "vocabulary/readers/terminology.h"

namespace medsum {

// The type that the file gives to `key`, such as "MSH:C04", or null.
const Terminology::Type* derived_type(std::string_view key);

}  // namespace medsum
