#include "document/xml_records.h"

#include <utility>

#include "base/strings.h"
#include "text/word_set.h"

namespace medsum {
namespace {

bool is_record(std::string_view name) {
  return name == "article" || name == "PubmedArticle" || name == "PubmedBookArticle" ||
         name == "MedlineCitation";
}

// Large parts of a record that no reader looks at.
bool is_unused(std::string_view name) {
  static const WordSet kUnused(
      "ref-list table-wrap fig contrib-group aff sub-article response floats-group permissions "
      "funding-group history article-categories AuthorList ReferenceList MeshHeadingList "
      "ChemicalList GrantList CommentsCorrectionsList History InvestigatorList");
  return kUnused.contains(name);
}

}  // namespace

bool is_article_root(std::string_view name) {
  name = without_prefix(name);
  return is_record(name) || name == "pmc-articleset" || name == "OAI-PMH" ||
         name == "PubmedArticleSet" || name == "PubmedBookArticleSet" ||
         name == "MedlineCitationSet";
}

void XmlRecordReader::on_start(std::string_view name, XmlAttributes attributes) {
  if (depth() == 1 && !is_article_root(name)) {
    fail(concat("this is XML with the root element <", name, ">, not JATS or PubMed XML"));
  }
  if (record_.depth() == 0) {
    if (!is_record(without_prefix(name))) return;
  } else if (is_unused(name) || !has_room()) {
    return skip_element();
  }
  record_.open(name);
  attributes.for_each(
      [&](std::string_view key, std::string_view value) { record_.add_attribute(key, value); });
}

void XmlRecordReader::on_end(std::string_view /*name*/) {
  if (record_.depth() == 0) return;
  record_.close();
  if (record_.depth() == 0) finish_record();
}

void XmlRecordReader::on_text(std::string_view text) {
  if (record_.depth() > 0 && has_room()) record_.add_text(text);
}

void XmlRecordReader::on_unknown_entity(std::string_view name) {
  if (record_.depth() > 0) note_fault(concat("the XML uses the unknown entity &", name, ";"));
}

bool XmlRecordReader::has_room() {
  if (record_.bytes() > kMaxDocumentBytes) note_fault(kTooLarge);
  return fault_.empty();
}

void XmlRecordReader::note_fault(std::string_view cause) {
  if (fault_.empty()) fault_ = concat("line ", line(), ": ", cause);
}

void XmlRecordReader::finish_record() {
  const Element root = record_.root();
  const bool is_jats = root.name() == "article";
  if (is_jats && !root.child("front") && !root.child("body") && !root.descendant("p") &&
      !root.all_text().empty()) {
    note_fault("this <article> is not JATS: it has no <front>, <body> or <p>");
  }
  if (fault_.empty()) {
    receive_(is_jats ? jats_article(root) : pubmed_article(root));
  } else {
    reject_(InputError(std::exchange(fault_, {})));
  }
  record_.clear();
}

}  // namespace medsum
