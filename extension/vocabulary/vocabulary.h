// The compiled vocabulary, as the methods see it. Its pages are read on demand and shared by all
// connections of the process. Every member is safe on any thread, and throws UsageError rather
// than return anything out of range from a damaged index. Views live as long as this object.
#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace medsum {

class LoadedIndex;
struct TermEntry;

// Dense, and ordered by falling degree in the relation graph, then by CUI.
using ConceptId = uint32_t;

// A concept deeper than this keeps only its nearest ancestors.
inline constexpr size_t kMaxHypernyms = 64;

using TypeId = uint8_t;
using TypeSet = std::bitset<256>;

struct SemanticType {
  std::string_view tui;           // "T047"
  std::string_view abbreviation;  // "dsyn"
  std::string_view name;          // "Disease or Syndrome"
  TypeSet associated_with;        // Inherited and symmetric.
};

// The undirected graph of unsuppressed MRREL rows, without repeats or loops, in compressed rows.
struct RelationGraph {
  std::span<const uint32_t> first_edge;  // One per concept, and the end.
  std::span<const ConceptId> targets;    // Ascending within a concept.
};

// A content stem in a concept's names or definitions.
struct ProfileWord {
  uint32_t stem = 0;  // The low half of Stem::hash.
  float weight = 0;   // TF-IDF over concepts; a profile has unit length.
};

class Vocabulary {
 public:
  // `read_page` is a PageReader (pages.h): it supplies the pages that `index` does not hold yet.
  Vocabulary(std::shared_ptr<LoadedIndex> index,
             std::function<std::vector<char>(uint32_t)> read_page);

  // Stands for the content. Key caches by this: the object itself lasts for one SQL call.
  std::string_view digest() const;

  uint32_t concept_count() const;
  std::optional<ConceptId> find(std::string_view cui) const;
  std::string_view cui(ConceptId id) const;
  std::string_view name(ConceptId id) const;

  std::span<const SemanticType> semantic_types() const;  // Indexed by TypeId.
  std::span<const TypeId> types(ConceptId id) const;

  // Ancestors on the shortest path of the best-ranked source, ending at the parent. It starts at
  // the deepest node that nearly all of the source's paths share, which is level 1.
  std::span<const ConceptId> hypernyms(ConceptId id) const;
  // The direct parents in all sources; ascending. Following them can lead round a cycle.
  std::span<const ConceptId> parents(ConceptId id) const;
  std::span<const ConceptId> other_related(ConceptId id) const;  // RO; ascending.
  std::span<const ConceptId> neighbours(ConceptId id) const;     // Any relation; ascending.
  RelationGraph relation_graph() const;                          // Reads the whole graph.

  std::span<const ProfileWord> profile(ConceptId id) const;  // Ascending by stem.
  // The stems (low halves) of one-word strings whose concepts have this type alone.
  std::span<const uint32_t> type_words(TypeId type) const;

  // The dictionary's entries for the value of a TermKey.
  std::span<const TermEntry> term_entries(uint64_t key) const;

  // These start to fetch from memory, so that several look-ups can wait at once.
  void prefetch_terms(std::span<const uint64_t> keys) const;
  void prefetch_labels(std::span<const ConceptId> ids) const;  // CUIs, names and types.

  // A value computed from this vocabulary once per process: Derived(const Vocabulary&). It may keep
  // views, but not the reference. Threads never wait here: those that race each compute a value,
  // and all get the first.
  template <class Derived>
  const Derived& derived() const {
    static const char key = 0;
    return *static_cast<const Derived*>(
        derive(&key, [this] { return std::make_shared<const Derived>(*this); }));
  }

 private:
  const void* derive(const void* key,
                     const std::function<std::shared_ptr<const void>()>& compute) const;

  std::shared_ptr<LoadedIndex> index_;
  std::function<std::vector<char>(uint32_t)> read_page_;
};

}  // namespace medsum
