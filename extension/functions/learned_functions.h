#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "functions/request.h"
#include "summary/selection.h"

namespace medsum {

class Catalog;
namespace learned {
struct Query;
}

// Any method's summary as the text that the scalar summarize() returns.
std::string summary_text(const Request& request, const Summary& summary);

// The option `query`, unless it is absent or blank, with the vocabulary if one is loaded.
std::optional<learned::Query> requested_query(const Call& call);

// One text per part of an abstract, each after its name and `separator`. Empty ones are left out.
std::string under_headings(std::span<const std::string> parts, std::string_view separator);

void declare_summarize_all(Catalog& catalog);

}  // namespace medsum
