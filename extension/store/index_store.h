// Keeps the compiled index beside the umls_* tables, and never serves one that is stale.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/json.h"
#include "sqlite/database.h"
#include "vocabulary/vocabulary.h"

namespace medsum {

// Drops the triggers that watch the umls_* tables, for a bulk load. compile_index() restores them.
void unwatch_vocabulary(sqlite::Database& database, const std::string& schema);

// Builds the index from the umls_* tables or views and stores it in `schema`. Returns counts.
Json::Object compile_index(sqlite::Database& database, const std::string& schema);

// One connection's access to its vocabulary.
class IndexStore {
 public:
  explicit IndexStore(sqlite::Database& database);
  ~IndexStore();

  // The vocabulary of `schema`, or of the first database that has one; null if there is none.
  // A stale or damaged index is a UsageError. Every SQL call asks again, so this is fast.
  // The result holds a read transaction open: release it when the call ends, on this thread.
  std::shared_ptr<const Vocabulary> open(const std::optional<std::string>& schema);

  // The "vocabulary" and "index" members of medsum_status(). Reports faults, and never throws them.
  Json::Object status(const std::optional<std::string>& schema);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace medsum
