#include "vocabulary/readers/merge.h"

#include <algorithm>
#include <array>

#include "base/interrupt.h"
#include "base/strings.h"
#include "text/unicode.h"
#include "vocabulary/readers/rows.h"

namespace medsum {
namespace {

constexpr unsigned kSameNameStrength = 1000;
// A key that more concepts have names a class of them, and identifies none.
constexpr size_t kMaxHolders = 16;

// Sources whose codes each name one concept. Classifications such as the ICD do not.
constexpr std::array<std::string_view, 10> kIdentifyingPrefixes{
    "UMLS", "MSH", "NCI", "SNOMEDCT", "OMIM", "ORPHANET", "HP", "GO", "MONDO", "FMA"};

std::string normal_prefix(std::string_view given) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kSpellings{
      {{"MESH", "MSH"},
       {"UMLS_CUI", "UMLS"},
       {"NCIT", "NCI"},
       {"SCTID", "SNOMEDCT"},
       {"MIM", "OMIM"},
       {"ORDO", "ORPHANET"},
       {"ORPHA", "ORPHANET"},
       {"HPO", "HP"},
       {"NCBITAXON", "NCBI"},
       {"MEDGEN", "UMLS"}}};
  std::string prefix = upper_case(given);
  for (const auto& [other, normal] : kSpellings) {
    if (prefix == other) return std::string(normal);
  }
  if (prefix.starts_with("SNOMEDCT")) return "SNOMEDCT";  // Often followed by a date.
  if (prefix.starts_with("NCI20")) return "NCI";
  return prefix;
}

std::string key_of(std::string_view source, std::string_view code) {
  return contains(code, ":") ? normal_xref(code) : concat(normal_prefix(source), ':', code);
}

std::string_view prefix_in(std::string_view key) { return key.substr(0, key.find(':')); }

Hash name_of(std::string_view cui, Hash name) { return hash_pair(hash_bytes(cui), name); }

}  // namespace

std::string normal_xref(std::string_view xref) {
  const size_t colon = xref.find(':');
  if (colon == std::string_view::npos || contains(xref, "://")) return {};
  const std::string_view code = xref.substr(colon + 1);
  // MedGen's bare numbers are not CUIs.
  const bool is_medgen_uid = to_lower(prefix_in(xref)) == "medgen" && !code.starts_with('C');
  return concat(is_medgen_uid ? "MEDGEN" : normal_prefix(prefix_in(xref)), ':', code);
}

void ConceptMerger::add_concept(std::string_view code, std::string_view source,
                                std::string_view name) {
  Concept*& entry = by_code_[std::string(code)];
  if (entry == nullptr) {
    const std::string key = key_of(source == "SRC" ? "MSH" : source, code);
    entry = &namespaces_[std::string(prefix_in(key))][std::string(code)];
    entry->keys.push_back(hash_bytes(key.empty() ? code : key));
    holders_[entry->keys.front()];
  }
  entry->names.push_back(hash_bytes(fold(name)));
}

void ConceptMerger::add_xref(std::string_view code, std::string_view xref) {
  const std::string_view prefix = prefix_in(xref);
  const bool identifies =
      namespaces_.contains(prefix) ||
      std::ranges::find(kIdentifyingPrefixes, prefix) != kIdentifyingPrefixes.end();
  const auto entry = by_code_.find(std::string(code));
  if (!identifies || entry == by_code_.end()) return;
  entry->second->keys.push_back(hash_bytes(xref));
  holders_[hash_bytes(xref)];
}

void ConceptMerger::add_atom(const Atom& atom) {
  bool is_wanted = false;
  const auto offer = [&](const std::string& text) {
    const Hash key = hash_bytes(text);
    if (!holders_.contains(key)) return;
    hold(key, atom.cui);
    is_wanted = true;
  };
  offer(key_.assign("UMLS:").append(atom.cui));
  const bool is_mesh = atom.source == "MSH";
  if ((is_mesh && atom.term_type == "HT") || (atom.source == "SRC" && atom.term_type == "RHT")) {
    offer(concat("MSH:", atom.text));  // A level above the MeSH trees, known only by its name.
  } else if (!is_mesh || atom.term_type == "MH" || atom.term_type == "NM") {
    offer(key_of(atom.source, atom.code));  // In the UMLS, entry terms can be other concepts.
  }
  if (is_wanted) named_.insert(name_of(atom.cui, hash_bytes(fold(atom.text))));
}

void ConceptMerger::hold(Hash key, std::string_view cui) {
  std::vector<std::string>& cuis = holders_[key];
  if (cuis.size() <= kMaxHolders && std::ranges::find(cuis, cui) == cuis.end())
    cuis.emplace_back(cui);
}

ConceptMerger::Claim ConceptMerger::best_claim(const Concept& entry) const {
  std::vector<Hash> keys = entry.keys;
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  std::map<std::string_view, unsigned> strengths;
  for (const Hash key : keys) {
    const std::vector<std::string>& cuis = holders_.at(key);
    if (cuis.size() > kMaxHolders) continue;
    for (const std::string& cui : cuis) ++strengths[cui];
  }
  Claim best;
  for (auto& [cui, strength] : strengths) {
    const auto is_its_name = [&, id = cui](Hash name) {
      return named_.contains(name_of(id, name));
    };
    if (std::ranges::any_of(entry.names, is_its_name)) strength += kSameNameStrength;
    if (strength == best.strength) best.cui.clear();
    if (strength > best.strength) best = {std::string(cui), strength};
  }
  return best;
}

void ConceptMerger::merge_namespace(const Namespace& concepts,
                                    std::map<std::string, std::string>& merged) {
  struct Winner {
    std::string_view code;  // Empty after a tie.
    unsigned strength = 0;
  };
  std::map<std::string, Winner> winners;  // By CUI.
  for (const auto& [code, entry] : concepts) {
    check_interrupt();
    const Claim claim = best_claim(entry);
    if (claim.cui.empty()) continue;
    Winner& winner = winners[claim.cui];
    if (claim.strength == winner.strength) winner.code = {};
    if (claim.strength > winner.strength) winner = {code, claim.strength};
  }
  for (const auto& [cui, winner] : winners) {
    if (!winner.code.empty() && winner.code != cui) merged.emplace(winner.code, cui);
  }
  for (const auto& [code, entry] : concepts) {
    check_interrupt();
    const auto found = merged.find(code);
    const std::string& cui = found == merged.end() ? code : found->second;
    for (const Hash key : entry.keys) hold(key, cui);
    for (const Hash name : entry.names) named_.insert(name_of(cui, name));
  }
}

std::map<std::string, std::string> ConceptMerger::merge() {
  std::map<std::string, std::string> merged;
  if (const auto mesh = namespaces_.find("MSH"); mesh != namespaces_.end()) {
    merge_namespace(mesh->second, merged);
  }
  for (const auto& [prefix, concepts] : namespaces_) {
    if (prefix != "MSH") merge_namespace(concepts, merged);
  }
  return merged;
}

}  // namespace medsum
