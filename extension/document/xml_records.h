// The XML formats: JATS and PubMed XML, with one record or many.
#pragma once

#include <string>
#include <string_view>

#include "document/element_tree.h"
#include "document/readers.h"
#include "text/xml.h"

namespace medsum {

Article jats_article(Element article);
Article pubmed_article(Element record);  // PubmedArticle, PubmedBookArticle or MedlineCitation.

// Whether a document with this root element holds articles.
bool is_article_root(std::string_view name);

// Holds one record at a time, and hands it on as it ends.
class XmlRecordReader : public XmlParser {
 public:
  XmlRecordReader(Encoding encoding, const ArticleReceiver& receive, const FaultReceiver& reject,
                  XmlOrigin origin = {})
      : XmlParser(encoding, origin), receive_(receive), reject_(reject) {}

 private:
  void on_start(std::string_view name, XmlAttributes attributes) override;
  void on_end(std::string_view name) override;
  void on_text(std::string_view text) override;
  void on_unknown_entity(std::string_view name) override;
  bool has_room();
  void note_fault(std::string_view cause);
  void finish_record();

  const ArticleReceiver& receive_;
  const FaultReceiver& reject_;
  ElementTree record_;
  std::string fault_;  // The first in this record.
};

}  // namespace medsum
