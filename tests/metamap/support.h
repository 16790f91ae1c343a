#pragma once

#include <string>

#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {

// The text of fixtures/metamap.
inline const std::string kColdTrial =
    "Aspirin lowered fever in adults with a cold. No myocardial infarction was seen.";

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

struct MappingDatabase : Sql {
  void add(const std::string& text, const std::string& key = "cold-trial") {
    rows("SELECT medsum_add(?1, json_object('key', ?2))", {text, key});
  }
  std::string import_text(const std::string& output, const std::string& options = "{}") {
    return import(folder.write("output", output), options);
  }
  Lines mappings(const std::string& columns) {
    return rows("SELECT " + columns + " FROM medsum_mapping ORDER BY article_id, start, id");
  }

  ScratchFolder folder;
};

}  // namespace medsum::test
