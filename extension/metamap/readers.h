// Reads the output of MetaMap (1999 to 2020) and MetaMapLite, as captured: with banners, prompts
// and any number of records. Errors are InputError and start with "line N: ".
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/files.h"
#include "metamap/record.h"
#include "metamap/scanner.h"

namespace medsum::metamap {

enum class Format : uint8_t {
  Human,
  Prolog,
  Mmi,
  Xml,
  Json,
  BannerOnly,  // A run that printed no record.
};

// The format that the start of a file shows, if it is MetaMap's.
std::optional<Format> detect_format(std::string_view head);

// Streams the records in order. Output without CUIs, or that is cut off, is an error.
void read_records(File& file, Format format, const RecordReceiver& receive);

// Each format is in the file of its name. A line comes without its prompts.
bool starts_human_utterance(std::string_view line);
bool starts_prolog_record(std::string_view line);
bool is_mmi_line(std::string_view line);
void read_human(Scanner& scanner, const RecordReceiver& receive);
void read_prolog(Scanner& scanner, const RecordReceiver& receive);
void read_mmi(Scanner& scanner, const RecordReceiver& receive);
void read_xml(Scanner& scanner, const RecordReceiver& receive);
void read_json(Scanner& scanner, const RecordReceiver& receive);

}  // namespace medsum::metamap
