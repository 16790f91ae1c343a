// PubMed XML, as E-utilities and the baseline files give it.
#include "base/strings.h"
#include "document/flatten.h"
#include "document/identifiers.h"
#include "document/xml_records.h"

namespace medsum {
namespace {

std::string abstract_text(Element abstract) {
  Layout layout;
  for (const Element part : abstract) {
    if (part.name() != "AbstractText") continue;
    const std::string_view label = part.attribute("Label");
    if (label != "UNLABELLED") layout.add(BlockKind::Heading, label, 1);
    layout.add(BlockKind::Paragraph, flatten_line(part));
  }
  return layout.as_abstract();
}

void read_identifiers(Article& article, Element list, std::string_view type_attribute) {
  for (const Element id : list) {
    const std::string_view type = id.attribute(type_attribute);
    if (type == "doi" && article.doi.empty()) article.doi = normalize_doi(id.all_text());
    if (type == "pmc") article.pmcid = normalize_pmcid(id.all_text());
  }
}

}  // namespace

Article pubmed_article(Element record) {
  Article article;
  article.pmid = normalize_pmid(record.descendant("PMID").all_text());
  read_identifiers(article, record.descendant("ArticleIdList"), "IdType");
  read_identifiers(article, record.descendant("Article"), "EIdType");
  article.title = flatten_line(record.descendant("ArticleTitle"));
  if (article.title.empty()) article.title = flatten_line(record.descendant("BookTitle"));
  article.journal = record.descendant("Journal").child("Title").all_text();
  article.article_type = record.descendant("PublicationType").all_text();
  article.year = year_in(record.descendant("PubDate").all_text());
  for (const Element keyword : record.descendant("KeywordList")) {
    if (keyword.name() == "Keyword") article.keywords.push_back(flatten_line(keyword));
  }
  article.abstract = abstract_text(record.descendant("Abstract"));
  if (article.abstract.empty())
    article.abstract = abstract_text(record.descendant("OtherAbstract"));
  use_abstract_as_body(article);
  return article;
}

}  // namespace medsum
