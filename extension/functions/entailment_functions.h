#pragma once

#include <string_view>
#include <vector>

#include "evidence/entailment_graph.h"
#include "functions/catalog.h"

namespace medsum {

// The edges that the hybrid method follows: the user's rows, or else entailment_paths().
std::vector<Entailment> requested_entailments(const Request& request);

// The index of the sentence whose number a row gives as `member`.
uint32_t sentence_in_row(const OptionRow& row, std::string_view member, const Document& document);

void declare_entailment_functions(Catalog& catalog);

}  // namespace medsum
