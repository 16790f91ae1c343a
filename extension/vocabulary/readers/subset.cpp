#include "vocabulary/readers/subset.h"

#include "base/strings.h"

namespace medsum {
namespace {

size_t column_of(const RowBlock& rows, std::string_view name) {
  return layout_of(rows.table).find(name).value_or(0);
}

bool allows(const Subset::Names& chosen, std::string_view name) {
  return chosen.empty() || chosen.contains(name);
}

// Keeps the rows whose value in that column, if the table has it, is empty or passes `test`.
template <class Test>
void keep_by(RowBlock& rows, std::string_view name, Test test) {
  const std::optional<size_t> column = layout_of(rows.table).find(name);
  if (!column) return;
  rows.keep_if([&, at = *column](size_t row) {
    const std::string_view value = rows.at(row, at);
    return value.empty() || test(value);
  });
}

}  // namespace

void Subset::select(RowBlock& rows) {
  if (keeps_all() || rows.table == Table::Mrcui) return;
  if (rows.table == Table::Mrconso) return select_atoms(rows);
  keep_by(rows, "SAB", [&](std::string_view source) { return allows(sources_, source); });
  if (!has_atoms_) return;
  for (const std::string_view column : {"CUI", "CUI1", "CUI2"}) {
    keep_by(rows, column,
            [&](std::string_view cui) { return concepts_.contains(hash_bytes(cui)); });
  }
  keep_by(rows, "AUI", [&](std::string_view aui) { return atoms_.contains(hash_bytes(aui)); });
}

void Subset::select_atoms(RowBlock& atoms) {
  const size_t source = column_of(atoms, "SAB");
  const size_t language = column_of(atoms, "LAT");
  std::set<std::string_view> sources;
  std::set<std::string_view> languages;
  atoms.keep_if([&](size_t row) {
    sources.insert(atoms.at(row, source));
    languages.insert(atoms.at(row, language));
    return allows(sources_, atoms.at(row, source)) && allows(languages_, atoms.at(row, language));
  });
  const std::lock_guard lock(mutex_);
  for (const std::string_view name : sources) sources_seen_.emplace(name);
  for (const std::string_view name : languages) languages_seen_.emplace(name);
}

void Subset::record(const RowBlock& rows) {
  if (keeps_all()) return;
  if (rows.table == Table::Mrconso) {
    has_atoms_ = true;
    const size_t aui = column_of(rows, "AUI");
    for (size_t row = 0; row < rows.size(); ++row) {
      concepts_.insert(hash_bytes(rows.at(row, 0)));
      atoms_.insert(hash_bytes(rows.at(row, aui)));
    }
  } else if (rows.table == Table::Mrhier && has_atoms_) {
    const size_t path = column_of(rows, "PTR");
    for (size_t row = 0; row < rows.size(); ++row) {
      for (const std::string_view step : split(rows.at(row, path), '.')) {
        const Hash aui = hash_bytes(step);
        if (!step.empty() && !atoms_.contains(aui)) missing_atoms_.insert(aui);
      }
    }
  }
}

void Subset::select_path_atoms(RowBlock& atoms) const {
  const size_t aui = column_of(atoms, "AUI");
  atoms.keep_if(
      [&](size_t row) { return missing_atoms_.contains(hash_bytes(atoms.at(row, aui))); });
}

}  // namespace medsum
