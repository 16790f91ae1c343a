// Bytes to articles. The format is told from the content. Errors are InputError, with the line.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "document/article.h"
#include "text/unicode.h"

namespace medsum {

inline constexpr size_t kMaxDocumentBytes = size_t{64} << 20;

// One document: JATS, a PubMed, MEDLINE or RIS record, or text with optional headings and simple
// markup. Several articles, or text that is only a path, URL or identifier, are errors.
Article read_article(std::string_view bytes, Encoding encoding = Encoding::Declared);

// Every article of a file that may hold several.
void read_articles(std::string_view bytes, const std::function<void(Article)>& receive);

}  // namespace medsum
