// The strings of a generated release: MeSH's own, and new ones made from its words.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "io/files.h"
#include "random.h"
#include "vocabulary/readers/recognise.h"
#include "vocabulary/readers/rrf.h"

namespace medsum::release {

// A concept whose names occur in real articles.
struct RealConcept {
  std::vector<std::string> names;
  std::string definition;
};

class Terms {
 public:
  std::vector<RealConcept> real;   // MeSH's concepts, then the common words of its definitions.
  std::vector<std::string> types;  // "TUI|STN|STY", as often as MeSH has each.

  explicit Terms(const std::string& mesh_folder) {
    for_each_file(mesh_folder, [&](File& file) {
      const std::optional<VocabularyFile> kind = recognise_vocabulary(file);
      if (!kind || kind->format != VocabularyFormat::Umls) return;
      read_rrf(file, kind->table, {}, [&](const RowBlock& rows) {
        for (size_t row = 0; row < rows.size(); ++row) add_row(rows, row);
      });
    });
    if (real.empty() || types.empty()) throw Error(mesh_folder + " lacks MRCONSO or MRSTY");
    add_common_words();
  }

  // Three or more words. As in the UMLS, many names hold a word that is nowhere else.
  std::string name(Random& random) const {
    std::string text = random.chance(0.4) ? random.pick(real).names.front() : word(random);
    for (uint32_t more = 2 + random.count(0.8); more > 0; --more) {
      text += random.chance(0.1) ? " of " : " ";
      text += random.chance(0.12) ? rare_word(random) : word(random);
    }
    return text;
  }

  std::string synonym(const std::string& name, Random& random) const {
    const size_t last = name.rfind(' ');
    switch (last == std::string::npos ? 0 : random.below(5)) {
      case 0:
        return name + " (" + word(random) + ')';
      case 1:
        return name.substr(last + 1) + ", " + name.substr(0, last);
      case 2:
        return name.substr(0, last + 1) + word(random);
      case 3:
        return to_lower(name);
      default:
        return name;  // Another source has the same string.
    }
  }

  std::string definition(Random& random) const {
    std::string text = "A";
    for (uint32_t more = 8 + random.count(18); more > 0; --more) text += ' ' + word(random);
    return text + '.';
  }

 private:
  static constexpr size_t kMinWordBytes = 4;
  static constexpr uint32_t kMinCommonWordCount = 10;

  template <class Visit>
  static void for_each_word(std::string_view text, Visit visit) {
    for (const std::string_view word : split(text, ' ')) {
      if (word.size() >= kMinWordBytes && std::ranges::all_of(word, is_letter))
        visit(to_lower(word));
    }
  }

  void add_row(const RowBlock& rows, size_t row) {
    const auto field = [&](std::string_view name) {
      return rows.at(row, layout_of(rows.table).find(name).value_or(0));
    };
    if (rows.table == Table::Mrconso) {
      const auto [entry, is_new] = by_cui_.emplace(field("CUI"), real.size());
      if (is_new) real.emplace_back();
      real[entry->second].names.emplace_back(field("STR"));
      if (is_new)
        for_each_word(field("STR"), [&](std::string word) { words_.push_back(std::move(word)); });
    } else if (rows.table == Table::Mrsty) {
      types.push_back(concat(field("TUI"), '|', field("STN"), '|', field("STY")));
    } else if (rows.table == Table::Mrdef) {
      real[by_cui_.at(std::string(field("CUI")))].definition = field("DEF");
      for_each_word(field("DEF"), [&](const std::string& word) { ++definition_words_[word]; });
    }
  }

  // The UMLS has a concept for most everyday words, which MeSH does not.
  void add_common_words() {
    const auto singular = [](std::string word) {
      if (word.ends_with('s')) word.pop_back();
      return word;
    };
    std::set<std::string> taken;
    for (const RealConcept& entry : real) {
      for (const std::string& name : entry.names) taken.insert(singular(to_lower(name)));
    }
    for (const auto& [word, count] : definition_words_) {
      if (count >= kMinCommonWordCount && taken.insert(singular(word)).second)
        real.push_back({{word}});
    }
  }

  const std::string& word(Random& random) const { return random.pick(words_); }
  std::string rare_word(Random& random) const {
    const std::string start = word(random).substr(0, 3 + random.below(3));
    if (random.chance(0.5)) return concat(upper_case(start), random.below(100));
    return start + word(random).substr(2);
  }

  std::vector<std::string> words_;  // As often as MeSH's headings have each.
  std::map<std::string, size_t> by_cui_;
  std::map<std::string, uint32_t> definition_words_;
};

}  // namespace medsum::release
