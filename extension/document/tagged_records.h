// The line formats of reference managers: MEDLINE text (.nbib) and RIS.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/readers.h"

namespace medsum {

enum class TaggedFormat : uint8_t { Medline, Ris };

// Holds one record at a time, and hands it on as it ends.
class TaggedRecordReader {
 public:
  TaggedRecordReader(TaggedFormat format, const ArticleReceiver& receive,
                     const FaultReceiver& reject)
      : format_(format), receive_(receive), reject_(reject) {}

  void feed(std::string_view bytes);  // The next part, cut anywhere.
  void finish();

 private:
  void read_line(std::string_view line);
  void finish_record();

  TaggedFormat format_;
  const ArticleReceiver& receive_;
  const FaultReceiver& reject_;
  std::string partial_line_;
  bool follows_return_ = false;
  uint64_t line_number_ = 0;
  uint64_t offset_ = 0;  // Of the next line.
  size_t record_bytes_ = 0;
  std::vector<std::pair<std::string, std::string>> fields_;  // Tag and value.
  std::string fault_;                                        // The first in this record.
};

struct TaggedField {
  std::string_view tag;  // Empty if the line starts no field.
  std::string_view value;
};
TaggedField leading_field(std::string_view line);  // "AB  - text"

}  // namespace medsum
