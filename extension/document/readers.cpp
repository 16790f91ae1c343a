#include "document/readers.h"

#include <optional>
#include <utility>

#include "base/strings.h"
#include "document/formats.h"
#include "document/plain_text.h"
#include "document/tagged_records.h"
#include "document/xml_records.h"
#include "document/xml_stream.h"
#include "io/files.h"
#include "text/word_set.h"

namespace medsum {
namespace {

Article text_article(std::string_view text) {
  require_utf8(text);
  if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw InputError(concat("this is binary data, not text: it has a zero byte at offset ", zero));
  }
  refuse_mere_reference(text);
  return plain_text_article(text);
}

void read_text(const NextPart& next, const ArticleReceiver& receive) {
  std::string text;
  for (std::string_view part; text.size() <= kMaxDocumentBytes && !(part = next()).empty();) {
    text += part;
  }
  if (text.size() > kMaxDocumentBytes) throw InputError(std::string(kTooLarge));
  receive(text_article(text));
}

// Without `next`, the head is the whole. With it, `next` starts again at the first byte.
void read_parts(std::string_view head, const NextPart& next, Encoding encoding,
                const ArticleReceiver& receive, FaultReceiver reject) {
  if (!reject) reject = [](const InputError& fault) { throw fault; };
  const DetectedFormat detected = detect_format(head);
  if (detected.format == Format::Unreadable) throw InputError(std::string(detected.problem));
  if (detected.format == Format::Text) {
    if (!next && head.size() <= kMaxDocumentBytes) return receive(text_article(head));
    if (!next) throw InputError(std::string(kTooLarge));
    read_text(next, receive);
  } else if (detected.format == Format::ArticleXml) {
    if (next) return read_xml_stream(next, receive, reject);
    XmlRecordReader(encoding, receive, reject).parse(head);
  } else {
    TaggedRecordReader reader(
        detected.format == Format::Medline ? TaggedFormat::Medline : TaggedFormat::Ris, receive,
        reject);
    if (!next) reader.feed(head);
    for (std::string_view part; next && !(part = next()).empty();) reader.feed(part);
    reader.finish();
  }
}

}  // namespace

Article read_article(std::string_view bytes, Encoding encoding) {
  if (bytes.size() > kMaxDocumentBytes) throw InputError(std::string(kTooLarge));
  std::optional<Article> only;
  const auto receive = [&](Article article) {
    if (only) {
      throw InputError(
          "this holds several articles; load the file with medsum_import(path) and pass each as "
          "article(id)");
    }
    only = std::move(article);
  };
  read_parts(bytes, {}, encoding, receive, {});
  return std::move(only).value_or(Article());
}

void read_articles(std::string_view bytes, const ArticleReceiver& receive,
                   const FaultReceiver& reject) {
  read_parts(bytes, {}, Encoding::Declared, receive, reject);
}

void read_articles(File& file, const ArticleReceiver& receive, const FaultReceiver& reject) {
  std::string buffer(size_t{256} << 10, '\0');
  const NextPart next = [&] { return std::string_view(buffer.data(), file.read(buffer)); };
  read_parts(file.head(), next, Encoding::Declared, receive, reject);
}

bool is_article_candidate(std::string_view path, std::string_view head) {
  const std::string lowered = to_lower(path.substr(path.find_last_of("/\\") + 1));
  std::string_view name = lowered;
  if (name.starts_with('.') || contains(path, "__MACOSX/")) return false;
  if (name.ends_with(".gz")) name.remove_suffix(3);
  const size_t dot = name.rfind('.');
  const std::string_view extension = dot == std::string_view::npos ? "" : name.substr(dot + 1);

  const DetectedFormat detected = detect_format(head);
  if (detected.format == Format::Medline || detected.format == Format::Ris) return true;
  if (detected.format == Format::ArticleXml && !detected.root.empty()) {
    return is_article_root(detected.root) || extension == "nxml";
  }
  // These promise an article, so that one which cannot be read is reported.
  static const WordSet kExtensions("xml nxml txt text md markdown nbib ris");
  static const WordSet kNotices("readme license licence copying");
  return kExtensions.contains(extension) && !kNotices.contains(name.substr(0, dot));
}

}  // namespace medsum
