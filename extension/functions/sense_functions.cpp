// The concepts of a document, and the choice among the senses of its ambiguous terms.
//
//   SELECT term, name, score FROM map_concepts(article(1)) WHERE chosen;
//   SELECT ppr_disambiguate('A cold with cough and fever.', 'cold');
#include "functions/sense_functions.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "functions/catalog.h"
#include "functions/mapping_functions.h"
#include "metamap/stored_mentions.h"
#include "senses/term_sense.h"

namespace medsum {
namespace {

constexpr int64_t kMaxWindow = 100'000;
constexpr std::string_view kContextAccepts =
    R"("document", "paragraph", "sentence", or a number of mentions from 1 to 100000)";
constexpr Convergence kExactConvergence{.tolerance = 1e-12, .iterations = 10'000};

Scope requested_scope(const Options& options) {
  const Json* given = options.custom("context");
  if (given == nullptr) return {};
  const std::optional<std::string> name = options.text("context");
  if (name == "document") return {Scope::Kind::Document};
  if (name == "paragraph") return {Scope::Kind::Paragraph};
  if (name == "sentence") return {Scope::Kind::Sentence};
  const int64_t window = options.integer("context").value_or(0);
  if (window < 1 || window > kMaxWindow) {
    throw UsageError(
        concat("option \"context\" must be ", kContextAccepts, ", not ", given->dump()));
  }
  return {Scope::Kind::Window, static_cast<uint32_t>(window)};
}

std::optional<Strategy> strategy_named(std::string_view name) {
  const std::vector<std::string> names = strategy_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Strategy>(found - names.begin());
}

SenseSettings requested_sense_settings(const Options& options, Strategy strategy) {
  SenseSettings settings{.strategy = strategy,
                         .scope = requested_scope(options),
                         .exact = options.flag("exact").value_or(false)};
  settings.weight_by =
      strategy_named(options.text("weight_by").value_or("")).value_or(settings.weight_by);
  Convergence& walk = settings.convergence;
  if (settings.exact) walk = kExactConvergence;
  walk.damping = options.number("damping").value_or(walk.damping);
  walk.tolerance = options.number("tolerance").value_or(walk.tolerance);
  walk.iterations = options.integer("iterations").value_or(walk.iterations);
  return settings;
}

Mapping read_sense(const OptionRow& row, const Request& request) {
  const Document& document = request.document();
  concept_in_row(row, "cui", request.call.vocabulary());
  const std::optional<Span> span =
      document.positions().bytes({row.integer("start"), row.integer("length")});
  if (!span || span->empty()) row.reject("\"start\" and \"length\" lie outside the text");
  return {.span = *span,
          .cui = row.text("cui"),
          .score = row.has("score") ? row.number("score") : 1,
          .negated = row.has("negated") && row.flag("negated"),
          .chosen = !row.has("chosen") || row.flag("chosen")};
}

Mentions read_senses(std::span<const OptionRow> rows, const Request& request) {
  std::vector<Mapping> mappings;
  for (const OptionRow& row : rows) mappings.push_back(read_sense(row, request));
  StoredMentions read =
      mentions_from_mappings(mappings, request.document(), request.call.vocabulary());
  if (read.outside > 0) {
    throw UsageError(concat("option \"senses\": ", read.outside,
                            " rows touch no word of a sentence; are they another document's?"));
  }
  return std::move(read.mentions);
}

// How rows that were passed back are to be used, where option `wsd` does not say.
Strategy implied_strategy(std::span<const OptionRow> rows, Strategy fallback) {
  if (rows.empty() || !rows.front().has("chosen")) return fallback;
  if (!rows.front().has("wsd")) return Strategy::All;
  const std::optional<Strategy> named = strategy_named(rows.front().text("wsd"));
  if (!named) rows.front().reject("\"wsd\" must be one of " + join(strategy_names(), ", "));
  return named == Strategy::Weighted ? *named : Strategy::All;
}

// The user's choices stand. Where they leave a mention several senses, the strategy picks one.
void settle_open_choices(Mentions& given, const Request& request, Strategy strategy) {
  const auto is_open = [&](const Mention& mention) {
    return std::ranges::count(given.senses_of(mention), true, &Sense::chosen) > 1;
  };
  if (strategy == Strategy::All || std::ranges::none_of(given.mentions, is_open)) return;
  Mentions decided = given;
  disambiguate(decided, request.document(), request.call.vocabulary(),
               requested_sense_settings(request.options(), strategy));
  for (const Mention& mention : given.mentions) {
    if (!is_open(mention)) continue;
    Sense* best = nullptr;
    for (uint32_t index = mention.senses.begin; index < mention.senses.end; ++index) {
      Sense& sense = given.senses[index];
      sense.score = decided.senses[index].score;
      if (sense.chosen && (best == nullptr || sense.score > best->score)) best = &sense;
    }
    for (Sense& sense : given.senses_of(mention)) sense.chosen = &sense == best;
  }
}

Mentions resolve_by_walk(const Request& request, std::optional<std::string_view> term = {}) {
  const Strategy strategy = request.options().choice("wsd", Strategy::PprW2w);
  if (strategy != Strategy::Ppr && strategy != Strategy::PprW2w) {
    throw UsageError(
        "option \"wsd\" must be ppr or ppr_w2w for ppr_disambiguate; map_concepts "
        "takes the others");
  }
  const SenseSettings settings = requested_sense_settings(request.options(), strategy);
  const auto rows = request.options().rows("senses");
  Mentions mentions = rows ? read_senses(*rows, request) : find_mentions(request);
  if (term && !rows) ensure_mention(*term, request.document(), request.call.vocabulary(), mentions);
  disambiguate(mentions, request.document(), request.call.vocabulary(), settings);
  return mentions;
}

// Adds the columns that ppr_disambiguate and map_concepts share, then calls add_more().
template <class AddMore>
void list_senses(const Request& request, const Mentions& mentions, sqlite::Rows& rows,
                 const AddMore& add_more) {
  const Document& document = request.document();
  const Vocabulary& vocabulary = request.call.vocabulary();
  constexpr size_t kMentionsAhead = 64;
  std::vector<ConceptId> coming;
  for (size_t index = 0; index < mentions.mentions.size(); ++index) {
    if (index % kMentionsAhead == 0) {
      coming.clear();
      const size_t count = std::min(kMentionsAhead, mentions.mentions.size() - index);
      for (const Mention& next : std::span(mentions.mentions).subspan(index, count)) {
        for (const Sense& sense : mentions.senses_of(next)) coming.push_back(sense.id);
      }
      vocabulary.prefetch_labels(coming);
    }
    const Mention& mention = mentions.mentions[index];
    const Position position = document.positions().of(mention.span);
    for (const Sense& sense : mentions.senses_of(mention)) {
      rows.add(document.sentence(mention.sentence).number, position.start, position.length,
               mention.span.in(document.text()), vocabulary.cui(sense.id),
               vocabulary.name(sense.id), sense.score, sense.chosen);
      add_more(mention, sense);
    }
  }
}

void list_concepts(const Request& request, sqlite::Rows& rows) {
  const ResolvedMentions resolved = resolve_senses(request, Strategy::Context);
  const Vocabulary& vocabulary = request.call.vocabulary();
  const std::span<const SemanticType> network = vocabulary.semantic_types();
  const std::string strategy = strategy_names()[static_cast<size_t>(resolved.strategy)];
  std::string types;
  list_senses(request, resolved.mentions, rows, [&](const Mention& mention, const Sense& sense) {
    types.clear();
    for (const TypeId type : vocabulary.types(sense.id)) {
      if (!types.empty()) types += ',';
      types += network[type].abbreviation;
    }
    rows.add(sqlite::Cell::text_or_null(types), mention.negated, strategy);
  });
}

void find_chosen_sense(const Request& request, sqlite::Rows& result) {
  const std::string_view term = request.call.text(1);
  const auto id = chosen_sense(term, request.document(), resolve_by_walk(request, term));
  if (id) result.add(request.call.vocabulary().cui(*id));
}

void declare_sense_options(Catalog& catalog) {
  catalog.option({.name = "wsd",
                  .type = OptionType::Choice,
                  .choices = strategy_names(),
                  .help = "How to choose among a term's senses. Default: context for map_concepts, "
                          "ppr_w2w for ppr_disambiguate, weighted for the concept graph."});
  catalog.option({.name = "weight_by",
                  .type = OptionType::Choice,
                  .choices = {"first", "ppr", "ppr_w2w", "jdi", "context"},
                  .help = "The disambiguator behind wsd weighted. Default: jdi."});
  catalog.option({.name = "context",
                  .type = OptionType::Custom,
                  .accepts = std::string(kContextAccepts),
                  .help = "The text from which a sense is decided; a number is a window of "
                          "mentions around the term. Default: document."});
  catalog.option({.name = "damping",
                  .type = OptionType::Number,
                  .minimum = 0.01,
                  .maximum = 0.99,
                  .help = "The probability that PageRank's walk goes on. Default: 0.85."});
  catalog.option({.name = "tolerance",
                  .type = OptionType::Number,
                  .maximum = 1,
                  .help = "The summed change of PageRank at which to stop. Default: 0.0001, or "
                          "1e-12 with exact."});
  catalog.option({.name = "iterations",
                  .type = OptionType::Integer,
                  .minimum = 1,
                  .maximum = kExactConvergence.iterations,
                  .help = "The most passes over the graph in one PageRank walk. Default: 30, or "
                          "10000 with exact."});
  catalog.option({.name = "exact",
                  .type = OptionType::Flag,
                  .help = "Converged PageRank scores, by a walk over the whole graph for each "
                          "decision. Default: false."});
  catalog.option({.name = "senses",
                  .type = OptionType::Custom,
                  .accepts = "an array of objects with start, length, cui, and optionally chosen",
                  .help = "Rows of map_concepts or ppr_disambiguate, altered or not, in place of "
                          "the document's mentions."});
}

}  // namespace

ConceptId concept_in_row(const OptionRow& row, std::string_view member,
                         const Vocabulary& vocabulary) {
  const std::optional<ConceptId> id = vocabulary.find(row.text(member));
  if (!id) row.reject(concat("the vocabulary has no concept ", row.text(member)));
  return *id;
}

ResolvedMentions resolve_senses(const Request& request, Strategy fallback) {
  const Options& options = request.options();
  if (const auto rows = options.rows("senses")) {
    ResolvedMentions given{read_senses(*rows, request),
                           options.choice("wsd", implied_strategy(*rows, fallback))};
    settle_open_choices(given.mentions, request, given.strategy);
    return given;
  }
  const SenseSettings settings = requested_sense_settings(options, options.choice("wsd", fallback));
  Mentions mentions = find_mentions(request);
  disambiguate(mentions, request.document(), request.call.vocabulary(), settings);
  return {std::move(mentions), settings.strategy};
}

void declare_sense_functions(Catalog& catalog) {
  declare_sense_options(catalog);
  std::vector<std::string> columns = {"sentence_no INTEGER", "start INTEGER", "length INTEGER",
                                      "term TEXT",           "cui TEXT",      "name TEXT",
                                      "score REAL",          "chosen INTEGER"};
  catalog.table({.name = "ppr_disambiguate",
                 .arguments = {"doc"},
                 .columns = columns,
                 .help = "Each candidate sense of each mention, with its share of the mention's "
                         "Personalized PageRank."},
                [](const Request& request, sqlite::Rows& rows) {
                  list_senses(request, resolve_by_walk(request), rows,
                              [](const Mention& /*mention*/, const Sense& /*sense*/) {});
                });
  catalog.scalar({.name = "ppr_disambiguate",
                  .arguments = {"doc", "term"},
                  .help = "The CUI that Personalized PageRank chooses for the term in this "
                          "document, or NULL."},
                 find_chosen_sense);
  columns.insert(columns.end(), {"semantic_types TEXT", "negated INTEGER", "wsd TEXT"});
  catalog.table({.name = "map_concepts",
                 .arguments = {"doc"},
                 .columns = columns,
                 .help = "Each candidate sense of each mention, and whether the strategy wsd "
                         "chose it."},
                list_concepts);
}

}  // namespace medsum
