// One self-contained web page: a summary, its article with the chosen sentences and the reasons
// for them, the keyphrases and the concept graph. It loads nothing, and reads well without scripts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/document.h"
#include "evidence/keyphrases.h"
#include "summary/html.h"
#include "summary/selection.h"

namespace medsum {

struct PageContent {
  std::string method;
  Summary summary;
  std::string summary_text;
  std::vector<Keyphrase> keyphrases;
  std::optional<Html> concept_figure;  // Absent without a vocabulary.
};

std::string summary_page(const Document& document, const PageContent& content);

}  // namespace medsum
