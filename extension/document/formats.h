// Tells a document's format from its first bytes.
#pragma once

#include <cstdint>
#include <string_view>

namespace medsum {

enum class Format : uint8_t { Text, ArticleXml, Medline, Ris, Unreadable };

struct DetectedFormat {
  Format format = Format::Text;
  std::string_view problem;  // Why it is Unreadable, and what to do.
  std::string_view root;     // The root element, if it is XML.
};

DetectedFormat detect_format(std::string_view head);

// Throws InputError, giving the right call, if `text` is only a path, a URL or an identifier.
void refuse_mere_reference(std::string_view text);

}  // namespace medsum
