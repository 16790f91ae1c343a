#include "vocabulary/compiler/aliases.h"

#include <array>
#include <unordered_map>
#include <utility>

#include "base/strings.h"
#include "embedded/aliases_txt.h"

namespace medsum {
namespace {

using AliasTable = std::unordered_map<std::string_view, std::vector<std::string_view>>;

AliasTable read_alias_table() {
  AliasTable table;
  for (const std::string_view line : split(embedded::aliases_txt(), '\n')) {
    const std::vector<std::string_view> names = split(trim(line), '|');
    if (names.size() > 1) table[names[0]].assign(names.begin() + 1, names.end());
  }
  return table;
}

// The first ending that fits counts. "Ophthalmic" and "pneumonic" do not speak of those diseases.
constexpr auto kAdjectiveEndings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"thalmia", ""},         {"monia", ""},
    {"tension", "tensive"},  {"aucoma", "aucomatous"},
    {"vulsion", "vulsive"},  {"plasia", "plastic"},
    {"kinesia", "kinetic"},  {"ia", "ic"},
    {"osis", "otic"},        {"estasis", "estatic"},
    {"lepsy", "leptic"},     {"pathy", "pathic"},
    {"trophy", "trophic"},   {"itis", "itic"},
    {"embolism", "embolic"}, {"sonism", "sonian"},
    {"otoxicity", "otoxic"}, {"rrhage", "rrhagic"},
    {"sthma", "sthmatic"},   {"abetes", "abetic"},
});

void add_adjective(std::string_view noun, std::vector<Alias>& aliases) {
  constexpr size_t kShortestNoun = 5;
  if (noun.size() < kShortestNoun || !std::ranges::all_of(noun, is_letter)) return;
  for (const auto& [ending, adjective] : kAdjectiveEndings) {
    if (!noun.ends_with(ending)) continue;
    if (adjective.empty()) return;
    return aliases.push_back({concat(noun.substr(0, noun.size() - ending.size()), adjective)});
  }
}

void add_class_members(std::string_view name, std::vector<Alias>& aliases) {
  constexpr std::array<std::string_view, 10> kKinds{
      "disease", "disorder",   "dysfunction", "damage",      "toxicity",
      "injury",  "impairment", "abnormality", "disturbance", "complication"};
  if (!name.ends_with(" Diseases") && !name.ends_with(" Disorders")) return;
  const std::string_view subject = name.substr(0, name.rfind(' ') + 1);
  for (const std::string_view kind : kKinds) aliases.push_back({concat(subject, kind)});
}

}  // namespace

std::vector<Alias> find_aliases(std::string_view name, std::span<const TermString* const> terms,
                                bool is_disorder) {
  static const AliasTable kListed = read_alias_table();
  std::vector<Alias> aliases;
  if (is_disorder) add_class_members(name, aliases);
  for (const TermString* term : terms) {
    if (is_disorder) add_adjective(term->text, aliases);
    const auto listed = kListed.find(term->text);
    if (listed == kListed.end()) continue;
    for (const std::string_view alias : listed->second) {
      aliases.push_back({std::string(alias), true});
      if (is_disorder) add_adjective(alias, aliases);
    }
  }
  return aliases;
}

}  // namespace medsum
