#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "base/error.h"
#include "document/document.h"
#include "document/readers.h"

// Whatever is read is UTF-8, and its sentences lie in order within its text.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace medsum;
  const auto check = [](Article article) {
    const Document document(std::move(article));
    uint32_t end = 0;
    for (uint32_t index = 0; index < document.sentence_count(); ++index) {
      const Span span = document.sentence(index).span;
      if (span.begin < end || span.empty() || span.end > document.text().size()) std::abort();
      if (find_invalid_utf8(document.flowed_text(index)) != std::string_view::npos) std::abort();
      if (document.positions().bytes(document.positions().of(span)) != span) std::abort();
      end = span.end;
    }
  };
  try {
    read_articles({reinterpret_cast<const char*>(data), size}, check, [](const InputError&) {});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
