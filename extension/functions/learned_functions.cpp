// The method `learned`, and the readable text of any summary.
#include "functions/learned_functions.h"

#include <algorithm>

#include "base/strings.h"
#include "functions/catalog.h"
#include "functions/summary_functions.h"
#include "summary/learned/summarizer.h"
#include "summary/readable.h"
#include "text/unicode.h"

namespace medsum {
namespace {

Summary summarize_by_model(const Request& request) {
  const Document& document = request.document();
  return learned::Summarizer(document, requested_query(request.call))
      .summarize(requested_budget(request, abstract_budget(document)));
}

// Abbreviations are spelled out in the order of reading, so the parts are sorted first.
std::string structured_text(const Document& document, std::vector<uint32_t> sentences,
                            uint32_t word_limit) {
  const std::vector<learned::Part> parts = learned::parts_of(document);
  std::ranges::stable_sort(sentences, {}, [&](uint32_t sentence) { return parts[sentence]; });
  std::vector<std::string> texts = ReadableWriter(document).write(sentences, word_limit);
  std::array<std::vector<std::string>, learned::kAbstractParts> grouped;
  for (size_t index = 0; index < sentences.size(); ++index) {
    grouped[static_cast<size_t>(parts[sentences[index]])].push_back(std::move(texts[index]));
  }
  std::array<std::string, learned::kAbstractParts> paragraphs;
  std::ranges::transform(grouped, paragraphs.begin(), join_sentences);
  return under_headings(paragraphs, ": ");
}

}  // namespace

std::optional<learned::Query> requested_query(const Call& call) {
  std::optional<std::string> text = call.options().text("query");
  if (!text || trim_blanks(*text).empty()) return std::nullopt;
  return learned::Query{std::move(*text), call.optional_vocabulary()};
}

std::string under_headings(std::span<const std::string> parts, std::string_view separator) {
  std::vector<std::string> blocks;
  for (size_t part = 0; part < parts.size(); ++part) {
    if (!parts[part].empty())
      blocks.push_back(concat(learned::kPartNames[part], separator, parts[part]));
  }
  return join(blocks, "\n\n");
}

std::string summary_text(const Request& request, const Summary& summary) {
  const Document& document = request.document();
  std::vector<uint32_t> sentences;
  for (const Pick& pick : summary) sentences.push_back(pick.sentence);
  std::ranges::sort(sentences);
  const uint32_t word_limit = requested_budget(request, {}).words;
  if (request.options().flag("structured").value_or(false)) {
    return structured_text(document, std::move(sentences), word_limit);
  }
  return join_sentences(ReadableWriter(document).write(sentences, word_limit));
}

void declare_learned_functions(Catalog& catalog) {
  catalog.method({.name = "learned", .summarize = summarize_by_model});
  catalog.option({.name = "query",
                  .type = OptionType::Text,
                  .help = "A question or topic, in plain words, that method learned should favour. "
                          "Default: none."});
  catalog.option({.name = "structured",
                  .type = OptionType::Flag,
                  .help = "Groups a summary's text under Background, Methods, Results and "
                          "Conclusions. Default: false."});
  declare_summarize_all(catalog);
}

}  // namespace medsum
