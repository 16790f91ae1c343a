// Names that authors use and that small vocabularies lack.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vocabulary/compiler/concepts.h"

namespace medsum {

struct Alias {
  std::string text;
  bool is_listed = false;  // In data/aliases.txt, which outranks the rules.
};

// The listed aliases of any MeSH heading among a concept's terms ("nephropathy" for "Kidney
// Diseases"). A disorder also gets the adjectives of its one-word terms ("ischemic") and, if its
// name is that of a class, the usual ways to speak of a member ("kidney damage").
std::vector<Alias> find_aliases(std::string_view name, std::span<const TermString* const> terms,
                                bool is_disorder);

}  // namespace medsum
