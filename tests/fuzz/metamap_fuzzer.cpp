// Reads the input as MetaMap output, and aligns it with its own sentences and with a fixed text.
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/error.h"
#include "metamap/alignment.h"
#include "metamap/input.h"
#include "metamap/readers.h"

namespace {

using namespace medsum;

void align_and_check(const std::vector<metamap::Record>& records, const Article& article) {
  for (const auto& [mapping, sentence] : metamap::align(records, article).mappings) {
    const bool is_inside = !mapping.span.empty() && mapping.span.begin < mapping.span.end &&
                           mapping.span.end <= article.text.size();
    if (!is_inside || sentence >= article.sentences.size()) std::abort();
  }
}

void read_and_align(File& file) {
  const auto format = metamap::detect_format(file.head());
  if (!format) return;
  std::vector<metamap::Record> records;
  metamap::read_records(file, *format, [&](metamap::Record record) {
    metamap::decode_id(record.id);
    records.push_back(std::move(record));
  });
  const Article own = metamap::article_from(records);
  metamap::input_record(own, "");
  align_and_check(records, own);

  const std::string text =
      "Aspirin lowered fever in adults with a cold. No β-myocardial infarction.";
  align_and_check(records,
                  {.text = text, .sentences = {{{0, static_cast<uint32_t>(text.size())}}}});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    for_each_file_in({reinterpret_cast<const char*>(data), size}, "output", read_and_align);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
