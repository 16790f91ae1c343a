#include <array>
#include <cstdint>

#include "base/error.h"
#include "io/files.h"
#include "vocabulary/readers/recognise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    medsum::for_each_file_in({data, data + size}, "input", [](medsum::File& file) {
      medsum::recognise_vocabulary(file);
      std::array<char, 4096> buffer{};
      while (file.read(buffer) > 0) {
      }
    });
  } catch (const medsum::Error&) {
  }
  return 0;
}
