#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "support/xml_reading.h"

// What is read in pieces without an error has the records of the whole.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view xml(reinterpret_cast<const char*>(data), size);
  const medsum::test::XmlReading pieces(xml, 300);
  if (!pieces.error.empty()) return 0;
  const medsum::test::XmlReading whole(xml, 0);
  if (!whole.error.empty() || whole.records != pieces.records) std::abort();
  return 0;
}
