// Section 3.3 and equations 1 and 5, on a vocabulary after the paper's Figure 2.
#include "graph/concept_graph.h"

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "graph/clusters.h"
#include "support/catch.h"
#include "support/vocabulary.h"

namespace medsum {
namespace {

using Lines = std::vector<std::string>;

// top ─ chemicals ─ agent ─ diuretic ─ thiazide ─ chlorthalidone
//     │                   └ doxazosin
//     └ diseases ─ vascular ─ stroke, hypertension, goal (which is an Idea or Concept)
const Vocabulary& figure_2() {
  static const Vocabulary vocabulary = [] {
    test::VocabularySource source;
    std::map<std::string, Lines> paths;
    const auto add = [&](const std::string& cui, const std::string& parent, const char* type) {
      source.add(cui, {cui}, type);
      if (parent.empty()) return;
      paths[cui] = paths[parent];
      paths[cui].push_back(parent);
      source.path(cui, paths[cui]);
    };
    add("top", "", "T170");
    add("chemicals", "top", "T103");
    add("diseases", "top", "T047");
    add("agent", "chemicals", "T121");
    add("diuretic", "agent", "T121");
    add("thiazide", "diuretic", "T121");
    add("chlorthalidone", "thiazide", "T121");
    add("doxazosin", "agent", "T121");
    add("vascular", "diseases", "T047");
    add("stroke", "vascular", "T047");
    add("hypertension", "vascular", "T047");
    add("goal", "vascular", "T078");
    add("rootless", "", "T121");
    return source.relation("doxazosin", "RO", "chlorthalidone")
        .relation("doxazosin", "RO", "diuretic")
        .compile();
  }();
  return vocabulary;
}

// Each sentence is a list of mentions, and each mention its senses: the first is chosen.
ConceptGraph document_graph(const std::vector<Lines>& sentences, GraphSettings settings = {}) {
  Mentions found;
  for (uint32_t sentence = 0; sentence < sentences.size(); ++sentence) {
    for (const std::string& mention : sentences[sentence]) {
      const uint32_t begin = found.senses.size();
      for (const std::string_view cui : split(mention, '/')) {
        found.senses.push_back({figure_2().find(cui).value(), found.senses.size() == begin});
      }
      found.mentions.push_back(
          {.sentence = sentence, .senses = {begin, static_cast<uint32_t>(found.senses.size())}});
    }
  }
  settings.excluded_types = generic_types(figure_2());
  return build_concept_graph(found, sentences.size(), figure_2(), settings);
}

std::string_view name(const ConceptGraph& graph, VertexId vertex) {
  return figure_2().cui(graph.vertices[vertex].id);
}

Lines sorted(Lines lines) {
  std::ranges::sort(lines);
  return lines;
}

// Weights are in twelfths.
Lines edges_of(const ConceptGraph& graph) {
  Lines lines;
  for (const Edge& edge : graph.all_edges()) {
    Lines ends = {std::string(name(graph, edge.from)), std::string(name(graph, edge.to))};
    if (edge.relation != kIsA) ends = sorted(ends);
    lines.push_back(concat(join(ends, " "), ' ', graph.relations[edge.relation], ' ',
                           12 * edge.weight / kUnitWeight));
  }
  return sorted(lines);
}

Lines vertices_of(const ConceptGraph& graph, uint32_t sentence) {
  Lines lines;
  for (const VertexId vertex : graph.sentence_graphs.at(sentence)) {
    lines.push_back(concat(name(graph, vertex), ' ', graph.vertices[vertex].depth));
  }
  return sorted(lines);
}

double salience_of(std::string_view cui, const ConceptGraph& graph) {
  const auto vertex = std::ranges::find(graph.vertices, figure_2().find(cui).value(), &Vertex::id);
  return cluster_graph(graph, kDefaultHubShare).salience.at(vertex - graph.vertices.begin());
}

TEST_CASE("the document graph has the edges and weights of equation 1") {
  const ConceptGraph graph = document_graph(
      {{"goal", "stroke", "hypertension"}, {"doxazosin", "chlorthalidone", "diuretic"}});
  CHECK(edges_of(graph) == Lines{
                               "agent diuretic is_a 6",
                               "agent doxazosin is_a 6",
                               "chlorthalidone doxazosin other_related 12",
                               "diuretic thiazide is_a 8",
                               "hypertension stroke associated_with 12",
                               "thiazide chlorthalidone is_a 9",
                               "vascular hypertension is_a 6",
                               "vascular stroke is_a 6",
                           });
  CHECK(vertices_of(graph, 0) == Lines{"hypertension 2", "stroke 2", "vascular 1"});
  CHECK(vertices_of(graph, 1) ==
        Lines{"agent 1", "chlorthalidone 4", "diuretic 2", "doxazosin 2", "thiazide 3"});
  CHECK(salience_of("chlorthalidone", graph) == 1.75);
  CHECK(salience_of("stroke", graph) == 1.5);
}

TEST_CASE("a concept is a leaf until the document names something below it") {
  CHECK(edges_of(document_graph({{"doxazosin", "diuretic"}})).back() ==
        "diuretic doxazosin other_related 12");
  CHECK(edges_of(document_graph({{"doxazosin", "diuretic", "thiazide"}})) ==
        Lines{"agent diuretic is_a 6", "agent doxazosin is_a 6", "diuretic thiazide is_a 8"});
}

TEST_CASE("the upper levels are dropped even when they are mentioned") {
  CHECK(vertices_of(document_graph({{"diseases", "rootless"}}), 0) == Lines{"rootless 1"});
  CHECK(vertices_of(document_graph({{"stroke"}}, {.drop_levels = 0}), 0) ==
        Lines{"diseases 2", "stroke 4", "top 1", "vascular 3"});
  CHECK(vertices_of(document_graph({{"stroke", "vascular"}}, {.drop_levels = 3}), 0) ==
        Lines{"stroke 1"});
}

TEST_CASE("each relation can be left out") {
  const std::vector<Lines> text = {{"stroke", "hypertension", "doxazosin", "chlorthalidone"}};
  CHECK(edges_of(document_graph(text, {.is_a = false, .associated_with = false})) ==
        Lines{"chlorthalidone doxazosin other_related 12"});
  CHECK(edges_of(document_graph(
            text, {.is_a = false, .other_related = false, .relation_weight = 0.25})) ==
        Lines{"hypertension stroke associated_with 3"});
}

TEST_CASE("equation 5 gives a chosen sense twice the share of each rival") {
  const std::vector<Lines> text = {{"stroke/hypertension/doxazosin"}};
  CHECK(vertices_of(document_graph(text), 0) == Lines{"stroke 2", "vascular 1"});
  const ConceptGraph weighted = document_graph(text, {.weighted = true});
  CHECK(salience_of("stroke", weighted) == 1.5 * 2 / 4);
  CHECK(salience_of("hypertension", weighted) == 1.5 / 4);
  CHECK(salience_of("vascular", weighted) == 1);
  CHECK(salience_of("stroke", document_graph(text, {.weighted = true, .chosen_weight = 6})) ==
        1.5 * 6 / 8);
  CHECK(salience_of("hypertension", document_graph({{"stroke/hypertension", "hypertension"}},
                                                   {.weighted = true})) == 1.5);
}

}  // namespace
}  // namespace medsum
