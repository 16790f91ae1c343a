#include "vocabulary/compiler/hierarchy.h"

#include <tsl/robin_map.h>

#include <array>
#include <tuple>

#include "base/strings.h"
#include "vocabulary/vocabulary.h"

namespace medsum {
namespace {

// Finds, for each source, the deepest node that nearly all its paths share. The levels above that
// node are headers, such as "MeSH" and "MeSH Descriptors".
class HeaderLevels {
 public:
  static constexpr size_t kDeepest = 6;

  // `nodes` identify the start of so many paths; kDeepest of them are enough.
  void count(uint32_t source, std::span<const Hash> nodes, uint32_t paths = 1) {
    if (nodes.empty()) return;
    if (source >= tallies_.size()) tallies_.resize(source + 1);
    Tally& tally = tallies_[source];
    tally.paths += paths;
    Hash prefix = source;
    for (size_t depth = 0; depth < std::min(nodes.size(), kDeepest); ++depth) {
      prefix = hash_pair(prefix, nodes[depth]);
      tally.commonest[depth] = std::max(tally.commonest[depth], counts_[prefix] += paths);
    }
  }

  size_t of(uint32_t source) const {
    if (source >= tallies_.size()) return 0;
    const Tally& tally = tallies_[source];
    size_t headers = 0;
    while (headers + 1 < kDeepest && tally.paths > 0 &&
           tally.commonest[headers + 1] * 10 >= tally.paths * 9) {
      ++headers;
    }
    return headers;
  }

 private:
  struct Tally {
    uint64_t paths = 0;
    std::array<uint64_t, kDeepest> commonest{};  // By depth: the most paths through one node.
  };
  std::vector<Tally> tallies_;
  tsl::robin_map<Hash, uint64_t> counts_;
};

// Collects the starts of MRHIER's paths, of which there are far fewer than paths.
class PathStarts {
 public:
  void add(uint32_t source, std::string_view pointer) {
    size_t end = 0;
    for (size_t depth = 0; depth < HeaderLevels::kDeepest && end < pointer.size(); ++depth) {
      end = std::min(pointer.find('.', end + 1), pointer.size());
    }
    const std::string_view auis = pointer.substr(0, end);
    Start& start = starts_[hash_pair(source, hash_bytes(auis))];
    if (start.paths++ == 0) start = {strings_.keep(auis), source, 1};
  }

  // Counts by concept, because two imports can give one header two atoms.
  HeaderLevels find_headers(const Concepts& concepts) const {
    HeaderLevels headers;
    InterruptTicker tick;
    std::vector<Hash> nodes;
    for (const auto& [key, start] : starts_) {
      tick();
      if (start.auis.empty()) continue;
      nodes.clear();
      for (const std::string_view aui : split(start.auis, '.')) {
        const std::optional<ConceptIndex> index = concepts.find_atom(aui);
        nodes.push_back(index ? *index : hash_bytes(aui));
      }
      headers.count(start.source, nodes, start.paths);
    }
    return headers;
  }

 private:
  struct Start {
    std::string_view auis;
    uint32_t source = 0;
    uint32_t paths = 0;
  };
  StringArena strings_;
  tsl::robin_map<Hash, Start> starts_;
};

size_t pointer_length(std::string_view pointer) {
  return pointer.empty() ? 0 : std::ranges::count(pointer, '.') + 1;
}

// Appends a path, keeping its nearest ancestors. Several atoms on a path can belong to one
// concept, even to its own: only the first counts.
void append_path(Lists<ConceptIndex>& paths, ConceptIndex self,
                 std::span<const ConceptIndex> ancestors) {
  const size_t start = paths.items.size();
  for (const ConceptIndex ancestor : ancestors.last(std::min(ancestors.size(), kMaxHypernyms))) {
    if (ancestor == self) break;
    const auto so_far = std::span(paths.items).subspan(start);
    if (std::ranges::find(so_far, ancestor) == so_far.end()) paths.items.push_back(ancestor);
  }
  paths.end_list();
}

constexpr ConceptIndex kNoParent = ~0U;

// Gives each concept the parent that is nearest to a root, by breadth-first search from the roots.
class ParentChoice {
 public:
  // A concept without `parents` is a root, at the depth of its listed path.
  ParentChoice(const Lists<ConceptIndex>& parents, const Lists<ConceptIndex>& listed_paths)
      : parents_(parents), chosen_(parents.size(), kNoParent), depths_(parents.size(), kUnreached) {
    children_ = Lists<ConceptIndex>::gather(parents.size(), [&](const auto& put) {
      for (ConceptIndex child = 0; child < parents.size(); ++child) {
        for (const ConceptIndex parent : parents[child]) put(parent, child);
      }
    });
    for (ConceptIndex index = 0; index < parents.size(); ++index) {
      if (parents[index].empty()) reach(index, listed_paths[index].size());
    }
    spread();
    std::vector<bool> walked(parents.size());
    for (ConceptIndex index = 0; index < parents.size(); ++index) {
      while (depths_[index] == kUnreached) break_cycle_above(index, walked);
    }
  }

  ConceptIndex of(ConceptIndex index) const { return chosen_[index]; }

 private:
  static constexpr uint32_t kUnreached = ~0U;

  void reach(ConceptIndex index, uint32_t depth) {
    depths_[index] = depth;
    waiting_[depth].push_back(index);
  }

  void spread() {
    while (!waiting_.empty()) {
      const auto level = waiting_.extract(waiting_.begin());
      for (const ConceptIndex parent : level.mapped()) {
        tick_();
        for (const ConceptIndex child : children_[parent]) {
          tick_();
          if (depths_[child] == kUnreached) reach(child, level.key() + 1);
          if (depths_[child] == level.key() + 1) chosen_[child] = std::min(chosen_[child], parent);
        }
      }
    }
  }

  // No root is above `index`, so going up leads round a cycle. One of its concepts becomes a root,
  // from which the search then reaches all that were walked.
  void break_cycle_above(ConceptIndex index, std::vector<bool>& walked) {
    for (; !walked[index]; index = parents_[index].front()) walked[index] = true;
    reach(index, 0);
    spread();
  }

  const Lists<ConceptIndex>& parents_;
  Lists<ConceptIndex> children_;
  std::vector<ConceptIndex> chosen_;
  std::vector<uint32_t> depths_;
  std::map<uint32_t, std::vector<ConceptIndex>> waiting_;  // By depth.
  InterruptTicker tick_;
};

}  // namespace

uint32_t Hierarchy::Sources::number_of(std::string_view name) {
  if (const auto found = numbers_.find(name); found != numbers_.end()) return found->second;
  ranks_.emplace_back(source_rank(name), name);
  return numbers_.emplace(name, numbers_.size()).first->second;
}

Hierarchy::Hierarchy(VocabularyTables& tables, const Concepts& concepts)
    : best_source_(concepts.size(), kNoSource), is_listed_(concepts.size()) {
  PathStarts starts;
  std::vector<std::string> pointers(concepts.size());
  tables.scan("mrhier", {"CUI", "PTR"}, {"SAB"}, [&](VocabularyTables::Row row) {
    const std::optional<ConceptIndex> index = concepts.find(row[0]);
    if (!index) return;
    const std::string_view pointer = row[1];
    const uint32_t source = sources_.number_of(row[2]);
    starts.add(source, pointer);
    uint32_t& best = best_source_[*index];
    const std::string_view known = pointers[*index];
    if (best == source ? std::tuple(pointer_length(pointer), pointer) <
                             std::tuple(pointer_length(known), known)
                       : best == kNoSource || sources_.precedes(source, best)) {
      best = source;
      pointers[*index] = pointer;
      is_listed_[*index] = true;
    }
  });

  const HeaderLevels headers = starts.find_headers(concepts);
  InterruptTicker tick;
  size_t nodes = 0;
  for (const std::string& pointer : pointers) {
    tick();
    nodes += pointer_length(pointer);
  }
  listed_paths_.items.reserve(nodes);
  std::vector<ConceptIndex> ancestors;
  for (ConceptIndex index = 0; index < concepts.size(); ++index) {
    tick();
    ancestors.clear();
    const std::string pointer = std::move(pointers[index]);  // Freeing all at once would take long.
    const std::vector<std::string_view> auis = split(pointer, '.');
    for (size_t level = headers.of(best_source_[index]); level < auis.size(); ++level) {
      if (const auto ancestor = concepts.find_atom(auis[level])) ancestors.push_back(*ancestor);
    }
    append_path(listed_paths_, index, ancestors);
  }
}

void Hierarchy::add_parent(ConceptIndex child, ConceptIndex parent, std::string_view source_name) {
  const uint32_t source = sources_.number_of(source_name);
  parent_rows_.push_back({child, parent, source});
  if (is_listed_[child]) return;
  uint32_t& best = best_source_[child];
  if (best == kNoSource || sources_.precedes(source, best)) best = source;
}

Lists<ConceptIndex> Hierarchy::parents() const {
  return Lists<ConceptIndex>::gather(listed_paths_.size(), [&](const auto& put) {
    for (const ParentRow& row : parent_rows_) put(row.child, row.parent);
    for (ConceptIndex index = 0; index < listed_paths_.size(); ++index) {
      if (!listed_paths_[index].empty()) put(index, listed_paths_[index].back());
    }
  });
}

Lists<ConceptIndex> Hierarchy::paths() const {
  const uint32_t concepts = listed_paths_.size();
  auto parents = Lists<ConceptIndex>::gather(concepts, [&](const auto& put) {
    for (const ParentRow& row : parent_rows_) {
      if (!is_listed_[row.child] && row.source == best_source_[row.child])
        put(row.child, row.parent);
    }
  });
  parents.sort_and_deduplicate();
  const ParentChoice parent(parents, listed_paths_);

  // Fills `ancestors`. Returns whether they start at a root of PAR rows, which may be a header.
  std::vector<ConceptIndex> ancestors;
  InterruptTicker tick;
  const auto trace = [&](ConceptIndex index) {
    tick();
    ancestors.clear();
    while (parent.of(index) != kNoParent && ancestors.size() < kMaxHypernyms) {
      ancestors.push_back(index = parent.of(index));
    }
    const std::span<const ConceptIndex> listed = listed_paths_[index];
    ancestors.insert(ancestors.end(), listed.rbegin(), listed.rend());
    std::ranges::reverse(ancestors);
    return !is_listed_[index] && parent.of(index) == kNoParent;
  };

  HeaderLevels headers;
  std::vector<Hash> nodes;
  size_t all_ancestors = 0;
  for (ConceptIndex index = 0; index < concepts; ++index) {
    const bool may_have_header = trace(index);
    all_ancestors += ancestors.size();
    if (!may_have_header) continue;
    nodes.assign(ancestors.begin(), ancestors.end());
    headers.count(best_source_[index], nodes);
  }
  Lists<ConceptIndex> paths;
  paths.items.reserve(all_ancestors);
  for (ConceptIndex index = 0; index < concepts; ++index) {
    const size_t dropped = trace(index) ? headers.of(best_source_[index]) : 0;
    append_path(paths, index, std::span(ancestors).subspan(std::min(dropped, ancestors.size())));
  }
  return paths;
}

}  // namespace medsum
