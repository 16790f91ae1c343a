// Keeps concept identifiers in step when vocabularies are added or replaced.
#pragma once

#include <cstdint>
#include <string>

#include "sqlite/database.h"

namespace medsum {

struct MergeCounts {
  uint64_t merged_concepts = 0;
  uint64_t updated_mappings = 0;
};

// Decides afresh which MeSH and OBO concepts are the same as another vocabulary's, and sets the
// CUIs of their rows. Then moves each stored mapping whose concept has gone to its successor.
MergeCounts merge_vocabularies(sqlite::Database& database, const std::string& schema);

}  // namespace medsum
