// What MRCONSO says: the concepts, their names and their atoms.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "vocabulary/compiler/compiler.h"
#include "vocabulary/compiler/lists.h"

namespace medsum {

// A concept's place in the order of CUIs. The compiler works with these, and breaks ties by them,
// until the relations have decided the ConceptIds.
using ConceptIndex = uint32_t;

// A source's (SAB's) precedence, lowest first. Unlisted sources share kUnlistedSource.
uint8_t source_rank(std::string_view source);
inline constexpr uint8_t kUnlistedSource = 31;

// Whether a value of SUPPRESS marks its row as obsolete or misleading.
constexpr bool is_suppressed(std::string_view suppress) {
  return suppress == "O" || suppress == "Y" || suppress == "E";
}

// A string that the matcher should find.
struct TermString {
  std::string_view text;
  uint8_t source_rank = 0;
  bool is_abbreviation = false;  // By its term type (TTY).
  bool is_alias = false;         // See aliases.h.
};

class Concepts {
 public:
  explicit Concepts(VocabularyTables& tables);
  ~Concepts();

  uint32_t size() const { return static_cast<uint32_t>(cuis_.size()); }
  std::string_view cui(ConceptIndex index) const { return cuis_[index]; }
  std::string_view name(ConceptIndex index) const { return names_[index]; }
  // The unsuppressed English strings, or those of all languages if none is English.
  std::span<const TermString> terms(ConceptIndex index) const { return terms_[index]; }

  std::optional<ConceptIndex> find(std::string_view cui) const;
  std::optional<ConceptIndex> find_atom(std::string_view aui) const;
  void forget_atoms() { atoms_ = {}; }

 private:
  struct Atom {
    Hash aui = 0;
    ConceptIndex index = 0;
  };
  class Reader;
  struct CuiTable;

  StringArena strings_;
  StringArena term_strings_;
  std::vector<std::string_view> cuis_;
  std::vector<std::string_view> names_;
  Lists<TermString> terms_;
  std::unique_ptr<CuiTable> by_cui_;
  Lists<Atom> atoms_;  // In hash buckets.
};

// Throws InputError unless `value` is UTF-8. `key` says which row it is in.
void require_text(std::string_view table, std::string_view key, std::string_view value);

}  // namespace medsum
