// A vocabulary that has identifiers of its own (MeSH, an OBO ontology), and its rows in the UMLS
// layout.
//
// A concept's code is at first its CUI. It is also the CODE of its atoms, the AUI of its preferred
// atom and the ATUI of its types, so that each row still names its owner once merging has changed
// the CUI.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/files.h"
#include "vocabulary/readers/rows.h"

namespace medsum {

struct Terminology {
  struct Synonym {
    std::string text;
    std::string_view term_type;  // TTY
    bool is_suppressed = false;
  };
  struct Relation {
    std::string label;  // What this concept is to the target: "isa", "part_of".
    std::string target;
    bool is_parent = false;
  };
  struct Type {
    std::string tui;
    std::string name;
    std::string tree_number;
    bool operator==(const Type&) const = default;
  };
  struct Path {
    std::string ancestors;  // PTR
    std::string tree_number;
  };
  struct Concept {
    std::string code;
    std::string name;
    std::string source;          // SAB
    std::string_view term_type;  // That of the name.
    std::string definition;
    std::vector<Synonym> synonyms;
    std::vector<Relation> relations;
    std::vector<Type> types;
    std::vector<Path> paths;
    std::vector<std::string> xrefs;  // As normal_xref() gives them.
  };
  struct Retirement {
    std::string code;
    std::string successor;
  };

  std::string name;  // A later import of this name replaces it.
  std::string version;
  std::vector<Concept> concepts;
  std::vector<Retirement> retirements;
};

// They throw InputError, with the line.
Terminology read_mesh_xml(File& file);
Terminology read_obo(File& file);

void write_rows(const Terminology& terminology, const RowSink& sink);

}  // namespace medsum
