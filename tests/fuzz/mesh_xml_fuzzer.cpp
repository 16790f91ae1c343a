#include <cstdint>

#include "base/error.h"
#include "vocabulary/readers/terminology.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace medsum;
  try {
    for_each_file_in({data, data + size}, "input",
                     [](File& file) { write_rows(read_mesh_xml(file), [](const RowBlock&) {}); });
  } catch (const Error&) {
  }
  return 0;
}
