// summarize(), in its scalar and table forms, and the options that every method shares.
#include "functions/summary_functions.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/strings.h"
#include "functions/catalog.h"
#include "functions/learned_functions.h"

namespace medsum {
namespace {

Summary summarize_by_lead(const Request& request) {
  const Document& document = request.document();
  return select_lead(document, requested_budget(request, share_of_words(document, kExtractShare)));
}

void summary_as_text(const Request& request, sqlite::Rows& result) {
  const Summary summary = summarize(request);
  if (!summary.empty()) result.add(summary_text(request, summary));
}

void summary_as_rows(const Request& request, sqlite::Rows& rows) {
  const Document& document = request.document();
  const Summary summary = summarize(request);
  std::vector<size_t> ranks(summary.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  std::ranges::sort(ranks, {}, [&](size_t rank) { return summary[rank].sentence; });
  for (const size_t rank : ranks) {
    const Pick& pick = summary[rank];
    const Sentence& sentence = document.sentence(pick.sentence);
    const Position position = document.positions().of(sentence.span);
    rows.add(sentence.number, sqlite::Cell::text_or_null(document.section(pick.sentence)),
             document.text(pick.sentence), position.start, position.length, pick.score, rank + 1,
             sqlite::Cell::json(Json(pick.why).dump()));
  }
}

void declare_summary_options(Catalog& catalog) {
  std::vector<std::string> methods;
  for (const SummaryMethod& method : catalog.methods()) methods.push_back(method.name);
  catalog.option({.name = "method",
                  .type = OptionType::Choice,
                  .choices = methods,
                  .help = "How sentences are chosen. Default: " + methods.front() + "."});
  catalog.option({.name = "words",
                  .type = OptionType::Integer,
                  .minimum = 1,
                  .help = "The most words in a summary."});
  catalog.option({.name = "sentences",
                  .type = OptionType::Integer,
                  .minimum = 1,
                  .help = "The most sentences in a summary."});
  catalog.option({.name = "ratio",
                  .type = OptionType::Number,
                  .minimum = std::numeric_limits<double>::min(),
                  .maximum = 1,
                  .accepts = "a number above 0 and at most 1",
                  .help = "The largest share of the document's words in a summary."});
}

}  // namespace

Budget requested_budget(const Options& options, uint64_t total_words, Budget fallback) {
  const std::optional<int64_t> words = options.integer("words");
  const std::optional<int64_t> sentences = options.integer("sentences");
  const std::optional<double> ratio = options.number("ratio");
  if (words.has_value() + sentences.has_value() + ratio.has_value() > 1) {
    throw UsageError(R"(give only one of the options "words", "sentences" and "ratio")");
  }
  if (words) return {.words = static_cast<uint32_t>(*words)};
  if (sentences) return {.sentences = static_cast<uint32_t>(*sentences)};
  return ratio ? share_of_words(total_words, *ratio) : fallback;
}

Budget requested_budget(const Request& request, Budget fallback) {
  return requested_budget(request.options(), request.document().word_count(), fallback);
}

Summary summarize(const Request& request) {
  const Options& options = request.options();
  const SummaryMethod& method = the_catalog().methods()[options.choice<size_t>("method", 0)];
  if (options.text("query") && method.name != "learned") {
    throw UsageError(concat(R"(option "query" needs method "learned", not ")", method.name, '"'));
  }
  return method.summarize(request);
}

void declare_summary_functions(Catalog& catalog) {
  catalog.method({.name = "lead", .summarize = summarize_by_lead});
  declare_summary_options(catalog);
  catalog.scalar({.name = "summarize",
                  .arguments = {"doc"},
                  .help = "The summary as readable text, in document order."},
                 summary_as_text);
  catalog.table({.name = "summarize",
                 .arguments = {"doc"},
                 .columns = {"sentence_no INTEGER", "section TEXT", "text TEXT", "start INTEGER",
                             "length INTEGER", "score REAL", "rank INTEGER", "why TEXT"},
                 .help = "The summary's sentences, verbatim, with the evidence for each as JSON."},
                summary_as_rows);
  declare_summarize_each(catalog);
}

}  // namespace medsum
