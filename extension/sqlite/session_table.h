// medsum_session, an internal virtual table with no rows. It gives a connection two things that
// a function cannot have:
//
// - Notice of closing. SQLite disconnects the table first, and that finalizes cached statements.
// - Atomic writes. SAVEPOINT is refused under INSERT … SELECT, and ROLLBACK TO is itself
//   interrupted after Ctrl-C. But work done inside `INSERT INTO medsum_session SELECT …` belongs
//   to that statement, and SQLite undoes a statement that fails.
#pragma once

#include <functional>
#include <memory>

#include "sqlite/database.h"

namespace medsum::sqlite {

struct SessionTable {
  static void define(const std::shared_ptr<Database>& database);
  static void connect(Database& database);
  static void run(Database& database, const std::function<void()>& work);
};

}  // namespace medsum::sqlite
