// A connection with the built extension loaded, used as any client would use it.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

struct sqlite3;

namespace medsum::test {

using Lines = std::vector<std::string>;

class SqlError : public std::runtime_error {
 public:
  SqlError(int result, const char* message) : std::runtime_error(message), code(result) {}
  int code;
};

class Sql {
 public:
  // `location` may be a file: URI. A null entry point leaves the extension out.
  explicit Sql(const std::string& location = ":memory:",
               const char* entry_point = "sqlite3_medsum_init");
  ~Sql();
  Sql(const Sql&) = delete;
  Sql& operator=(const Sql&) = delete;

  // Runs one or more statements, with `parameters` as ?1, ?2…, and returns the rows as the shell
  // prints them: columns joined by '|'. NULL is "NULL". Throws SqlError.
  Lines rows(const std::string& sql, const Lines& parameters = {});
  std::string value(const std::string& sql, const Lines& parameters = {});  // Exactly one row.
  double number(const std::string& sql, const Lines& parameters = {});
  std::string import(const std::string& path, const std::string& options = "{}");
  void import_fixtures();  // The bundled vocabulary and articles.

  sqlite3* handle() const { return handle_; }

 private:
  sqlite3* handle_ = nullptr;
};

std::string source_path(const std::string& relative);
std::string fixture_path(const std::string& relative);
std::string read_file(const std::string& path);
inline std::string fixture(const std::string& relative) {
  return read_file(fixture_path(relative));
}

// Changes the working folder until the end of the test.
class WorkingFolder {
 public:
  explicit WorkingFolder(const std::string& path);
  ~WorkingFolder();
  WorkingFolder(const WorkingFolder&) = delete;
  WorkingFolder& operator=(const WorkingFolder&) = delete;

 private:
  std::string previous_;
};

// Removed, with its content, at the end of the test.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path(const std::string& name = "") const;
  std::string write(const std::string& name, const std::string& content) const;  // Gives the path.

 private:
  std::string root_;
};

}  // namespace medsum::test
