#include <cstdint>

#include "../index/tampering.h"
#include "base/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    medsum::test::use_everything(medsum::test::tampered_vocabulary({data, size}));
  } catch (const medsum::Error&) {
  }
  return 0;
}
