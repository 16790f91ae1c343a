// Everything that comes from the words of the concepts' terms and definitions.
#pragma once

#include "vocabulary/compiler/concepts.h"
#include "vocabulary/compiler/relations.h"
#include "vocabulary/compiler/types.h"

namespace medsum {

// Reads MRDEF and writes the sections Profiles, TypeWords and TermBuckets, working on all cores.
// Returns the number of distinct terms.
size_t compile_wording(VocabularyTables& tables, const Concepts& concepts, const Types& types,
                       const Numbering& numbering, PageWriter& writer);

}  // namespace medsum
