// MeSH descriptors and supplementary records, as NLM's XML. A record is one concept, with all its
// entry terms.
#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "text/xml.h"
#include "vocabulary/readers/derived_types.h"
#include "vocabulary/readers/terminology.h"

namespace medsum {
namespace {

using Concept = Terminology::Concept;

constexpr size_t kMaxTextBytes = size_t{1} << 20;
constexpr size_t kMaxTreeNumberBytes = 256;

// The levels that the UMLS puts above the trees, under the same names.
constexpr std::array<std::string_view, 3> kHeaders{"MeSH", "MeSH Descriptors",
                                                   "Topical Descriptor"};
constexpr std::array<std::pair<char, std::string_view>, 16> kCategories{{
    {'A', "Anatomy"},
    {'B', "Organisms"},
    {'C', "Diseases"},
    {'D', "Chemicals and Drugs"},
    {'E', "Analytical, Diagnostic and Therapeutic Techniques and Equipment"},
    {'F', "Psychiatry and Psychology"},
    {'G', "Phenomena and Processes"},
    {'H', "Disciplines and Occupations"},
    {'I', "Anthropology, Education, Sociology and Social Phenomena"},
    {'J', "Technology, Industry, Agriculture"},
    {'K', "Humanities"},
    {'L', "Information Science"},
    {'M', "Named Groups"},
    {'N', "Health Care"},
    {'V', "Publication Characteristics"},
    {'Z', "Geographicals"},
}};

// The elements that are read. All others are skipped, with their content.
// clang-format off
constexpr auto kElements = std::to_array<std::string_view>({
    "DescriptorRecord", "DescriptorUI", "DescriptorName", "String", "TreeNumberList", "TreeNumber",
    "SupplementalRecord", "SupplementalRecordUI", "SupplementalRecordName", "Note",
    "ConceptList", "Concept", "ConceptUMLSUI", "ScopeNote", "TermList", "Term",
    "SemanticTypeList", "SemanticType", "SemanticTypeUI", "SemanticTypeName",
    "SeeRelatedList", "SeeRelatedDescriptor", "PharmacologicalActionList", "PharmacologicalAction",
    "HeadingMappedToList", "HeadingMappedTo", "DescriptorReferredTo"});
// clang-format on

void add_type(Concept& record, const Terminology::Type* type) {
  if (type != nullptr && std::ranges::find(record.types, *type) == record.types.end()) {
    record.types.push_back(*type);
  }
}

// That of the longest listed branch: "C04.557.470", then "C04.557", "C04" and "C".
const Terminology::Type* type_of_branch(std::string_view number) {
  while (true) {
    const Terminology::Type* type = derived_type(concat("MSH:", number));
    if (type != nullptr || number.size() <= 1) return type;
    const size_t dot = number.rfind('.');
    number = number.substr(0, dot == std::string_view::npos ? 1 : dot);
  }
}

class MeshParser final : public XmlParser {
 public:
  std::vector<Concept> records;
  bool is_supplement = false;
  std::map<std::string, std::string> headings;  // The descriptors that are mapped to, by code.

 private:
  void on_start(std::string_view name, XmlAttributes attributes) override {
    if (depth() == 1) {
      is_supplement = name == "SupplementalRecordSet";
      return;
    }
    const auto* known = std::ranges::find(kElements, name);
    if (known == kElements.end() || (depth() == 2) != name.ends_with("Record")) {
      return skip_element();
    }
    open_.push_back(*known);
    text_.clear();
    if (depth() == 2) {
      check_interrupt();
      record_ = {.source = "MSH", .term_type = is_supplement ? "NM" : "MH"};
      record_class_ = attributes["SCRClass"];
    } else if (name == "Concept") {
      in_preferred_concept_ = attributes["PreferredConceptYN"] == "Y";
    } else if (name == "Term") {
      const bool is_permuted = attributes["IsPermutedTermYN"] == "Y";
      record_.synonyms.push_back({.term_type = is_permuted ? "PM" : is_supplement ? "CE" : "ET"});
    } else if (name == "SemanticType") {
      type_ = {};
    }
  }

  void on_text(std::string_view text) override {
    if (text_.empty() && trim(text).empty()) return;
    if (text_.size() > kMaxTextBytes) fail("an element holds more than 1 MB of text");
    text_ += text;
  }

  void on_end(std::string_view name) override {
    if (depth() == 1) return;
    if (depth() == 2) {
      end_record();
    } else if (name == "String") {
      end_string();
    } else if (ancestor(1) == "DescriptorReferredTo") {
      if (name == "DescriptorUI") end_reference();
    } else if (name == "DescriptorUI" || name == "SupplementalRecordUI") {
      record_.code = take_text();
    } else if (name == "TreeNumber") {
      if (text_.size() > kMaxTreeNumberBytes) fail("the tree number is too long");
      if (!text_.empty()) record_.paths.push_back({.tree_number = take_text()});
    } else if (name == "Note") {
      record_.definition = take_text();
    } else if (in_preferred_concept_) {
      end_concept_detail(name);
    }
    open_.pop_back();
  }

  // Releases up to 2015 state CUIs and semantic types.
  void end_concept_detail(std::string_view name) {
    if (name == "ScopeNote") record_.definition = take_text();
    if (name == "ConceptUMLSUI") record_.xrefs.push_back("UMLS:" + take_text());
    if (name == "SemanticTypeUI") type_.tui = take_text();
    if (name == "SemanticTypeName") type_.name = take_text();
    if (name == "SemanticType" && !type_.tui.empty()) add_type(record_, &type_);
  }

  void end_string() {
    if (ancestor(1) == "Term") {
      record_.synonyms.back().text = take_text();
    } else if (depth() == 4 && ancestor(1).ends_with("Name")) {
      record_.name = take_text();
    } else if (ancestor(3) == "HeadingMappedTo" && !record_.relations.empty() && !text_.empty()) {
      headings.emplace(record_.relations.back().target, take_text());
    }
  }

  void end_reference() {
    std::string target = take_text();
    if (target.starts_with('*')) target.erase(0, 1);  // Marks a major heading.
    if (target.empty()) fail("a DescriptorUI is empty");
    const std::string_view kind = ancestor(2);
    const bool is_parent = kind == "HeadingMappedTo";
    const char* label = kind == "PharmacologicalAction" ? "has_action" : "see_related";
    record_.relations.push_back({is_parent ? "mapped_to" : label, std::move(target), is_parent});
  }

  void end_record() {
    if (record_.code.empty()) fail("the record that ends here has no identifier");
    if (record_.name.empty()) fail(concat("record ", record_.code, " has no name"));
    if (record_.types.empty()) derive_types();
    records.push_back(std::move(record_));
  }

  void derive_types() {
    if (is_supplement) add_type(record_, derived_type("SCR:" + record_class_));
    for (const Terminology::Path& path : record_.paths) {
      add_type(record_, type_of_branch(path.tree_number));
    }
    const auto is_action = [](const auto& relation) { return relation.label == "has_action"; };
    if (std::ranges::any_of(record_.relations, is_action))
      add_type(record_, derived_type("SCR:drug"));
    if (record_.types.empty()) add_type(record_, derived_type("default"));
  }

  std::string_view ancestor(size_t levels) const {
    return levels < open_.size() ? open_[open_.size() - 1 - levels] : "";
  }
  std::string take_text() const { return collapse_spaces(text_); }

  std::vector<std::string_view> open_;  // The elements below the root, as in kElements.
  std::string text_;
  Concept record_;
  std::string record_class_;
  Terminology::Type type_;
  bool in_preferred_concept_ = false;
};

// Turns tree numbers into paths and parents. Ancestors that an excerpt lacks are left out.
class TreeBuilder {
 public:
  explicit TreeBuilder(std::vector<Concept>& records) : records_(records) {}

  void build() {
    for (const Concept& record : records_) {
      for (const Terminology::Path& path : record.paths) codes_[path.tree_number] = record.code;
    }
    for (size_t level = 0; level < kHeaders.size(); ++level) {
      const std::string code = concat("MeSH-", level + 1);
      add_header(code, std::string(kHeaders[level]));
      top_ += (level == 0 ? "" : ".") + code;
    }
    headers_.front().source = "SRC";
    headers_.front().term_type = "RHT";
    for (const auto& [letter, name] : kCategories) {
      codes_[std::string(1, letter)] = concat("MeSH-", letter);
      add_header(concat("MeSH-", letter), concat(name, " (MeSH Category)"));
    }
    for (Concept& record : records_) {
      check_interrupt();
      for (Terminology::Path& path : record.paths) path.ancestors = ancestors_of(path.tree_number);
      add_parents(record);
    }
    std::ranges::move(headers_, std::back_inserter(records_));
  }

 private:
  void add_header(const std::string& code, const std::string& name) {
    Concept& header = headers_.emplace_back(Concept{code, name, "MSH", "HT"});
    header.xrefs = {"MSH:" + name};
    if (top_.empty()) return;
    header.paths = {{.ancestors = top_}};
    add_parents(header);
  }

  std::string ancestors_of(const std::string& number) const {
    std::string ancestors = top_;
    for (size_t end = 1; end < number.size(); end = number.find('.', end + 1)) {
      const auto found = codes_.find(number.substr(0, end));
      if (found != codes_.end()) ancestors += '.' + found->second;
    }
    return ancestors;
  }

  static void add_parents(Concept& record) {
    std::vector<std::string> parents;
    for (const Terminology::Path& path : record.paths) {
      parents.push_back(path.ancestors.substr(path.ancestors.rfind('.') + 1));
    }
    std::ranges::sort(parents);
    parents.erase(std::unique(parents.begin(), parents.end()), parents.end());
    for (std::string& parent : parents) record.relations.push_back({"", std::move(parent), true});
  }

  std::vector<Concept>& records_;
  std::vector<Concept> headers_;
  tsl::robin_map<std::string, std::string> codes_;  // By tree number.
  std::string top_;                                 // The path through the headers so far.
};

// The year in "desc2026.xml".
std::string year_in(std::string_view name) {
  const std::string_view year = name.substr(std::min(name.size(), name.find("20")), 4);
  return year.size() == 4 && std::ranges::all_of(year, is_digit) ? std::string(year) : "";
}

}  // namespace

Terminology read_mesh_xml(File& file) {
  MeshParser parser;
  parser.parse_stream(file);
  if (parser.records.empty()) throw InputError("it holds no MeSH records");
  Terminology mesh{parser.is_supplement ? "MeSH supplement" : "MeSH descriptors",
                   year_in(file.name()), std::move(parser.records)};
  if (!parser.is_supplement) TreeBuilder(mesh.concepts).build();
  // So that supplementary records have parents even when the descriptors are not loaded.
  for (const auto& [code, name] : parser.headings)
    mesh.concepts.push_back({code, name, "MSH", "MH"});
  return mesh;
}

}  // namespace medsum
