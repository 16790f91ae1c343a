#include "summary/page_concepts.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "text/unicode.h"

namespace medsum {
namespace {

constexpr size_t kMostSalient = 9;  // Concepts shown for their salience…
constexpr size_t kMostChosen = 20;  // …and with those that are mentioned most.
constexpr size_t kMostAssociations = 40;
constexpr uint32_t kColours = 6;  // Smaller clusters share a grey.
constexpr VertexId kNone = std::numeric_limits<VertexId>::max();

// In the figure's own pixels.
constexpr int kWidth = 400;
constexpr int kRowHeight = 24;
constexpr int kIndent = 15;
constexpr int kDeepestIndent = 6;
constexpr int kRail = 318;  // Where the arcs start.
constexpr int kLetterWidth = 7;

struct Row {
  VertexId vertex = 0;
  int level = 0;
  int parent = -1;  // A row.
};

// By vertex. A parent is less deep, so even a user's edges make no cycle.
std::vector<VertexId> parents_in(const ConceptGraph& graph) {
  std::vector<VertexId> parents(graph.vertices.size(), kNone);
  for (const Edge& edge : graph.listed_edges) {
    if (edge.relation == kIsA && graph.vertices[edge.from].depth < graph.vertices[edge.to].depth) {
      parents[edge.to] = std::min(parents[edge.to], edge.from);
    }
  }
  return parents;
}

std::vector<VertexId> chosen_vertices(const GraphAnalysis& analysis) {
  std::vector<VertexId> chosen = analysis.clusters.ranking;
  const auto rest = chosen.begin() + std::min(chosen.size(), kMostSalient);
  const auto mentions = [&](VertexId vertex) { return analysis.graph.vertices[vertex].mentions; };
  std::ranges::stable_sort(rest, chosen.end(), std::greater<>(), mentions);
  chosen.resize(std::min(chosen.size(), kMostChosen));
  return chosen;
}

// The chosen vertices and the hypernyms at which their paths meet, in the order of an outline.
class Outline {
 public:
  explicit Outline(const GraphAnalysis& analysis) {
    const std::vector<VertexId> parents = parents_in(analysis.graph);
    std::vector<VertexId> chosen = chosen_vertices(analysis);
    chosen_.insert(chosen.begin(), chosen.end());
    std::ranges::stable_sort(chosen, std::greater<>(), [&](VertexId vertex) {
      return analysis.graph.vertices[vertex].mentions;
    });
    std::set<VertexId> placed;
    for (VertexId vertex : chosen) {
      for (; vertex != kNone && placed.insert(vertex).second; vertex = parents[vertex]) {
        children_[parents[vertex]].push_back(vertex);
      }
    }
    std::vector<VertexId> roots = children_[kNone];
    // Concepts that stand alone come last.
    std::stable_partition(roots.begin(), roots.end(),
                          [&](VertexId root) { return !children_[shown(root)].empty(); });
    for (const VertexId root : roots) add(root, 0, -1);
  }

  const std::vector<Row>& rows() const { return rows_; }

 private:
  // The first vertex from this one down that is chosen, or where paths meet.
  VertexId shown(VertexId vertex) {
    while (!chosen_.contains(vertex) && children_[vertex].size() == 1)
      vertex = children_[vertex][0];
    return vertex;
  }

  // Each call adds a row, which bounds the recursion.
  void add(VertexId top, int level, int parent) {
    const VertexId vertex = shown(top);
    const int row = static_cast<int>(rows_.size());
    rows_.push_back({vertex, std::min(level, kDeepestIndent), parent});
    for (const VertexId child : children_[vertex]) add(child, level + 1, row);
  }

  std::set<VertexId> chosen_;
  std::map<VertexId, std::vector<VertexId>> children_;
  std::vector<Row> rows_;
};

class Figure {
 public:
  Figure(const GraphAnalysis& analysis, const Vocabulary& vocabulary)
      : analysis_(analysis),
        graph_(analysis.graph),
        vocabulary_(vocabulary),
        rows_(Outline(analysis).rows()),
        sentences_(graph_.sentences_by_vertex()) {}

  Html draw() {
    html_.add(R"(<svg class="graph" role="group" aria-label="Concept graph" viewBox="0 0 )", kWidth,
              " ", kRowHeight * rows_.size(), R"(">)");
    for (int row = 0; row < std::ssize(rows_); ++row) draw_branch(row);
    draw_arcs();
    for (int row = 0; row < std::ssize(rows_); ++row) draw_concept(row);
    return html_.add("</svg>");
  }

 private:
  using RowPair = std::pair<int, int>;  // The upper row first.

  int x_of(int row) const { return 12 + kIndent * rows_[row].level; }
  static int y_of(int row) { return kRowHeight * row + kRowHeight / 2; }

  void open_edge(std::string_view kind, RowPair ends) {
    html_.add(R"(<path class="edge )", kind, R"(" data-rows=")", ends.first, " ", ends.second,
              R"(" d="M)");
  }

  void draw_branch(int row) {
    const int parent = rows_[row].parent;
    if (parent < 0) return;
    open_edge("is-a", {parent, row});
    html_.add(x_of(parent), " ", y_of(parent), "V", y_of(row) - 6, "q0 6 6 6H", x_of(row),
              R"("/>)");
  }

  std::set<RowPair> related_rows() const {
    std::vector<int> row_of(graph_.vertices.size(), -1);
    for (int row = 0; row < std::ssize(rows_); ++row) row_of[rows_[row].vertex] = row;
    std::set<RowPair> pairs;
    for (const Edge& edge : graph_.listed_edges) {
      const RowPair ends = std::minmax(row_of[edge.from], row_of[edge.to]);
      if (edge.relation != kIsA && edge.relation != kAssociatedWith && ends.first >= 0)
        pairs.insert(ends);
    }
    return pairs;
  }

  bool are_associated(RowPair ends) const {
    const uint32_t first = graph_.vertices[rows_[ends.first].vertex].bucket;
    const uint32_t second = graph_.vertices[rows_[ends.second].vertex].bucket;
    return first != Vertex::kNoBucket &&
           std::ranges::count(graph_.buckets[first].associated, second) > 0;
  }

  void draw_arc(std::string_view kind, RowPair ends) {
    const int reach = kWidth - kRail - 4;
    const int distance = ends.second - ends.first;
    open_edge(kind, ends);
    html_.add(kRail, " ", y_of(ends.first), "A", reach * distance / (distance + 5) + 6, " ",
              kRowHeight * distance / 2, " 0 0 1 ", kRail, " ", y_of(ends.second), R"("/>)");
    has_arc_.insert({ends.first, ends.second});
  }

  // Associations can join nearly every pair, so the longer ones show only with a chosen concept.
  void draw_arcs() {
    const int count = static_cast<int>(rows_.size());
    size_t associations = 0;
    for (int distance = 1; distance < count; ++distance) {
      for (int row = 0; row + distance < count; ++row) {
        if (!are_associated({row, row + distance})) continue;
        draw_arc(++associations <= kMostAssociations ? "associated" : "associated spare",
                 {row, row + distance});
      }
    }
    for (const RowPair& ends : related_rows()) draw_arc("related", ends);
  }

  static std::string shortened(std::string_view name, size_t most_characters) {
    if (count_characters(name) <= most_characters) return std::string(name);
    size_t size = 0;
    for (size_t count = 1; count < most_characters; ++count) size += character_at(name, size).size;
    return concat(trim(name.substr(0, size)), "…");
  }

  void draw_concept(int row) {
    const VertexId vertex = rows_[row].vertex;
    const Vertex& concept_vertex = graph_.vertices[vertex];
    const std::string_view name = vocabulary_.name(concept_vertex.id);
    const bool is_hub = analysis_.clusters.is_hub[vertex];
    const uint32_t cluster = analysis_.clusters.cluster[vertex];
    const int x = x_of(row);
    const int y = y_of(row);

    html_.add(R"(<g class="concept c)", cluster < kColours ? cluster + 1 : 0);
    if (is_hub) html_.add(" hub");
    if (concept_vertex.mentions == 0) html_.add(" implied");
    html_.add(R"(" role="button" tabindex="0" aria-pressed="false" data-row=")", row,
              R"(" data-name=")", name, R"(" data-sentences=")", sentences_[vertex], R"("><title>)",
              name, " (", vocabulary_.cui(concept_vertex.id),
              "). Mentions: ", concept_vertex.mentions, ".");
    if (cluster != Clustering::kNoCluster) html_.add(" Cluster ", cluster + 1, ".");
    if (is_hub) html_.add(" A hub.");
    html_.add(R"(</title><rect x="1" y=")", y - kRowHeight / 2 + 1, R"(" width=")", kRail + 6,
              R"(" height=")", kRowHeight - 2, R"(" rx="5"/><circle cx=")", x, R"(" cy=")", y,
              R"(" r=")", is_hub ? 6 : 4, R"("/><text x=")", x + 12, R"(" y=")", y + 4, R"(">)",
              shortened(name, (kRail - x - 36) / kLetterWidth), "</text>");
    if (concept_vertex.mentions > 0) {
      html_.add(R"(<text class="count" x=")", kRail - 9, R"(" y=")", y + 4, R"(">)",
                concept_vertex.mentions, "</text>");
    }
    if (has_arc_.contains(row)) html_.add(R"(<circle cx=")", kRail, R"(" cy=")", y, R"(" r="2"/>)");
    html_.add("</g>");
  }

  const GraphAnalysis& analysis_;
  const ConceptGraph& graph_;
  const Vocabulary& vocabulary_;
  std::vector<Row> rows_;
  std::vector<std::vector<uint32_t>> sentences_;
  std::set<int> has_arc_;
  Html html_;
};

}  // namespace

Html concept_figure(const GraphAnalysis& analysis, const Vocabulary& vocabulary) {
  Html html;
  if (analysis.graph.vertices.empty()) {
    return html.add(R"(<p class="hint">The vocabulary has none of this article's terms.</p>)");
  }
  return html.add(
      R"(<p class="hint">The most salient and most mentioned of )", analysis.graph.vertices.size(),
      " concepts, with their mentions. Colours are clusters.</p>",
      R"(<ul class="legend"><li><svg viewBox="0 0 24 12"><circle cx="12" cy="6" r="5"/></svg>hub</li>)",
      R"(<li><svg viewBox="0 0 24 12"><path class="edge is-a" d="M0 6H24"/></svg>is a</li>)",
      R"(<li><svg viewBox="0 0 24 12"><path class="edge related" d="M0 6H24"/></svg>related</li>)",
      R"(<li><svg viewBox="0 0 24 12"><path class="edge associated" d="M1 6H24"/></svg>associated</li></ul>)",
      Figure(analysis, vocabulary).draw());
}

}  // namespace medsum
