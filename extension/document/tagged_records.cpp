#include "document/tagged_records.h"

#include <algorithm>

#include "base/interrupt.h"
#include "base/strings.h"
#include "document/blocks.h"
#include "document/identifiers.h"
#include "document/simple_markup.h"

namespace medsum {
namespace {

constexpr size_t kTagColumns = 4;  // Then "- ".

void set_once(std::string& field, std::string value) {
  if (field.empty()) field = std::move(value);
}

void read_medline_field(Article& article, std::string_view tag, const std::string& value) {
  if (tag == "PMID") article.pmid = normalize_pmid(value);
  if (tag == "PMC") article.pmcid = normalize_pmcid(value);
  if (tag == "TI" || tag == "BTI") set_once(article.title, value);
  if (tag == "AB" || tag == "OAB") set_once(article.abstract, value);
  if (tag == "JT") article.journal = value;
  if (tag == "PT") set_once(article.article_type, value);
  if (tag == "DP") article.year = year_in(value);
  if (tag == "OT") article.keywords.push_back(value);
  if ((tag == "AID" || tag == "LID") && value.ends_with(" [doi]")) {
    set_once(article.doi, normalize_doi(value.substr(0, value.rfind(' '))));
  }
}

void read_ris_field(Article& article, std::string_view tag, const std::string& value) {
  if (tag == "TY") article.article_type = value;
  if (tag == "TI" || tag == "T1") set_once(article.title, without_markup(value));
  if (tag == "AB" || tag == "N2") set_once(article.abstract, without_markup(value));
  if (tag == "JF" || tag == "T2" || tag == "JO" || tag == "JA") set_once(article.journal, value);
  if (tag == "PY" || tag == "Y1" || tag == "DA") set_once(article.year, year_in(value));
  if (tag == "KW") article.keywords.push_back(value);
  if (tag == "DO") set_once(article.doi, normalize_doi(value));
  if (tag == "C2" && value.starts_with("PMC")) article.pmcid = normalize_pmcid(value);
  // An accession number may be any database's, so only PubMed's address is taken for a PMID.
  for (const std::string_view site : {"pubmed.ncbi.nlm.nih.gov/", "ncbi.nlm.nih.gov/pubmed/"}) {
    if (const size_t at = tag == "UR" ? value.find(site) : std::string::npos;
        at != std::string::npos) {
      const std::string_view rest = std::string_view(value).substr(at + site.size());
      set_once(article.pmid, normalize_pmid(rest.substr(0, rest.find('/'))));
    }
  }
}

}  // namespace

TaggedField leading_field(std::string_view line) {
  const auto is_tag_letter = [](char c) { return is_upper(c) || is_digit(c); };
  const std::string_view tag(line.begin(), std::ranges::find_if_not(line, is_tag_letter));
  if (tag.size() < 2 || tag.size() > kTagColumns || !is_upper(tag[0])) return {};
  size_t offset = tag.size();
  for (size_t column = tag.size(); column <= kTagColumns; ++column) {
    const Character character = character_at(line, offset);
    if (character.ascii() != (column < kTagColumns ? ' ' : '-')) return {};
    offset += character.size;
  }
  return character_at(line, offset).is_blank() ? TaggedField{tag, line.substr(offset)}
                                               : TaggedField();
}

// A line ends with LF, CR or both.
void TaggedRecordReader::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    if (std::exchange(follows_return_, false) && bytes[0] == '\n') {
      bytes.remove_prefix(1);
      ++offset_;
    }
    const size_t end =
        std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; }) - bytes.begin();
    if (partial_line_.size() <= kMaxDocumentBytes) partial_line_ += bytes.substr(0, end);
    if (end == bytes.size()) return;
    follows_return_ = bytes[end] == '\r';
    read_line(partial_line_);
    partial_line_.clear();
    bytes.remove_prefix(end + 1);
  }
}

void TaggedRecordReader::finish() {
  read_line(partial_line_);
  finish_record();
}

void TaggedRecordReader::read_line(std::string_view line) {
  if (++line_number_ % 1024 == 0) check_interrupt();
  const size_t size = line.size();
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  const auto [tag, value] = leading_field(line);
  const uint64_t line_offset = std::exchange(offset_, offset_ + size + 1) + size - line.size();
  if (tag == "ER" || tag == (format_ == TaggedFormat::Medline ? "PMID" : "TY")) finish_record();
  if (tag == "ER" || !fault_.empty()) return;

  record_bytes_ += line.size();
  if (record_bytes_ > kMaxDocumentBytes) {
    fault_ = concat("line ", line_number_, ": ", kTooLarge);
  } else if (const size_t offset = find_invalid_utf8(line); offset != std::string_view::npos) {
    fault_ = not_utf8_message(line_number_, line_offset + offset);
  } else if (!tag.empty()) {
    fields_.emplace_back(tag, value);
  } else if (!fields_.empty()) {
    fields_.back().second.append(" ").append(line);
  }
}

void TaggedRecordReader::finish_record() {
  record_bytes_ = 0;
  const auto fields = std::exchange(fields_, {});
  if (!fault_.empty()) return reject_(InputError(std::exchange(fault_, {})));
  if (fields.empty()) return;
  Article article;
  const auto read_field = format_ == TaggedFormat::Medline ? read_medline_field : read_ris_field;
  for (const auto& [tag, value] : fields) read_field(article, tag, collapse_spaces(value));
  use_abstract_as_body(article);
  receive_(std::move(article));
}

}  // namespace medsum
