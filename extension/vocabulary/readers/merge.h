// Finds the concepts of different vocabularies that are the same, by their cross-references.
//
// The UMLS and MedGen keep their CUIs. MeSH, and then each ontology in the order of its prefix,
// joins the concepts before it. A concept joins the candidate that has its name, or else the one
// that shares most cross-references with it, and only if no other concept of its own vocabulary
// has as good a claim. So the result depends on what is loaded, and not on the order of loading.
#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"

namespace medsum {

// "PREFIX:code", with one spelling for each prefix: "MESH:D003920" is "MSH:D003920". Empty for
// what is no identifier, such as a web address.
std::string normal_xref(std::string_view xref);

// Give it the concepts, then the cross-references, then the atoms.
class ConceptMerger {
 public:
  struct Atom {
    std::string_view cui, source, term_type, code, text;
  };

  void add_concept(std::string_view code, std::string_view source, std::string_view name);
  void add_xref(std::string_view code, std::string_view xref);
  void add_atom(const Atom& atom);  // Of the UMLS or MedGen.

  // The new CUI of each concept that merges, by its code.
  std::map<std::string, std::string> merge();

 private:
  struct Concept {
    std::vector<Hash> names;  // Folded.
    std::vector<Hash> keys;   // Its own identifier first, then its cross-references.
  };
  using Namespace = std::map<std::string, Concept, std::less<>>;  // By code.
  struct Claim {
    std::string cui;
    unsigned strength = 0;
  };

  void hold(Hash key, std::string_view cui);
  Claim best_claim(const Concept& entry) const;
  void merge_namespace(const Namespace& concepts, std::map<std::string, std::string>& merged);

  std::map<std::string, Namespace, std::less<>> namespaces_;  // By prefix.
  tsl::robin_map<std::string, Concept*> by_code_;
  tsl::robin_map<Hash, std::vector<std::string>> holders_;  // The CUIs that have each wanted key.
  tsl::robin_set<Hash> named_;                              // Pairs of a CUI and a folded name.
  std::string key_;
};

}  // namespace medsum
