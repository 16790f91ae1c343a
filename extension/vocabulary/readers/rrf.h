// The Rich Release Format of the UMLS, and MedGen's variant of it: fields that each end with '|',
// with no quoting. Where the first line is a header, as in MedGen, columns are read by name.
#pragma once

#include <functional>

#include "io/files.h"
#include "vocabulary/readers/rows.h"

namespace medsum {

// `select` runs on the workers, before `sink`, and may remove rows. Throws InputError, with the
// line, for a row that has the wrong number of fields.
void read_rrf(File& file, Table table, const std::function<void(RowBlock&)>& select,
              const RowSink& sink);

}  // namespace medsum
