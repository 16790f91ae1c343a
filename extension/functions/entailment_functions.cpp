// Entailment between two texts, and between the sentences of a document.
//
//   SELECT entails('Aspirin reduced mortality.', 'Mortality was lower with aspirin.');
//   SELECT * FROM entailment_graph(article(1), '{"model":"simset"}');
#include "functions/entailment_functions.h"

#include <algorithm>

#include "base/strings.h"
#include "evidence/passages.h"

namespace medsum {
namespace {

EntailmentSettings requested_settings(const Call& call) {
  EntailmentSettings settings;
  settings.model = call.options().choice("model", settings.model);
  settings.threshold = call.options().number("threshold").value_or(settings.threshold);
  if (settings.model == EntailmentModel::Biomedical)
    settings.vocabulary = call.optional_vocabulary();
  return settings;
}

void decide_entailment(const Call& call, sqlite::Rows& result) {
  const EntailmentSettings settings = requested_settings(call);
  result.add(entailment_between(call.text(0), call.text(1), settings) >= settings.threshold);
}

void score_entailment(const Call& call, sqlite::Rows& result) {
  result.add(entailment_between(call.text(0), call.text(1), requested_settings(call)));
}

void list_entailments(const Request& request, sqlite::Rows& rows) {
  const Document& document = request.document();
  for (const Entailment& edge : entailment_graph(document, requested_settings(request.call))) {
    rows.add(document.sentence(edge.premise).number, document.sentence(edge.hypothesis).number,
             edge.score);
  }
}

}  // namespace

uint32_t sentence_in_row(const OptionRow& row, std::string_view member, const Document& document) {
  const int64_t number = row.integer(member);
  const std::vector<Sentence>& sentences = document.article().sentences;
  const auto found = std::ranges::lower_bound(
      sentences, number, {}, [](const Sentence& sentence) { return int64_t{sentence.number}; });
  if (found == sentences.end() || found->number != number) {
    row.reject(concat('"', member, "\" is ", number, ", but the document has no such sentence"));
  }
  return static_cast<uint32_t>(found - sentences.begin());
}

std::vector<Entailment> requested_entailments(const Request& request) {
  const Document& document = request.document();
  const auto rows = request.options().rows("entailments");
  if (!rows) return entailment_paths(document, requested_settings(request.call));
  const double threshold = request.options().number("threshold").value_or(0);
  std::vector<Entailment> edges;
  for (const OptionRow& row : *rows) {
    const Entailment edge{sentence_in_row(row, "premise_no", document),
                          sentence_in_row(row, "hypothesis_no", document),
                          row.has("score") ? row.number("score") : 1};
    // SQLite writes 15 digits into JSON, which may fall just short of the threshold.
    constexpr double kRoundingSlack = 1e-14;
    if (edge.score + kRoundingSlack >= threshold) edges.push_back(edge);
  }
  return edges;
}

void declare_entailment_functions(Catalog& catalog) {
  catalog.option({.name = "model",
                  .type = OptionType::Choice,
                  .choices = {"biomedical", "simset"},
                  .help = "The entailment model; simset is the paper's. Default: biomedical."});
  catalog.option(
      {.name = "threshold",
       .type = OptionType::Number,
       .maximum = 1,
       .help = "The probability from which one sentence entails another. Default: 0.5."});
  catalog.option({.name = "entailments",
                  .type = OptionType::Custom,
                  .accepts = R"(an array of objects with "premise_no", "hypothesis_no" and, )"
                             R"(optionally, "score")",
                  .help =
                      "The edges that hybrid follows, in place of the rows of entailment_graph. "
                      "Scores count only if threshold is given."});
  catalog.scalar({.name = "entails",
                  .arguments = {"premise", "hypothesis"},
                  .help = "1 if the hypothesis follows from the premise, else 0."},
                 decide_entailment);
  catalog.scalar({.name = "entailment_score",
                  .arguments = {"premise", "hypothesis"},
                  .help = "The probability that the hypothesis follows from the premise."},
                 score_entailment);
  catalog.table({.name = "entailment_graph",
                 .arguments = {"doc"},
                 .columns = {"premise_no INTEGER", "hypothesis_no INTEGER", "score REAL"},
                 .help = "Every pair of the document's sentences in which one entails the other."},
                list_entailments);
}

}  // namespace medsum
