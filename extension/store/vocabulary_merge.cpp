#include "store/vocabulary_merge.h"

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "base/strings.h"
#include "vocabulary/readers/merge.h"

namespace medsum {
namespace {

using Renames = std::map<std::string, std::string>;

constexpr int kMaxSuccessions = 32;

// Each column of CUIs, and the column beside it that keeps the concept's own code.
struct CuiColumn {
  std::string_view table, cui, code;
};
constexpr std::array<CuiColumn, 6> kCuiColumns{{{"umls_mrconso", "CUI", "CODE"},
                                                {"umls_mrrel", "CUI1", "AUI1"},
                                                {"umls_mrrel", "CUI2", "AUI2"},
                                                {"umls_mrhier", "CUI", "AUI"},
                                                {"umls_mrsty", "CUI", "ATUI"},
                                                {"umls_mrdef", "CUI", "AUI"}}};

class Merge {
 public:
  Merge(sqlite::Database& database, const std::string& schema)
      : database_(database),
        schema_(schema),
        own_codes_(concat("(SELECT import_id FROM ", table("medsum_vocabulary"),
                          " WHERE format IN ('mesh', 'obo'))")) {}

  MergeCounts run() {
    sqlite::Statement before = database_.prepare(
        concat("SELECT cui, min(code) FROM ", table("medsum_merged"), " GROUP BY 1"));
    while (before.step()) former_codes_.emplace(before[0].text(), before[1].text());
    if (database_.prepare("SELECT 1 FROM " + own_codes_).step()) merged_ = find_same_concepts();
    store_merges();

    MergeCounts counts{merged_.size(), move_mappings(schema_)};
    // Articles in main use an attached vocabulary when they have none of their own.
    if (to_lower(schema_) != "main" && !database_.has_table("main", "umls_mrconso") &&
        database_.is_writable("main")) {
      counts.updated_mappings += move_mappings("main");
    }
    return counts;
  }

 private:
  std::string table(std::string_view name) const { return sqlite::qualified(schema_, name); }

  Renames find_same_concepts() {
    ConceptMerger merger;
    const std::string atoms = table("umls_mrconso");
    sqlite::Statement row =
        database_.prepare(concat("SELECT CODE, SAB, STR FROM ", atoms, " WHERE import_id IN ",
                                 own_codes_, " AND AUI = CODE"));
    while (row.step()) merger.add_concept(row[0].text(), row[1].text(), row[2].text());
    row = database_.prepare("SELECT code, xref FROM " + table("medsum_xref"));
    while (row.step()) merger.add_xref(row[0].text(), row[1].text());
    row = database_.prepare(concat("SELECT CUI, SAB, TTY, CODE, STR FROM ", atoms,
                                   " WHERE import_id IS NULL OR import_id NOT IN ", own_codes_));
    while (row.step()) {
      merger.add_atom({row[0].text(), row[1].text(), row[2].text(), row[3].text(), row[4].text()});
    }
    return merger.merge();
  }

  void store_merges() {
    if (merged_.empty() && former_codes_.empty()) return;
    database_.execute("DELETE FROM " + table("medsum_merged"));
    sqlite::Statement insert =
        database_.prepare(concat("INSERT INTO ", table("medsum_merged"), " VALUES (?1, ?2)"));
    for (const auto& [code, cui] : merged_) insert.with(code, cui).run();
    for (const auto& [name, cui, code] : kCuiColumns) {
      const std::string value = concat("coalesce((SELECT m.cui FROM ", table("medsum_merged"),
                                       " AS m WHERE m.code = t.", code, "), t.", code, ")");
      database_.execute(concat("UPDATE ", table(name), " AS t SET ", cui, " = ", value,
                               " WHERE import_id IN ", own_codes_, " AND ", cui, " IS NOT ",
                               value));
    }
  }

  uint64_t move_mappings(const std::string& schema) {
    if (!database_.has_table(schema, "medsum_mapping")) return 0;
    const std::string mappings = sqlite::qualified(schema, "medsum_mapping");
    Renames moves;
    sqlite::Statement used = database_.prepare("SELECT DISTINCT cui FROM " + mappings);
    while (used.step()) {
      const std::string cui(used[0].text());
      const std::optional<std::string> current = current_concept(cui);
      if (current && *current != cui) moves.emplace(cui, *current);
    }
    uint64_t count = 0;
    sqlite::Statement update =
        database_.prepare(concat("UPDATE ", mappings, " SET cui = ?2 WHERE cui = ?1"));
    for (const auto& [from, to] : moves) {
      update.with(from, to).run();
      count += database_.changes();
    }
    return count;
  }

  std::optional<std::string> current_concept(const std::string& cui) {
    const std::string exists = concat("SELECT 1 FROM ", table("umls_mrconso"), " WHERE CUI = ?1");
    std::optional<std::string> next = cui;
    for (int step = 0; next && step < kMaxSuccessions; ++step) {
      if (database_.integer(exists, *next)) return next;
      next = successor(*next);
    }
    return std::nullopt;
  }

  // A concept that was split, or only has a broader one, has none.
  std::optional<std::string> successor(const std::string& cui) {
    if (const auto merge = merged_.find(cui); merge != merged_.end()) return merge->second;
    std::optional<std::string> next =
        database_.text(concat("SELECT min(CUI2) FROM ", table("umls_mrcui"),
                              " WHERE CUI1 = ?1 AND REL = 'SY' GROUP BY CUI1"
                              " HAVING count(DISTINCT CUI2) = 1"),
                       cui);
    const auto former = former_codes_.find(cui);
    if (!next && former != former_codes_.end()) return former->second;
    return next;
  }

  sqlite::Database& database_;
  const std::string& schema_;
  std::string own_codes_;  // A subquery: the imports whose concepts have codes and no CUIs.
  Renames merged_;         // Code to CUI.
  Renames former_codes_;   // CUI to code, before this import.
};

}  // namespace

MergeCounts merge_vocabularies(sqlite::Database& database, const std::string& schema) {
  return Merge(database, schema).run();
}

}  // namespace medsum
