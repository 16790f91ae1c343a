// Many connections at once. CI also runs these under ThreadSanitizer.
#include <atomic>
#include <future>
#include <vector>

#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {

TEST_CASE("eight connections read while one imports") {
  const ScratchFolder folder;
  const std::string path = folder.path("shared.db");
  Sql writer(path);
  writer.rows("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA busy_timeout = 60000");
  writer.import(fixture_path("vocabulary"));
  writer.import(fixture_path("articles/hypertension-trial.xml"));
  const std::string query = R"(
      SELECT summarize(article(1)), summarize(article(1), '{"method":"graph","wsd":"context"}'),
             summarize(article(1), '{"method":"hybrid"}'), group_concat(summary)
      FROM summarize_each('SELECT 1, article(1) UNION ALL SELECT 2, article(1)',
                          '{"method":"graph","wsd":"ppr_w2w","threads":2}'))";
  const std::string expected = writer.value(query);

  std::atomic<int> reads = 0;
  std::atomic<bool> done = false;
  std::vector<std::future<bool>> readers(8);
  for (auto& reader : readers) {
    reader = std::async(std::launch::async, [&] {
      Sql sql(path);
      sql.rows("PRAGMA busy_timeout = 60000");
      bool all_same = true;
      try {
        do {
          all_same = sql.value(query) == expected && all_same;
          ++reads;
        } while (!done);
      } catch (...) {
        done = true;
        throw;
      }
      return all_same;
    });
  }
  // Each round gives the readers a new index with the same content.
  const auto write = [&] {
    for (int round = 0; !done && (round < 5 || reads < 40); ++round) {
      writer.import(fixture_path("articles"));
      writer.rows(
          "BEGIN IMMEDIATE; UPDATE umls_mrdef SET DEF = DEF; SELECT medsum_compile(); COMMIT");
      writer.rows("DELETE FROM medsum_article WHERE id > 1");
    }
  };
  CHECK_NOTHROW(write());
  done = true;
  for (auto& reader : readers) CHECK(reader.get());
}

}  // namespace medsum::test
