#include "vocabulary/readers/terminology.h"

#include <tsl/robin_set.h>

#include "base/interrupt.h"
#include "base/strings.h"

namespace medsum {
namespace {

constexpr size_t kBlockRows = 2048;

class RowWriter {
 public:
  explicit RowWriter(const RowSink& sink) : sink_(sink) {
    for (const TableLayout& layout : table_layouts()) blocks_.emplace_back(layout.table);
  }

  void write(const Terminology::Concept& entry) {
    const std::string& code = entry.code;
    write_atoms(entry);
    write_relations(entry);
    size_t context = 0;
    for (const auto& [ancestors, tree_number] : entry.paths) {
      const std::string parent = ancestors.substr(ancestors.rfind('.') + 1);
      add(Table::Mrhier,
          {code, code, concat(++context), parent, entry.source, "", ancestors, tree_number});
    }
    for (const auto& [tui, name, tree_number] : entry.types) {
      add(Table::Mrsty, {code, tui, tree_number, name, code});
    }
    if (!entry.definition.empty()) {
      add(Table::Mrdef, {code, code, "", "", entry.source, entry.definition, "N"});
    }
    for (const std::string& xref : entry.xrefs) add(Table::Xref, {code, xref});
  }

  void add(Table table, std::initializer_list<std::string_view> row) {
    RowBlock& block = blocks_[static_cast<size_t>(table)];
    block.add(row);
    if (block.size() < kBlockRows) return;
    check_interrupt();
    sink_(block);
    block = RowBlock(table);
  }

  void flush() {
    for (const RowBlock& block : blocks_) {
      if (block.size() > 0) sink_(block);
    }
  }

 private:
  void write_atoms(const Terminology::Concept& entry) {
    const std::string& code = entry.code;
    add(Table::Mrconso, {code, "ENG", "P", "", "PF", "", "Y", code, "", "", code, entry.source,
                         entry.term_type, code, entry.name, "0", "N"});
    tsl::robin_set<std::string_view> written{entry.name};
    for (const auto& [text, term_type, is_suppressed] : entry.synonyms) {
      if (text.empty() || !written.insert(text).second) continue;
      add(Table::Mrconso,
          {code, "ENG", "S", "", "PF", "", "Y", concat(code, '#', written.size()), "", "", code,
           entry.source, term_type, code, text, "0", is_suppressed ? "Y" : "N"});
    }
  }

  // As in the UMLS, REL and RELA say what the second concept is to the first.
  void write_relations(const Terminology::Concept& entry) {
    const auto relate = [&](std::string_view first, std::string_view rel, std::string_view second,
                            std::string_view rela) {
      add(Table::Mrrel, {first, first, "CODE", rel, second, second, "CODE", rela, "", "",
                         entry.source, entry.source, "", "", "N"});
    };
    for (const auto& [label, target, is_parent] : entry.relations) {
      relate(entry.code, is_parent ? "PAR" : "RO", target, label == "isa" ? "inverse_isa" : "");
      relate(target, is_parent ? "CHD" : "RO", entry.code, label);
    }
  }

  const RowSink& sink_;
  std::vector<RowBlock> blocks_;  // By table.
};

}  // namespace

void write_rows(const Terminology& terminology, const RowSink& sink) {
  RowWriter writer(sink);
  for (const Terminology::Concept& entry : terminology.concepts) writer.write(entry);
  for (const auto& [code, successor] : terminology.retirements) {
    writer.add(Table::Mrcui, {code, "", "SY", "", "", successor, "Y"});
  }
  writer.flush();
}

}  // namespace medsum
