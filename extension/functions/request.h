// What a function is given: a Call, and for each document a Request.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "document/document.h"
#include "functions/options.h"
#include "metamap/mapping.h"
#include "sqlite/database.h"
#include "sqlite/rows.h"
#include "vocabulary/vocabulary.h"

namespace medsum {

class Connection;

// One call of a SQL function. Its required arguments are not NULL, unless it is an aggregate.
class Call {
 public:
  Call(Connection& connection, std::span<const sqlite::Value> arguments, const Options& options)
      : connection_(connection), arguments_(arguments), options_(options) {}

  sqlite::Value argument(size_t index) const { return arguments_[index]; }
  std::string_view text(size_t index) const;  // Checked to be UTF-8.
  Connection& connection() const { return connection_; }

  // These are safe on workers too.
  const Options& options() const { return options_; }
  const Vocabulary* optional_vocabulary() const;
  const Vocabulary& vocabulary() const;  // With none loaded, fails and says how to load one.

 private:
  Connection& connection_;
  std::span<const sqlite::Value> arguments_;
  const Options& options_;
  mutable std::atomic<bool> vocabulary_opened_ = false;
  mutable std::shared_ptr<const Vocabulary> vocabulary_;
};

// One document with prose, and the call that asks about it. Safe on a worker.
struct Request {
  const Call& call;
  std::shared_ptr<const Document> shared_document;
  std::string key;                       // A stored article's key; otherwise empty.
  std::vector<Mapping> stored_mappings;  // By position, then in stored order.
  std::string mappings_fault;            // Why those cannot be used, if they cannot.

  const Document& document() const { return *shared_document; }
  const Options& options() const { return call.options(); }
};

// The document in argument `index`, or nothing if that is NULL or has no prose.
std::optional<Request> open_document(const Call& call, size_t index);

}  // namespace medsum
