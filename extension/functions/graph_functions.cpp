// Plaza's concept-graph method, and each of its steps as a table.
//
//   SELECT summarize(body, '{"method":"graph"}') FROM papers;
//   SELECT name, salience FROM salience(article(1)) WHERE is_hub;
#include "functions/graph_functions.h"

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "base/strings.h"
#include "functions/catalog.h"
#include "functions/sense_functions.h"
#include "functions/summary_functions.h"
#include "graph/section_weights.h"

namespace medsum {
namespace {

constexpr double kMaxWeight = 1e6;
constexpr std::string_view kSectionWeightsAccepts =
    "\"fitted\", or an object that gives roles or headings a factor from 0 to 1000000";

TypeSet requested_exclusions(const Request& request) {
  const Vocabulary& vocabulary = request.call.vocabulary();
  const auto names = request.options().texts("exclude_types");
  if (!names) return generic_types(vocabulary);
  const std::span<const SemanticType> types = vocabulary.semantic_types();
  TypeSet excluded;
  for (const std::string& name : *names) {
    const auto found = std::ranges::find_if(types, [&](const SemanticType& type) {
      return type.tui == name || type.abbreviation == name || to_lower(type.name) == to_lower(name);
    });
    if (found == types.end() || name.empty()) {
      throw UsageError(concat("option \"exclude_types\": there is no semantic type '", name,
                              "'; give a name, abbreviation or TUI, such as \"Disease or "
                              "Syndrome\", \"dsyn\" or \"T047\""));
    }
    excluded.set(found - types.begin());
  }
  return excluded;
}

GraphSettings requested_graph_settings(const Request& request) {
  const Options& options = request.options();
  GraphSettings settings{.excluded_types = requested_exclusions(request)};
  settings.drop_levels = options.integer("drop_levels").value_or(settings.drop_levels);
  settings.relation_weight = options.number("relation_weight").value_or(settings.relation_weight);
  settings.chosen_weight = options.number("chosen_weight").value_or(settings.chosen_weight);
  if (const auto relations = options.texts("relations")) {
    const auto wanted = [&](GraphRelation relation) {
      return std::ranges::find(*relations, graph_relation_names()[relation]) != relations->end();
    };
    settings.is_a = wanted(kIsA);
    settings.other_related = wanted(kOtherRelated);
    settings.associated_with = wanted(kAssociatedWith);
  }
  return settings;
}

UserEdge read_edge(const OptionRow& row, const Vocabulary& vocabulary) {
  UserEdge edge{.from = concept_in_row(row, "cui1", vocabulary),
                .to = concept_in_row(row, "cui2", vocabulary),
                .relation = row.has("relation") ? row.text("relation") : "other_related",
                .weight = row.has("weight") ? row.number("weight") : 1};
  if (edge.from == edge.to) row.reject(R"("cui1" and "cui2" must differ)");
  if (edge.weight < 0 || edge.weight > kMaxWeight)
    row.reject("\"weight\" must be from 0 to 1000000");
  return edge;
}

std::optional<SectionWeights> requested_section_weights(const Options& options) {
  const Json* given = options.custom("section_weights");
  if (given == nullptr) return std::nullopt;
  const auto* preset = given->get<std::string>();
  if (preset != nullptr && *preset == "fitted") return SectionWeights::fitted();
  const auto refuse = [](const Json& found) {
    return UsageError(concat("option \"section_weights\" must be ", kSectionWeightsAccepts,
                             ", not ", found.dump()));
  };
  const auto* members = given->get<Json::Object>();
  if (members == nullptr) throw refuse(*given);
  SectionWeights weights;
  for (const auto& [name, value] : *members) {
    double weight = -1;
    if (const auto* whole = value.get<int64_t>()) weight = *whole;
    if (const auto* real = value.get<double>()) weight = *real;
    if (weight < 0 || weight > kMaxWeight) throw refuse(Json::Object{{name, value}});
    weights.set(name, weight);
  }
  return weights;
}

Summary summarize_by_graph(const Request& request) {
  const Document& document = request.document();
  const std::optional<SectionWeights> sections = requested_section_weights(request.options());
  const GraphAnalysis analysis = analyse_graph(request);
  std::vector<double> scores = analysis.sentence_scores();
  const std::vector<double> factors =
      sections ? sections->by_sentence(document) : std::vector<double>();
  for (size_t sentence = 0; sentence < factors.size(); ++sentence) {
    scores[sentence] = factors[sentence] == 0 ? -std::numeric_limits<double>::infinity()
                                              : scores[sentence] * factors[sentence];
  }
  Summary summary = select_best(document, scores,
                                requested_budget(request, share_of_words(document, kExtractShare)));
  for (Pick& pick : summary) {
    pick.why = analysis.explain(pick.sentence, request.call.vocabulary());
    if (sections) pick.why.emplace_back("section_weight", factors[pick.sentence]);
  }
  return summary;
}

std::optional<uint32_t> cluster_number(const GraphAnalysis& analysis, VertexId vertex) {
  const uint32_t cluster = analysis.clusters.cluster[vertex];
  if (cluster == Clustering::kNoCluster) return std::nullopt;
  return cluster + 1;
}

void list_salience(const Request& request, sqlite::Rows& rows) {
  const GraphAnalysis analysis = analyse_graph(request);
  const Vocabulary& vocabulary = request.call.vocabulary();
  for (const VertexId index : analysis.clusters.ranking) {
    const Vertex& vertex = analysis.graph.vertices[index];
    const bool is_hub = analysis.clusters.is_hub[index];
    rows.add(vocabulary.cui(vertex.id), vocabulary.name(vertex.id),
             analysis.clusters.salience[index], is_hub, cluster_number(analysis, index),
             vertex.depth > 0 ? std::optional(vertex.depth) : std::nullopt, vertex.mentions);
  }
}

void find_salience(const Request& request, sqlite::Rows& result) {
  const std::optional<ConceptId> id = request.call.vocabulary().find(request.call.text(1));
  if (!id) return;
  const GraphAnalysis analysis = analyse_graph(request);
  const std::vector<Vertex>& vertices = analysis.graph.vertices;
  const auto found = std::ranges::find(vertices, *id, &Vertex::id);
  if (found != vertices.end()) result.add(analysis.clusters.salience[found - vertices.begin()]);
}

ConceptGraph requested_graph(const Request& request, Strategy fallback) {
  const Vocabulary& vocabulary = request.call.vocabulary();
  GraphSettings settings = requested_graph_settings(request);
  const ResolvedMentions resolved = resolve_senses(request, fallback);
  settings.weighted = resolved.strategy == Strategy::Weighted;
  ConceptGraph graph = build_concept_graph(resolved.mentions, request.document().sentence_count(),
                                           vocabulary, settings);
  if (const auto rows = request.options().rows("edges")) {
    std::vector<UserEdge> edges;
    for (const OptionRow& row : *rows) edges.push_back(read_edge(row, vocabulary));
    replace_edges(graph, std::move(edges));
  }
  return graph;
}

void list_edges(const Request& request, sqlite::Rows& rows) {
  const ConceptGraph graph = requested_graph(request, Strategy::Weighted);
  std::vector<std::string_view> cuis;
  cuis.reserve(graph.vertices.size());
  for (const Vertex& vertex : graph.vertices) {
    cuis.push_back(request.call.vocabulary().cui(vertex.id));
  }
  for (const Edge& edge : graph.all_edges()) {
    rows.add(cuis[edge.from], cuis[edge.to], graph.relations[edge.relation],
             edge.weight / kUnitWeight);
  }
}

void list_votes(const Request& request, sqlite::Rows& rows) {
  GraphAnalysis analysis = analyse_graph(request);
  const Vocabulary& vocabulary = request.call.vocabulary();
  for (uint32_t sentence = 0; sentence < request.document().sentence_count(); ++sentence) {
    std::ranges::sort(analysis.graph.sentence_graphs[sentence]);
    for (const VertexId vertex : analysis.graph.sentence_graphs[sentence]) {
      rows.add(request.document().sentence(sentence).number,
               vocabulary.cui(analysis.graph.vertices[vertex].id), cluster_number(analysis, vertex),
               analysis.vote(vertex));
    }
  }
}

void declare_graph_options(Catalog& catalog) {
  const auto number = [&](std::string name, double minimum, double maximum, std::string help) {
    catalog.option({.name = std::move(name),
                    .type = OptionType::Number,
                    .minimum = minimum,
                    .maximum = maximum,
                    .help = std::move(help)});
  };
  number("hubs", 0, 1,
         "The share of the concept graph's vertices that are hubs, one at least. Default: 0.05.");
  catalog.option({.name = "relations",
                  .type = OptionType::TextList,
                  .choices = graph_relation_names(),
                  .help = "The kinds of edge in the concept graph. Default: all three."});
  catalog.option({.name = "drop_levels",
                  .type = OptionType::Integer,
                  .maximum = 100,
                  .help = "The upper levels of each hierarchy that the concept graph leaves out. "
                          "Default: 2."});
  catalog.option({.name = "exclude_types",
                  .type = OptionType::TextList,
                  .help =
                      "Semantic types (names, abbreviations or TUIs) whose mentions the concept "
                      "graph leaves out. Default: Plaza's nine generic types."});
  number("relation_weight", 0, kMaxWeight,
         "The weight of other_related and associated_with edges. Default: 1.");
  number("chosen_weight", 1, kMaxWeight,
         "With wsd weighted, how many times a chosen sense outweighs each rival. Default: 2.");
  number("hub_vote", 0, kMaxWeight, "The vote of a hub for its cluster. Default: 1.");
  number("member_vote", 0, kMaxWeight,
         "The vote of any other vertex for its cluster. Default: 0.5.");
  catalog.option(
      {.name = "edges",
       .type = OptionType::Custom,
       .accepts = "an array of objects with cui1, cui2, and optionally relation and weight",
       .help = "Rows of concept_graph, altered or not, in place of the graph's edges."});
  catalog.option({.name = "section_weights",
                  .type = OptionType::Custom,
                  .accepts = std::string(kSectionWeightsAccepts),
                  .help =
                      "Factors on the graph method's scores, by heading or by role (background, "
                      "methods, results, discussion, conclusions, other); 0 leaves a section "
                      "out. Default: 1 for all."});
}

}  // namespace

GraphAnalysis analyse_graph(const Request& request, Strategy fallback) {
  const Options& options = request.options();
  GraphAnalysis analysis{.graph = requested_graph(request, fallback)};
  analysis.clusters =
      cluster_graph(analysis.graph, options.number("hubs").value_or(kDefaultHubShare));
  analysis.votes.hub = options.number("hub_vote").value_or(analysis.votes.hub);
  analysis.votes.member = options.number("member_vote").value_or(analysis.votes.member);
  return analysis;
}

void declare_graph_functions(Catalog& catalog) {
  declare_graph_options(catalog);
  catalog.method({.name = "graph", .summarize = summarize_by_graph});
  catalog.table({.name = "salience",
                 .arguments = {"doc"},
                 .columns = {"cui TEXT", "name TEXT", "salience REAL", "is_hub INTEGER",
                             "cluster INTEGER", "depth INTEGER", "mentions INTEGER"},
                 .help = "The vertices of the document's concept graph, the most salient first."},
                list_salience);
  catalog.scalar({.name = "salience",
                  .arguments = {"doc", "cui"},
                  .help = "The salience of a concept in the document's graph, or NULL."},
                 find_salience);
  catalog.table({.name = "concept_graph",
                 .arguments = {"doc"},
                 .columns = {"cui1 TEXT", "cui2 TEXT", "relation TEXT", "weight REAL"},
                 .help = "The edges of the document's concept graph, each once; for is_a, cui1 is "
                         "the parent."},
                list_edges);
  catalog.table({.name = "sentence_votes",
                 .arguments = {"doc"},
                 .columns = {"sentence_no INTEGER", "cui TEXT", "cluster INTEGER", "vote REAL"},
                 .help = "The vertices of each sentence's graph, and the vote that each gives its "
                         "cluster."},
                list_votes);
}

}  // namespace medsum
