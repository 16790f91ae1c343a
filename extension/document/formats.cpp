#include "document/formats.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "document/flatten.h"
#include "document/identifiers.h"
#include "document/tagged_records.h"
#include "document/xml_records.h"
#include "text/word_set.h"

namespace medsum {
namespace {

using namespace std::string_view_literals;

constexpr size_t kHeadBytes = 4096;

std::string_view binary_problem(std::string_view head) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kSignatures{{
      {"%PDF-", "this is a PDF; extract its text first, with pdftotext for example"},
      {"{\\rtf", "this is an RTF document; save it as plain text"},
      {"PK\x03\x04",
       "this is a zip archive or a Word document; load an archive with medsum_import(path), and "
       "save a document as plain text"},
      {"\xD0\xCF\x11\xE0", "this is a Microsoft Office document; save it as plain text"},
      {"\x1F\x8B", "this is compressed with gzip; load the file with medsum_import(path)"},
      {"\xFF\xFE", "this text is UTF-16; save it as UTF-8"},
      {"\xFE\xFF", "this text is UTF-16; save it as UTF-8"},
  }};
  for (const auto& [signature, problem] : kSignatures) {
    if (head.starts_with(signature)) return problem;
  }
  return contains(head, "\0"sv) ? "this is binary data or UTF-16, not UTF-8 text" : "";
}

// The name of the first element, if only declarations and comments precede it.
std::string_view root_name(std::string_view head) {
  while (head.starts_with("<?") || head.starts_with("<!")) {
    std::string_view closer = head.starts_with("<!--") ? "-->" : ">";
    if (head.starts_with("<!DOCTYPE") && head.find('[') < head.find('>')) closer = "]>";
    const size_t end = head.find(closer);
    if (end == std::string_view::npos) return {};
    head = trim(head.substr(end + closer.size()));
  }
  if (head.size() < 2 || head[0] != '<' || !is_letter(head[1])) return {};
  return head.substr(1, head.find_first_of(" \t\r\n/>") - 1);
}

DetectedFormat detect_markup(std::string_view head) {
  const std::string_view root = root_name(head);
  const std::string name = to_lower(without_prefix(root));
  if (name == "html" || name == "head" || to_lower(head.substr(0, 14)) == "<!doctype html") {
    return {Format::Unreadable,
            "this is a whole web page; pass the article's JATS XML, or its text alone", root};
  }
  if (is_article_root(root)) return {Format::ArticleXml, {}, root};
  const bool is_declared = head.starts_with("<?xml") || head.starts_with("<!DOCTYPE");
  const ElementRole role = element_role(name);
  const bool is_prose =
      role >= ElementRole::Paragraph || (role != ElementRole::Unknown && !is_declared);
  // "<LOD> means…" is text. The XML reader names any other root in its error.
  const bool is_xml =
      is_declared || (!root.empty() && (contains(head, "</") || contains(head, "/>")));
  return {is_xml && !is_prose ? Format::ArticleXml : Format::Text, {}, root};
}

bool has_file_extension(std::string_view text) {
  static const WordSet kExtensions(
      "xml nxml txt text md pdf html htm gz tgz zip nbib ris doc docx");
  const size_t dot = text.rfind('.');
  return dot != std::string_view::npos && dot > 0 && kExtensions.contains(text.substr(dot + 1));
}

bool is_path(std::string_view text) {
  const bool is_rooted = text.starts_with('/') || text.starts_with("./") ||
                         text.starts_with("../") || text.starts_with("~/") ||
                         text.starts_with("\\\\") || text.substr(1).starts_with(":\\");
  if (!contains(text, " ")) return is_rooted || has_file_extension(text) || text.ends_with('/');
  return has_file_extension(text) && (is_rooted || count_words(text) <= 3);
}

bool is_identifier(std::string_view text) {
  for (const std::string_view prefix : {"pmid", "pmcid", ":"}) {
    if (text.starts_with(prefix)) text = trim(text.substr(prefix.size()));
  }
  return !normalize_doi(text).empty() || !normalize_pmid(text).empty() ||
         (text.starts_with("pmc") && !contains(text, " ") && !normalize_pmcid(text).empty());
}

}  // namespace

DetectedFormat detect_format(std::string_view head) {
  if (head.starts_with("\xFF\xFE<\0"sv) || head.starts_with("\xFE\xFF\0<"sv)) {
    return {Format::ArticleXml};
  }
  if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
  head = trim(head).substr(0, kHeadBytes);
  if (const std::string_view problem = binary_problem(head); !problem.empty()) {
    return {Format::Unreadable, problem};
  }
  if (head.starts_with('<')) return detect_markup(head);
  if (leading_field(head).tag == "PMID") return {Format::Medline};
  // Some publishers put a few lines about themselves before the first RIS record.
  if (leading_field(head).tag == "TY" || contains(head.substr(0, 400), "\nTY  - "))
    return {Format::Ris};
  return {};
}

void refuse_mere_reference(std::string_view text) {
  constexpr size_t kLongestReference = 1000;
  if (text.size() > kLongestReference) return;
  text = trim_blanks(text);
  if (text.empty() || contains(text, "\n")) return;
  const std::string lowered = to_lower(text);
  if (is_identifier(lowered)) {
    throw InputError(concat("'", text, "' is an article identifier, not a document; for a stored ",
                            "article write article('", text, "')"));
  }
  if (!contains(text, " ") && (contains(text, "://") || lowered.starts_with("www."))) {
    throw InputError(concat("'", text, "' is a URL, not a document; medsum downloads nothing, so ",
                            "pass the article's XML or text"));
  }
  if (is_path(lowered)) {
    throw InputError(concat("'", text, "' is a path, not a document; pass the file's content, as ",
                            "with readfile('", text, "'), or load it with medsum_import"));
  }
}

}  // namespace medsum
