// What medsum keeps for each connection. Only the calling thread touches it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "document/document.h"
#include "functions/options.h"
#include "sqlite/database.h"
#include "store/index_store.h"

namespace medsum {

class Connection {
 public:
  explicit Connection(std::shared_ptr<sqlite::Database> database)
      : database_(std::move(database)), index_store_(*database_) {}

  sqlite::Database& database() { return *database_; }
  IndexStore& index_store() { return index_store_; }

  // A statement passes the same options for every row, so the last are kept.
  std::shared_ptr<const Options> options(sqlite::Value argument);

  // The last few documents are kept, so that summarize(x) beside salience(x) reads x once.
  std::shared_ptr<const Document> document(const std::string& digest,
                                           const std::function<Article()>& read);

  // How many of medsum's calls are running, one inside the other.
  int call_depth = 0;

 private:
  std::shared_ptr<sqlite::Database> database_;
  IndexStore index_store_;
  std::string options_text_;
  std::shared_ptr<const Options> options_;
  std::deque<std::pair<std::string, std::shared_ptr<const Document>>> documents_;  // Newest first.
};

}  // namespace medsum
