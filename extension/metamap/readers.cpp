#include "metamap/readers.h"

#include "base/error.h"
#include "base/strings.h"
#include "text/unicode.h"

namespace medsum::metamap {
namespace {

// Whether `first` occurs with only white space between it and `second`.
bool has_pair(std::string_view text, std::string_view first, std::string_view second) {
  for (size_t at = 0; (at = text.find(first, at)) != std::string_view::npos;) {
    at += first.size();
    if (trim(text.substr(at)).starts_with(second)) return true;
  }
  return false;
}

void require_utf8_record(const Record& record) {
  try {
    require_utf8(record.id);
    for (const Passage& passage : record.passages) {
      require_utf8(passage.text);
      for (const Mapping& mapping : passage.mappings) {
        require_utf8(concat(mapping.cui, ' ', mapping.name, ' ', mapping.semantic_types));
      }
    }
  } catch (const InputError&) {
    fail_at(record.line, "the record that starts here is not UTF-8; convert the file with iconv");
  }
}

}  // namespace

std::optional<Format> detect_format(std::string_view head) {
  head = trim(without_byte_order_mark(head));
  if (has_pair(head, "<MMO>", "<CmdLine>") || has_pair(head, "<MMO>", "<Args>") ||
      has_pair(head, "<!DOCTYPE", "MMO")) {
    return Format::Xml;
  }
  const bool is_lite_json = has_pair(head, "[", "{") && has_pair(head, "\"evlist\"", ":");
  if (is_lite_json || has_pair(head, "{", "\"AllDocuments\"")) return Format::Json;

  std::optional<Format> format;
  for (const std::string_view raw_line : split(head, line_end_of(head))) {
    const std::string_view line = without_prompts(raw_line);
    if (starts_human_utterance(line)) return Format::Human;
    if (starts_prolog_record(line)) return Format::Prolog;
    if (is_mmi_line(line)) return Format::Mmi;
    if (line == "Control options:" || (contains(line, "/SKRrun.") && contains(line, ".BINARY."))) {
      format = Format::BannerOnly;
    }
  }
  return format;
}

void read_records(File& file, Format format, const RecordReceiver& receive) {
  const RecordReceiver checked = [&](Record record) {
    require_utf8_record(record);
    receive(std::move(record));
  };
  Scanner scanner(file);
  switch (format) {
    case Format::Human:
      return read_human(scanner, checked);
    case Format::Prolog:
      return read_prolog(scanner, checked);
    case Format::Mmi:
      return read_mmi(scanner, checked);
    case Format::Xml:
      return read_xml(scanner, checked);
    case Format::Json:
      return read_json(scanner, checked);
    case Format::BannerOnly:
      fail_at(1,
              "MetaMap's banner is followed by no output. Check that its tagger was running, or "
              "give MetaMap an output file");
  }
}

}  // namespace medsum::metamap
