// Defines SQL functions from C++ callables. This layer owns the callbacks, the query planning
// and the translation of exceptions; what it calls only reads Values and adds Rows.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sqlite/database.h"
#include "sqlite/rows.h"

struct sqlite3_api_routines;

namespace medsum::sqlite {

using Arguments = std::span<const Value>;

struct Definition {
  std::string name;
  std::vector<std::string> arguments;  // The last is optional.
  bool direct_only = false;            // Not callable from a database's views and triggers.
};

// Adds one cell, or none for NULL.
using ScalarFunction = std::function<void(Arguments, Rows&)>;
void define_scalar(Database& database, const Definition& definition, ScalarFunction function);

class Group {
 public:
  virtual ~Group() = default;
  virtual void step(Arguments arguments) = 0;
  virtual void finish(Rows& result) = 0;
};
void define_aggregate(Database& database, const Definition& definition,
                      std::function<std::unique_ptr<Group>()> start);

// Adds the first rows. To give more, it returns a function that adds each next batch, or none at
// the end.
using MoreRows = std::function<void(Rows&)>;
using TableFunction = std::function<MoreRows(Arguments, Rows&)>;
void define_table(Database& database, const Definition& definition,
                  std::vector<std::string> columns, TableFunction function);

// The body of an entry point: adopts the host's API, checks its version and runs `define`.
int initialize(sqlite3* connection, char** error, const sqlite3_api_routines* api,
               void (*define)(const std::shared_ptr<Database>&)) noexcept;

}  // namespace medsum::sqlite
