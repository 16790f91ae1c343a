#include "summary/html.h"

namespace medsum {

Html Html::trusted(std::string_view markup) {
  Html html;
  html.markup_ = markup;
  return html;
}

void Html::put(std::string_view text) {
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
      markup_.append(c == '&'   ? "&amp;"
                     : c == '<' ? "&lt;"
                     : c == '>' ? "&gt;"
                     : c == '"' ? "&quot;"
                                : "&#39;");
    } else if (c != '\0') {
      markup_ += c;
    }
  }
}

void Html::put(std::span<const uint32_t> numbers) {
  for (size_t index = 0; index < numbers.size(); ++index) {
    if (index > 0) markup_ += ' ';
    append(markup_, numbers[index]);
  }
}

}  // namespace medsum
