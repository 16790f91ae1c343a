#pragma once

#include <string>

#include "functions/request.h"
#include "summary/selection.h"

namespace medsum {

// Any method's summary as the text that the scalar summarize() returns.
std::string summary_text(const Request& request, const Summary& summary);

}  // namespace medsum
