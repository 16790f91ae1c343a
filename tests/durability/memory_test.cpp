// One allocation fails: any at all with glibc, and SQLite's own under a sanitizer.
#include <sqlite3.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "support/catch.h"
#include "support/snapshot.h"
#include "support/sql.h"

namespace {

// This thread's alone: glibc itself aborts if a new thread cannot have its thread-local storage.
thread_local int64_t allocations_left = 0;

bool must_fail() {
  if (--allocations_left != 0) return false;
  errno = ENOMEM;
  return true;
}

}  // namespace

#if defined(__GLIBC__) && !defined(MEDSUM_SANITIZED)

extern "C" void* __libc_malloc(size_t size);
extern "C" void* malloc(size_t size) noexcept {
  return must_fail() ? nullptr : __libc_malloc(size);
}

#else

static const int kAllocatorReplaced = [] {
  static sqlite3_mem_methods real;
  sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real);
  sqlite3_mem_methods failing = real;
  failing.xMalloc = [](int size) { return must_fail() ? nullptr : real.xMalloc(size); };
  return sqlite3_config(SQLITE_CONFIG_MALLOC, &failing);
}();

#endif

namespace medsum::test {

TEST_CASE("a failing allocation gives an error and the old state, or the right result") {
  const std::string call =
      GENERATE("SELECT medsum_import(?1 || '/articles') NOT NULL",
               "SELECT medsum_import(?1 || '/vocabulary') NOT NULL",
               "SELECT medsum_add('Rats died of heart failure (HF).')",
               "SELECT * FROM summarize_each('SELECT 1, article(1)', '{\"threads\":1}')");
  const Lines parameters{source_path("fixtures")};
  const auto prepare = [](Sql& sql) {
    sql.rows("PRAGMA encoding = 'UTF-16le'; SELECT medsum_add('Mice lived. Rats did not.')");
  };
  Sql model;
  prepare(model);
  const Lines old_state = snapshot(model, "main", false);
  const Lines expected = model.rows(call, parameters);
  const Lines new_state = snapshot(model, "main", false);

  int failures = 0;
  bool struck = true;
  for (int64_t moment = 1; struck; moment += 1 + moment / 20) {
    Sql sql;
    prepare(sql);
    Lines result;
    allocations_left = moment;
    try {
      result = sql.rows(call, parameters);
    } catch (const std::exception&) {
      ++failures;
    }
    struck = std::exchange(allocations_left, 0) <= 0;
    CAPTURE(call, moment);
    const Lines state = snapshot(sql, "main", false);
    // The call may have committed before returning its result failed.
    REQUIRE((state == new_state || (result.empty() && state == old_state)));
    if (!struck || !result.empty()) REQUIRE(result == expected);
  }
  CHECK(failures > 10);
}

}  // namespace medsum::test
