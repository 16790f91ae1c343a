#include "document/identifiers.h"

#include <algorithm>

#include "base/strings.h"
#include "text/unicode.h"

namespace medsum {

std::string normalize_pmid(std::string_view text) {
  text = trim_blanks(text);
  const bool is_number = text.size() <= 10 && std::ranges::all_of(text, is_digit);
  const bool is_placeholder = text.find_first_not_of('0') == std::string_view::npos;
  return is_number && !is_placeholder ? std::string(text) : std::string();
}

std::string normalize_pmcid(std::string_view text) {
  text = trim_blanks(text);
  if (to_lower(text.substr(0, 3)) == "pmc") text.remove_prefix(3);
  const size_t dot = std::min(text.find('.'), text.size());
  if (dot < text.size() && normalize_pmid(text.substr(dot + 1)).empty()) return {};
  const std::string number = normalize_pmid(text.substr(0, dot));
  return number.empty() ? number : concat("PMC", number);
}

std::string normalize_doi(std::string_view text) {
  const std::string lowered = to_lower(trim_blanks(text));
  std::string_view doi = lowered;
  for (const std::string_view prefix : {"https://", "http://", "dx.", "doi.org/", "doi:"}) {
    if (doi.starts_with(prefix)) doi = trim(doi.substr(prefix.size()));
  }
  const size_t slash = doi.find('/');
  const bool is_doi = doi.starts_with("10.") && slash != std::string_view::npos && slash > 3 &&
                      doi.find_first_not_of("0123456789.") == slash &&
                      std::ranges::none_of(doi, is_space);
  const bool is_placeholder = is_doi && doi.find_first_not_of("x0./-", slash) == std::string::npos;
  return is_doi && !is_placeholder ? std::string(doi) : std::string();
}

std::string year_in(std::string_view date) {
  for (size_t offset = 0; offset + 4 <= date.size(); ++offset) {
    const std::string_view year = date.substr(offset, 4);
    if (std::ranges::all_of(year, is_digit)) return std::string(year);
  }
  return {};
}

}  // namespace medsum
