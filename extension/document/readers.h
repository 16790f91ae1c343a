// Bytes to articles. The format is told from the content. Errors are InputError, with the line.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "base/error.h"
#include "document/article.h"
#include "text/unicode.h"

namespace medsum {

class File;

inline constexpr size_t kMaxDocumentBytes = size_t{64} << 20;
inline constexpr std::string_view kTooLarge = "the document is larger than the limit of 64 MB";

// One document: JATS, a PubMed, MEDLINE or RIS record, or text with optional headings and simple
// markup. Several articles, or text that is only a path, URL or identifier, are errors.
Article read_article(std::string_view bytes, Encoding encoding = Encoding::Declared);

using ArticleReceiver = std::function<void(Article)>;
using FaultReceiver = std::function<void(const InputError&)>;

// Every article of a file that may hold several. A bad record goes to `reject` and the others go
// on; without `reject` it is thrown. A fault that hides the rest, such as malformed XML, is thrown.
void read_articles(std::string_view bytes, const ArticleReceiver& receive,
                   const FaultReceiver& reject = {});
// The same for a file of any size: it holds a few megabytes at a time.
void read_articles(File& file, const ArticleReceiver& receive, const FaultReceiver& reject = {});

// Whether a file met in a folder or archive is meant to be an article, judging by its name and
// File::head(). Images, PDFs, spreadsheets, hidden files and other kinds of XML are not.
bool is_article_candidate(std::string_view path, std::string_view head);

}  // namespace medsum
