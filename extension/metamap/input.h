// What MetaMap is fed, and the ids by which its output finds the way back.
#pragma once

#include <string>
#include <string_view>

#include "document/article.h"

namespace medsum::metamap {

// A MEDLINE record in ASCII, followed by the blank line that separates records. Its id is `key`,
// or else the article's own identifier. Headings are blanked out, not removed, so that MetaMap's
// offsets stay close to the article's.
std::string input_record(const Article& article, std::string_view key);

// The key that input_record() wrote as `id`: unsafe characters travel as %XX.
std::string decode_id(std::string_view id);

// Whether MetaMap made the id up, for input that had none. It names no article.
bool is_placeholder(std::string_view id);

}  // namespace medsum::metamap
