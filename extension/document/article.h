// An article as the readers give it and the tables store it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/span.h"

namespace medsum {

struct Sentence {
  Span span;               // In Article::text.
  uint32_t number = 0;     // sentence_no. Counts from 1; has gaps where a user deleted rows.
  uint32_t section = 0;    // Index into Article::sections.
  uint32_t paragraph = 0;  // Counts from 0 through the article.
};

struct Abbreviation {
  std::string short_form;
  std::string long_form;
  Span span;  // The short form where the text defines it; empty if only a list does.
};

struct Article {
  // Empty where unknown. The PMCID has its "PMC" prefix; the DOI is bare and in lower case.
  std::string pmcid, pmid, doi;
  std::string title, journal, article_type, year;
  std::string abstract;               // Paragraphs separated by blank lines.
  std::vector<std::string> keywords;  // The authors'. No method may read them or the abstract.

  // What positions refer to: the body or, for a record that has none, the abstract.
  std::string text;
  bool has_body = true;
  // Heading paths such as "Methods > Statistical analysis"; empty for text under no heading.
  std::vector<std::string> sections;
  std::vector<Sentence> sentences;  // Prose only, in order.
  std::vector<Abbreviation> abbreviations;
};

inline constexpr std::string_view kSectionSeparator = " > ";

}  // namespace medsum
