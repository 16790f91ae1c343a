// Keeps the chosen sources and languages of one release, and the rows that belong to what is kept.
#pragma once

#include <tsl/robin_set.h>

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/hash.h"
#include "vocabulary/readers/rows.h"

namespace medsum {

// MRCONSO goes through it first. Without MRCONSO, it can only choose by source.
class Subset {
 public:
  using Names = std::set<std::string, std::less<>>;

  // An empty set keeps all.
  Subset(Names sources, Names languages)
      : sources_(std::move(sources)), languages_(std::move(languages)) {}

  bool keeps_all() const { return sources_.empty() && languages_.empty(); }

  // Removes the unwanted rows. Several threads may call it, for blocks of the same table.
  void select(RowBlock& rows);
  // Takes note of rows that were kept. One thread calls it.
  void record(const RowBlock& rows);

  // Paths also name atoms of other sources, such as their root. A second reading of MRCONSO
  // through select_path_atoms() gives those.
  bool lacks_path_atoms() const { return !missing_atoms_.empty(); }
  void select_path_atoms(RowBlock& atoms) const;

  // Those that MRCONSO has, kept or not.
  const Names& sources_seen() const { return sources_seen_; }
  const Names& languages_seen() const { return languages_seen_; }

 private:
  void select_atoms(RowBlock& atoms);

  Names sources_;
  Names languages_;
  bool has_atoms_ = false;
  tsl::robin_set<Hash> concepts_;
  tsl::robin_set<Hash> atoms_;
  tsl::robin_set<Hash> missing_atoms_;
  std::mutex mutex_;  // For the names seen.
  Names sources_seen_;
  Names languages_seen_;
};

}  // namespace medsum
