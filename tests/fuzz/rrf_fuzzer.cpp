#include <cstdint>

#include "base/error.h"
#include "vocabulary/readers/rrf.h"
#include "vocabulary/readers/subset.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace medsum;
  Subset subset({"MSH"}, {"ENG"});
  for (const Table table : {Table::Mrconso, Table::Mrhier, Table::Mrrel, Table::Srstr}) {
    try {
      for_each_file_in({data, data + size}, "input", [&](File& file) {
        read_rrf(
            file, table, [&](RowBlock& rows) { subset.select(rows); },
            [&](const RowBlock& rows) { subset.record(rows); });
      });
    } catch (const Error&) {
    }
  }
  return 0;
}
