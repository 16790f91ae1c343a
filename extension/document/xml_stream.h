// An XML file of any size. A set of records is cut between them, and parsed on all cores.
#pragma once

#include "document/readers.h"

namespace medsum {

// Gives the input part by part, and then nothing.
using NextPart = std::function<std::string_view()>;

// Both receivers run on this thread, in the file's order.
void read_xml_stream(const NextPart& next, const ArticleReceiver& receive,
                     const FaultReceiver& reject, size_t piece_bytes = size_t{1} << 20);

}  // namespace medsum
