#pragma once

#include <string_view>

#include "functions/request.h"
#include "senses/disambiguation.h"

namespace medsum {

struct ResolvedMentions {
  Mentions mentions;
  Strategy strategy;  // Under Weighted, the senses that were not chosen still count.
};

// The document's mentions with `chosen` and `score` set: the rows of option `senses`, or else
// find_mentions() decided by option `wsd`, which defaults to `fallback`.
ResolvedMentions resolve_senses(const Request& request, Strategy fallback);

// The concept whose CUI is in that member of a row that the user passed back.
ConceptId concept_in_row(const OptionRow& row, std::string_view member,
                         const Vocabulary& vocabulary);

}  // namespace medsum
