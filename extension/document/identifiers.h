// Article identifiers in their stored form. Anything else, placeholders included, gives "".
#pragma once

#include <string>
#include <string_view>

namespace medsum {

std::string normalize_pmcid(std::string_view text);  // "3846239" or "pmc3846239.1": "PMC3846239".
std::string normalize_pmid(std::string_view text);
std::string normalize_doi(std::string_view text);  // Bare and in lower case.
std::string year_in(std::string_view date);        // Its first four digits in a row.

}  // namespace medsum
