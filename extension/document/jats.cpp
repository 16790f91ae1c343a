// JATS, the XML of PubMed Central, and the NLM formats before it.
#include <utility>

#include "base/strings.h"
#include "document/flatten.h"
#include "document/headings.h"
#include "document/identifiers.h"
#include "document/xml_records.h"

namespace medsum {
namespace {

// Of several abstracts the author's is the one without a type, and never a teaser or a picture.
Element main_abstract(Element metadata) {
  Element typed;
  for (const Element child : metadata) {
    if (child.name() != "abstract" || !child.descendant("p")) continue;
    const std::string_view type = child.attribute("abstract-type");
    if (type.empty()) return child;
    if (!typed && type != "graphical" && type != "teaser" && type != "toc") typed = child;
  }
  return typed ? typed : metadata.child("abstract");
}

void read_identifier(Article& article, Element id) {
  const std::string_view type = id.attribute("pub-id-type");
  if (type == "pmid") article.pmid = normalize_pmid(id.all_text());
  if (type == "doi" && article.doi.empty()) article.doi = normalize_doi(id.all_text());
  if (type == "pmc" || type == "pmcid") article.pmcid = normalize_pmcid(id.all_text());
}

void read_keywords(Article& article, Element group) {
  if (group.attribute("kwd-group-type").starts_with("abbr")) return;
  for (const Element keyword : group) {
    if (keyword.name() != "kwd") continue;
    if (std::string text = flatten_line(keyword); !text.empty()) {
      article.keywords.push_back(std::move(text));
    }
  }
}

void read_front(Article& article, Element front) {
  article.journal = front.child("journal-meta").descendant("journal-title").all_text();
  const Element metadata = front.child("article-meta");
  article.title = flatten_line(metadata.child("title-group").child("article-title"));
  for (const Element child : metadata) {
    if (child.name() == "article-id") read_identifier(article, child);
    if (child.name() == "kwd-group") read_keywords(article, child);
    if (child.name() == "pub-date") {
      const std::string year = year_in(child.child("year").all_text());
      if (!year.empty() && (article.year.empty() || year < article.year)) article.year = year;
    }
  }
  Layout abstract;
  flatten_into(abstract, main_abstract(metadata));
  article.abstract = abstract.as_abstract();
}

// Appends the lists of abbreviations found outside the body.
void add_glossaries(Layout& layout, Element part) {
  for (const Element child : part) {
    if (child.is_text() || child.name() == "p" || child.name() == "abstract") continue;
    if (child.name() == "glossary" || child.attribute("fn-type") == "abbr" ||
        heading_kind(child.child("title").all_text()) == HeadingKind::Abbreviations) {
      layout.add(BlockKind::Heading, "Abbreviations", 1);
      flatten_into(layout, child, 2);
    } else {
      add_glossaries(layout, child);
    }
  }
}

}  // namespace

Article jats_article(Element root) {
  Article article;
  article.article_type = root.attribute("article-type");
  const Element front = root.child("front");
  read_front(article, front);

  Layout layout;
  const Element body = root.child("body");
  flatten_into(layout, body || front ? body : root);
  add_glossaries(layout, front);
  add_glossaries(layout, root.child("back"));
  set_body(article, std::move(layout), TextPolicy::BodyOnly);
  if (article.sentences.empty()) use_abstract_as_body(article);
  return article;
}

}  // namespace medsum
