#pragma once

#include <string_view>

#include "document/article.h"

namespace medsum {

// UTF-8 text with optional headings, simple markup or Markdown. A title, an abstract that a body
// follows, keywords, captions and back matter give no sentences.
Article plain_text_article(std::string_view text);

}  // namespace medsum
