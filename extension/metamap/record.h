// One input record of MetaMap or MetaMapLite, whatever the format of the output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "metamap/mapping.h"

namespace medsum::metamap {

// A piece of the input that the output repeats: a sentence, or just a term.
struct Passage {
  std::string text;
  std::vector<Mapping> mappings;  // In MetaMap's order. Their spans refer to `text`.
  bool is_title = false;
  // Terms only: where MetaMap saw it, in characters. The term's words may lie apart in there.
  Span place;
};

struct Record {
  std::string id;
  uint64_t line = 0;           // Where it starts in its file.
  bool has_sentences = false;  // Otherwise the passages are terms.
  std::vector<Passage> passages;
  size_t unlocated = 0;  // Mappings that the output does not tie to any of its words.
};

using RecordReceiver = std::function<void(Record)>;

}  // namespace medsum::metamap
