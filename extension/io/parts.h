// Split files, read as one.
#pragma once

#include <vector>

#include "io/stream.h"

namespace medsum::io {

// Sorts by path, and puts one entry in place of the parts of each split file. The .nlm files of a
// UMLS release count as one folder, since a table's parts can be spread over them. Throws
// InputError if a part is missing.
std::vector<Entry> sort_and_join(std::vector<Entry> entries);

}  // namespace medsum::io
