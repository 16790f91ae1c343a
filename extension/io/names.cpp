#include "io/names.h"

#include <algorithm>
#include <initializer_list>

#include "base/error.h"
#include "base/strings.h"
#include "text/unicode.h"

namespace medsum::io {
namespace {

bool ends_with_any(std::string_view path, std::initializer_list<std::string_view> endings) {
  const std::string name = to_lower(base_name(path));
  return std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(end); });
}

// The suffixes of split(1), "aa" to "az" and on to "cz", and those of 7-Zip, from "001".
std::optional<uint32_t> part_number(std::string_view suffix) {
  const std::string letters = to_lower(suffix);
  if (letters.size() == 2 && letters[0] >= 'a' && letters[0] <= 'c' && is_lower(letters[1])) {
    return (letters[0] - 'a') * 26 + (letters[1] - 'a') + 1;
  }
  if (suffix.size() < 2 || suffix.size() > 3 || !std::ranges::all_of(suffix, is_digit)) return {};
  return std::stoi(letters);
}

}  // namespace

bool is_clutter(std::string_view path) {
  return std::ranges::any_of(split(path, '/'), [](std::string_view part) {
    if (part.starts_with('.')) return part != "." && part != "..";
    // The last is the installer that comes with the UMLS: programs, and sample tables.
    return part == "__MACOSX" || part == "Thumbs.db" || part == "desktop.ini" ||
           part == "mmsys.zip";
  });
}

bool is_packaged_document(std::string_view path) {
  return ends_with_any(path, {".docx", ".docm", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods", ".odp",
                              ".epub", ".pages", ".jar"});
}

std::string printable_name(std::string name) {
  try {
    require_utf8(name);
    return name;
  } catch (const InputError&) {
    constexpr std::string_view kDigits = "0123456789ABCDEF";
    std::string escaped;
    for (const char byte : name) {
      escaped += is_ascii(byte) ? concat(byte)
                                : concat('%', kDigits[byte >> 4 & 0xF], kDigits[byte & 0xF]);
    }
    return escaped;
  }
}

std::optional<Part> part_in(std::string_view path) {
  const bool is_gzipped = ends_with_any(path, {".gz"});
  if (is_gzipped) path.remove_suffix(3);
  const size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) return {};
  const std::optional<uint32_t> number = part_number(path.substr(dot + 1));
  const std::string_view whole = path.substr(0, dot);
  if (!number || !ends_with_any(whole, {".rrf", ".gz", ".tgz", ".tar", ".zip", ".nlm"})) return {};
  return Part{whole, *number, is_gzipped};
}

}  // namespace medsum::io
