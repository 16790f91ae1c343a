#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "document/document.h"
#include "document/readers.h"

namespace medsum::test {

// "Section: First sentence. | Second sentence.", naming each section where it starts.
inline std::string outline(const Article& article) {
  const Document document(article);
  std::vector<std::string> sentences;
  for (uint32_t index = 0; index < document.sentence_count(); ++index) {
    const bool is_new = document.section(index) != (index > 0 ? document.section(index - 1) : "");
    sentences.push_back(
        concat(is_new ? concat(document.section(index), ": ") : "", document.flowed_text(index)));
  }
  return join(sentences, " | ");
}

inline std::string outline(std::string_view bytes) { return outline(read_article(bytes)); }

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace medsum::test
