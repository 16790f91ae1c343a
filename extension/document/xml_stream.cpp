#include "document/xml_stream.h"

#include <algorithm>
#include <array>
#include <exception>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/strings.h"
#include "base/workers.h"
#include "document/xml_records.h"

namespace medsum {
namespace {

// Whether `xml` may end in a comment, a CDATA section or an instruction, where a tag is no tag.
bool may_end_in_literal(std::string_view xml) {
  // Without their '<', the openers are rare enough to be found fast.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kLiterals{
      {{"!--", "-->"}, {"![CDATA[", "]]>"}, {"?", "?>"}}};
  for (const auto& [opener, closer] : kLiterals) {
    size_t last = std::string_view::npos;
    for (size_t at = 0; (at = xml.find(opener, at + 1)) != std::string_view::npos;) {
      if (xml[at - 1] == '<') last = at + opener.size();
    }
    if (last != std::string_view::npos && !contains(xml.substr(last), closer)) return true;
  }
  return false;
}

// What makes a run of a set's records a document of its own.
struct SetFrame {
  size_t opening_size = 0;  // The prolog and the root's start tag.
  std::string record_end;
  std::string closing;
};

std::optional<SetFrame> find_set_frame(std::string_view xml) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 2> kSets{
      {{"PubmedArticleSet", "PubmedArticle"}, {"pmc-articleset", "article"}}};
  const std::string_view head = xml.substr(0, 4096);
  for (const auto& [root, record] : kSets) {
    const size_t tag_end = head.find('>', head.find(concat('<', root)));
    if (tag_end == std::string_view::npos) continue;
    // A document's own entities are limited by the size of the whole.
    const std::string_view opening = head.substr(0, tag_end + 1);
    if (contains(opening, "[") || may_end_in_literal(opening)) continue;
    if (!trim(head.substr(opening.size())).starts_with(concat('<', record))) continue;
    return SetFrame{opening.size(), concat("</", record, '>'), concat("</", root, '>')};
  }
  return std::nullopt;
}

// The end of the last whole record.
std::optional<size_t> find_cut(std::string_view xml, const SetFrame& frame) {
  const size_t tag = xml.rfind(frame.record_end);
  if (tag == std::string_view::npos || tag < frame.opening_size) return std::nullopt;
  if (may_end_in_literal(xml.substr(0, tag))) return std::nullopt;
  return tag + frame.record_end.size();
}

uint64_t count_xml_lines(std::string_view xml) {
  uint64_t lines = std::ranges::count(xml, '\n');
  for (size_t at = 0; (at = xml.find('\r', at)) != std::string_view::npos;) {
    lines += xml.substr(++at).starts_with('\n') ? 0 : 1;
  }
  return lines;
}

Workers::Completion parse_piece(std::string_view xml, XmlOrigin origin,
                                const ArticleReceiver& receive, const FaultReceiver& reject) {
  std::vector<std::variant<Article, InputError>> records;
  const ArticleReceiver keep = [&](Article article) { records.emplace_back(std::move(article)); };
  const FaultReceiver keep_fault = [&](const InputError& fault) { records.emplace_back(fault); };
  std::exception_ptr malformed;
  try {
    XmlRecordReader(Encoding::Declared, keep, keep_fault, origin).parse(xml);
  } catch (const InputError&) {
    malformed = std::current_exception();
  }
  return [&receive, &reject, malformed, records = std::move(records)]() mutable {
    for (auto& record : records) {
      Article* article = std::get_if<Article>(&record);
      article != nullptr ? receive(std::move(*article)) : reject(std::get<InputError>(record));
    }
    if (malformed) std::rethrow_exception(malformed);
  };
}

}  // namespace

void read_xml_stream(const NextPart& next, const ArticleReceiver& receive,
                     const FaultReceiver& reject, size_t piece_bytes) {
  std::string xml;                // The opening, and what follows the last cut.
  std::exception_ptr unreadable;  // It waits for the records before it.
  const auto read_more = [&] {
    try {
      const size_t wanted = xml.size() + piece_bytes;
      for (std::string_view part; xml.size() < wanted && !(part = next()).empty();) xml += part;
      return xml.size() >= wanted;
    } catch (const InputError&) {
      unreadable = std::current_exception();
      return false;
    }
  };

  XmlOrigin origin;
  bool has_more = read_more();
  if (const std::optional<SetFrame> frame = find_set_frame(xml)) {
    constexpr size_t kMostUncutBytes = size_t{8} << 20;
    Workers workers;
    for (; has_more && xml.size() < kMostUncutBytes; has_more = read_more()) {
      const std::optional<size_t> cut = find_cut(xml, *frame);
      if (!cut) continue;
      workers.submit([&, origin, piece = xml.substr(0, *cut) + frame->closing] {
        return parse_piece(piece, origin, receive, reject);
      });
      const size_t size = *cut - frame->opening_size;
      origin.line += count_xml_lines(std::string_view(xml).substr(frame->opening_size, size));
      origin.offset += size;
      xml.erase(frame->opening_size, size);
    }
    workers.finish();
  }

  XmlRecordReader rest(Encoding::Declared, receive, reject, origin);
  rest.feed(xml);
  if (unreadable) std::rethrow_exception(unreadable);
  for (std::string_view part; has_more && !(part = next()).empty();) rest.feed(part);
  rest.parse();
}

}  // namespace medsum
