// Builds the index from the vocabulary tables. The result does not depend on the order of their
// rows or on the number of threads.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "vocabulary/pages.h"

namespace medsum {

// The tables, under NLM's names for them and their columns. Each is scanned once.
class VocabularyTables {
 public:
  using Columns = std::initializer_list<std::string_view>;
  using Row = std::span<const std::string_view>;  // Valid during the visit. NULL is empty.

  virtual ~VocabularyTables() = default;

  // Visits the rows of `table` ("mrconso"), if there is such a table, with the values of the
  // required columns and then the optional ones. An optional column that it lacks is empty.
  virtual void scan(std::string_view table, Columns required, Columns optional,
                    const std::function<void(Row)>& visit) = 0;
};

struct CompiledIndex {
  std::string digest;  // Of the manifest.
  uint64_t concepts = 0;
  uint64_t terms = 0;      // Distinct keys, with the variants that were derived.
  uint64_t relations = 0;  // Distinct pairs of concepts.
  uint64_t bytes = 0;
};

CompiledIndex compile_vocabulary(VocabularyTables& tables, const PageSink& sink);

}  // namespace medsum
