// The docs cannot drift from the product: their queries run, and they name all that exists.
#include <filesystem>

#include "base/strings.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

Lines pages() {
  Lines paths{source_path("README.md")};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") paths.push_back(entry.path().string());
  }
  return paths;
}

// The fenced blocks marked "sql", without the shell's dot-commands.
Lines queries(const std::string& page) {
  Lines blocks;
  bool inside = false;
  for (const std::string_view line : split(page, '\n')) {
    if (trim(line).starts_with("```")) {
      inside = trim(line) == "```sql";
      if (inside) blocks.emplace_back();
    } else if (inside && !line.starts_with('.')) {
      blocks.back().append(line).append("\n");
    }
  }
  return blocks;
}

}  // namespace

TEST_CASE("every query in the docs runs") {
  const WorkingFolder root(source_path(""));
  size_t count = 0;
  for (const std::string& page : pages()) {
    Sql sql;
    sql.import_fixtures();
    for (const std::string& query : queries(read_file(page))) {
      CAPTURE(page, query);
      CHECK_NOTHROW(sql.rows(query));
      ++count;
    }
  }
  CHECK(count > 20);
}

TEST_CASE("every link in the docs leads to a file") {
  for (const std::string& page : pages()) {
    const std::string text = read_file(page);
    for (size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
      at += 2;
      const std::string target = text.substr(at, text.find_first_of("#)", at) - at);
      CAPTURE(page, target);
      if (contains(target, "://")) continue;
      CHECK(std::filesystem::exists(std::filesystem::path(page).parent_path() / target));
    }
  }
}

TEST_CASE("the reference has every function with its columns, and every option") {
  const std::string reference = read_file(source_path("docs/reference.md"));
  Sql sql;
  for (const std::string& usage :
       sql.rows("SELECT usage FROM medsum_help WHERE kind <> 'option'")) {
    CAPTURE(usage);
    CHECK(contains(reference, concat('`', usage, '`')));
  }
  const std::string options = read_file(source_path("docs/options.md"));
  for (const std::string& row :
       sql.rows("SELECT printf('| `%s` | %s | %s |', name, usage, help) FROM medsum_help "
                "WHERE kind = 'option'")) {
    CAPTURE(row);
    CHECK(contains(options, row));
  }
  CHECK(sql.rows("SELECT name FROM medsum_help GROUP BY kind, name HAVING count(*) > 1").empty());
}

TEST_CASE("the README's example gives the output that it shows") {
  const WorkingFolder root(source_path(""));
  const std::string readme = read_file("README.md");
  std::string unwrapped = readme;
  for (size_t at = 0; (at = unwrapped.find("\n> ", at)) != std::string::npos;) {
    unwrapped.replace(at, 3, " ");
  }
  CHECK_THAT(unwrapped, says(Sql().value(queries(readme).at(0))));
}

}  // namespace medsum::test
