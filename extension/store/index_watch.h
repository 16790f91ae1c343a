// Ties an index to the tables that it was compiled from. Compiling stores the index's digest as
// the token in medsum_meta, and plain SQL triggers overwrite it at the first change of a row. A
// fingerprint of those tables and triggers shows when one of them is dropped, added or altered.
#pragma once

#include <string>
#include <vector>

#include "base/hash.h"
#include "sqlite/database.h"

namespace medsum {

// Creates the triggers, and records that the index with this digest is current. `unwatched` names
// the tables that can take no triggers, such as views.
void watch_vocabulary(sqlite::Database& database, const std::string& schema,
                      const std::string& digest, const std::vector<std::string>& unwatched);

// The query for the data of page ?1, with the token as it is now.
std::string select_page_and_token(const std::string& schema);

// What one database holds of a vocabulary. While this lives, the connection stays in one read
// transaction, so that no other can change the index between two of its pages.
class VocabularyWatch {
 public:
  VocabularyWatch(sqlite::Database& database, std::string schema);

  const std::string& schema() const { return schema_; }
  bool has_tables() const { return has_tables_; }  // umls_mrconso, as a table or a view.
  bool has_index() const { return has_index_; }

  // The tables whose changes go unnoticed, joined by ", ". Empty if all are watched.
  std::string unwatched_tables() const;
  // The digest of the index. Throws UnusableIndex, with the cause, unless the index is current.
  std::string current_digest() const;

 private:
  friend void watch_vocabulary(sqlite::Database&, const std::string&, const std::string&,
                               const std::vector<std::string>&);

  sqlite::Database* database_;
  std::string schema_;
  sqlite::Statement objects_;  // Left on its last row, which holds the transaction open.
  bool has_tables_ = false;
  bool has_index_ = false;
  bool has_meta_ = false;
  Hash fingerprint_ = 0;
};

}  // namespace medsum
