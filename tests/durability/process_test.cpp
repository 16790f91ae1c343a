// The host process is killed, or forks.
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <functional>
#include <random>

#include "base/strings.h"
#include "support/catch.h"
#include "support/snapshot.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

// Returns the wait status of a child that exits with 0 if `work` returns true.
int in_child(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    try {
      _exit(work() ? 0 : 1);
    } catch (...) {
      _exit(2);
    }
  }
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

// Counts down SQLite's writes to disk, and kills the process just before the last.
std::atomic<int> writes_left = 0;
using WriteCall = ssize_t (*)(int, const void*, size_t, off_t);

ssize_t write_or_die(int file, const void* bytes, size_t size, off_t offset) {
  if (--writes_left == 0) raise(SIGKILL);
  return pwrite(file, bytes, size, offset);
}

void set_write_call(WriteCall call) {
  sqlite3_vfs* files = sqlite3_vfs_find(nullptr);
  for (const char* name : {"pwrite", "pwrite64"}) {
    files->xSetSystemCall(files, name, reinterpret_cast<sqlite3_syscall_ptr>(call));
  }
}

}  // namespace

TEST_CASE("kill -9 at 100 seeded moments leaves the old state or the new") {
  const std::string journal = GENERATE("WAL", "DELETE");
  const ScratchFolder folder;
  folder.write("input/MRCONSO.RRF", fixture("vocabulary/MRCONSO.RRF"));
  folder.write("input/trial.xml", fixture("articles/hypertension-trial.xml"));
  Lines old_state;
  {
    Sql sql(folder.path("start.db"));
    sql.rows("PRAGMA journal_mode = " + journal + "; SELECT medsum_add('Mice lived.')");
    old_state = snapshot(sql, "main", false);
  }
  const std::string start = read_file(folder.path("start.db"));
  const auto import = [&](const std::string& path, int kill_at) {
    Sql sql(path);
    sql.rows("PRAGMA synchronous = OFF; PRAGMA cache_size = 5");  // Spill long before the commit.
    writes_left = kill_at;
    set_write_call(write_or_die);
    sql.import(folder.path("input"));
    return true;
  };

  import(folder.write("whole.db", start), 0);
  set_write_call(nullptr);
  const int writes = -writes_left;
  REQUIRE(writes > 50);
  const Lines new_state = [&] {
    Sql sql(folder.path("whole.db"));
    return snapshot(sql, "main", false);
  }();

  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const int moment = 1 + static_cast<int>(random() % writes);
    const std::string path = folder.write(concat(trial, ".db"), start);
    const int status = in_child([&] { return import(path, moment); });
    CAPTURE(journal, moment);
    REQUIRE(WIFSIGNALED(status));
    Sql sql(path);
    const Lines state = snapshot(sql, "main", false);
    REQUIRE((state == old_state || state == new_state));
    if (state == new_state) CHECK(sql.number("SELECT count(*) FROM map_concepts(article(2))") > 0);
  }
}

TEST_CASE("a forked child can use all cores and the parent's vocabulary") {
  const ScratchFolder folder;
  const std::string query = R"(SELECT * FROM summarize_each(
      'SELECT id, article(id) FROM medsum_article', '{"method":"graph","threads":2}'))";
  Lines expected;
  {
    Sql sql(folder.path("a.db"));
    sql.import_fixtures();
    expected = sql.rows(query);
  }
  CHECK(in_child([&] { return Sql(folder.path("a.db")).rows(query) == expected; }) == 0);
}

}  // namespace medsum::test
