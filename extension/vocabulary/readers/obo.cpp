// Ontologies in the OBO flat file format, versions 1.0 to 1.4.
#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "io/lines.h"
#include "text/unicode.h"
#include "vocabulary/readers/derived_types.h"
#include "vocabulary/readers/merge.h"
#include "vocabulary/readers/terminology.h"

namespace medsum {
namespace {

using Concept = Terminology::Concept;

// What follows a tag: words and quoted strings, then perhaps {modifiers} and a ! comment.
class TagValue {
 public:
  TagValue(std::string_view text, uint64_t line) : rest_(trim_blanks(text)), line_(line) {}

  std::string_view rest() const { return rest_; }

  std::string word() {
    if (rest_.starts_with('"')) return quoted();
    return take_until(
        [&](size_t at) { return rest_[at] == '!' || character_at(rest_, at).is_blank(); });
  }

  // Braces are also common inside chemical names, where they hold no '='.
  std::string text() {
    return take_until([&](size_t at) {
      if (at > 0 && !is_space(rest_[at - 1])) return false;
      if (rest_[at] != '{') return rest_[at] == '!';
      const size_t end = rest_.find_first_of("={}", at + 1);
      return end != std::string_view::npos && rest_[end] == '=';
    });
  }

  std::string quoted() {
    // A word processor curls the quotes.
    const bool is_curly = rest_.starts_with("“");
    const std::string_view closing = is_curly ? "”" : "\"";
    if (!is_curly && !rest_.starts_with('"')) fail_at_line(line_, "expected text in double quotes");
    rest_.remove_prefix(closing.size());
    std::string value =
        take_until([&](size_t at) { return rest_.substr(at).starts_with(closing); });
    if (rest_.empty()) fail_at_line(line_, "the closing quote is missing");
    rest_ = trim_blanks(rest_.substr(closing.size()));
    return value;
  }

 private:
  template <class IsEnd>
  std::string take_until(IsEnd is_end) {
    std::string value;
    size_t at = 0;
    for (; at < rest_.size() && (is_continuation(rest_[at]) || !is_end(at)); ++at) {
      const bool is_escape = rest_[at] == '\\' && at + 1 < rest_.size();
      if (is_escape) ++at;
      value += is_escape && contains("ntW", rest_.substr(at, 1)) ? ' ' : rest_[at];
    }
    rest_ = trim_blanks(rest_.substr(at));
    return collapse_spaces(value);
  }

  std::string_view rest_;
  uint64_t line_;
};

std::string prefix_of(std::string_view code) {
  const size_t colon = code.find(':');
  return colon == std::string_view::npos ? "OBO" : upper_case(code.substr(0, colon));
}

// Whether a mapping's predicate or modifiers say that the two concepts are not the same.
bool is_inexact(std::string_view text) {
  constexpr std::array<std::string_view, 8> kMarks{"broadMatch", "narrowMatch", "relatedMatch",
                                                   "relatedTo",  "subClassOf",  "superClassOf",
                                                   "SiblingOf",  "Obsolete"};
  return !contains(text, "equivalentTo") &&
         std::ranges::any_of(kMarks, [&](std::string_view mark) { return contains(text, mark); });
}

class OboParser {
 public:
  void parse(const LineChunk& chunk) {
    std::string_view rest = chunk.text;
    for (uint64_t line = chunk.first_line; !rest.empty(); ++line) {
      const std::string_view text = trim_blanks(take_line(rest));
      if (!text.empty() && !text.starts_with('!')) parse_line(text, line);
    }
  }

  Terminology finish() {
    end_stanza();
    return std::move(ontology_);
  }

 private:
  enum class Section : uint8_t { Header, Term, Other };

  struct Stanza {
    uint64_t line = 0;
    Concept term{.term_type = "PT"};
    bool is_obsolete = false;
    std::vector<std::string> former_codes;
    std::vector<std::string> successors;
    std::set<std::string> inexact_xrefs;
  };

  void parse_line(std::string_view text, uint64_t line) {
    if (text.starts_with('[') && contains(text, "]")) {
      end_stanza();
      section_ = text.starts_with("[Term]") ? Section::Term : Section::Other;
      stanza_ = {.line = line};
      return;
    }
    const size_t colon = text.find(':');
    if (colon == std::string_view::npos || text.starts_with('<')) {
      fail_at_line(line, "expected \"tag: value\" or \"[Term]\", as in the OBO format");
    }
    const std::string_view tag = trim_blanks(text.substr(0, colon));
    TagValue value(text.substr(colon + 1), line);
    if (section_ == Section::Term) read_term_tag(tag, value);
    if (section_ == Section::Header && tag == "ontology") ontology_.name = value.text();
    if (section_ == Section::Header && tag == "data-version") ontology_.version = value.text();
  }

  void read_term_tag(std::string_view tag, TagValue& value) {
    Concept& term = stanza_.term;
    if (tag == "id") {
      term.code = value.word();
    } else if (tag == "name") {
      term.name = value.text();
    } else if (tag == "def") {
      term.definition = value.quoted();
    } else if (tag.ends_with("synonym")) {
      read_synonym(tag, value);
    } else if (tag == "is_a") {
      term.relations.push_back({"isa", value.word(), true});
    } else if (tag == "relationship") {
      term.relations.push_back({value.word(), value.word()});
    } else if (tag == "xref" || tag == "xref_analog") {
      const std::string xref = value.word();
      if (!is_inexact(value.rest())) term.xrefs.push_back(normal_xref(xref));
    } else if (tag == "property_value") {
      read_property(value);
    } else if (tag == "alt_id") {
      stanza_.former_codes.push_back(value.word());
    } else if (tag == "replaced_by") {
      stanza_.successors.push_back(value.word());
    } else if (tag == "is_obsolete") {
      stanza_.is_obsolete = value.word() == "true";
    }
  }

  // A broader synonym names another concept, and a structural formula is no name at all.
  void read_synonym(std::string_view tag, TagValue& value) {
    std::string text = value.quoted();
    const std::string scope = tag == "synonym" ? to_lower(value.word()) : std::string(tag);
    const std::string kind = to_lower(value.word());
    const bool is_formula = kind.starts_with("inchi") || kind == "smiles" || kind == "formula";
    const bool is_broad = scope.starts_with("broad");
    std::string_view term_type = is_broad ? "BSY" : "RSY";
    if (scope.starts_with("exact")) term_type = "SY";
    if (scope.starts_with("narrow")) term_type = "NSY";
    stanza_.term.synonyms.push_back({std::move(text), term_type, is_broad || is_formula});
  }

  void read_property(TagValue& value) {
    const std::string property = value.word();
    if (property.ends_with("exactMatch")) stanza_.term.xrefs.push_back(normal_xref(value.word()));
    if (is_inexact(property)) stanza_.inexact_xrefs.insert(normal_xref(value.word()));
  }

  void end_stanza() {
    if (section_ != Section::Term) return;
    Concept& term = stanza_.term;
    if (term.code.empty()) fail_at_line(stanza_.line, "this term has no id");
    if (stanza_.is_obsolete) {
      for (std::string& next : stanza_.successors) {
        ontology_.retirements.push_back({term.code, std::move(next)});
      }
      return;
    }
    if (term.name.empty()) return;  // It only stands for a term of another ontology.
    for (std::string& former : stanza_.former_codes) {
      ontology_.retirements.push_back({std::move(former), term.code});
    }
    std::erase_if(term.relations, [](const auto& relation) { return relation.target.empty(); });
    std::erase_if(term.xrefs, [&](const std::string& xref) {
      return xref.empty() || stanza_.inexact_xrefs.contains(xref);
    });
    std::ranges::sort(term.xrefs);
    term.xrefs.erase(std::unique(term.xrefs.begin(), term.xrefs.end()), term.xrefs.end());
    term.source = prefix_of(term.code);
    ontology_.concepts.push_back(std::move(term));
  }

  Terminology ontology_;
  Section section_ = Section::Header;
  Stanza stanza_;
};

const Terminology::Type* type_by_name(const Concept& root) {
  std::string name = fold(root.name);
  std::ranges::replace(name, '_', ' ');
  std::vector<std::string_view> words = split(name, ' ');
  std::ranges::reverse(words);  // The head noun comes last.
  for (const std::string_view word : words) {
    if (const Terminology::Type* type = derived_type(concat("root:", word))) return type;
  }
  return nullptr;
}

// Gives each term the type of its nearest listed ancestor, else its ontology's, else its root's.
class TypeDeriver {
 public:
  explicit TypeDeriver(std::vector<Concept>& terms)
      : terms_(terms), children_(terms.size()), has_parent_(terms.size()) {
    tsl::robin_map<std::string_view, size_t> by_code;
    for (size_t i = 0; i < terms.size(); ++i) by_code.emplace(terms[i].code, i);
    for (size_t i = 0; i < terms.size(); ++i) {
      check_interrupt();
      for (const Terminology::Relation& relation : terms[i].relations) {
        const auto parent = relation.is_parent ? by_code.find(relation.target) : by_code.end();
        if (parent == by_code.end()) continue;
        children_[parent->second].push_back(i);
        has_parent_[i] = true;
      }
    }
  }

  void derive() {
    spread([&](size_t i) { return derived_type(terms_[i].code); });
    spread([&](size_t i) { return derived_type(terms_[i].source + ':'); });
    spread([&](size_t i) { return has_parent_[i] ? nullptr : type_by_name(terms_[i]); });
    spread([](size_t /*i*/) { return derived_type("default"); });
  }

 private:
  // Types the terms that `seed` knows, and then their descendants, breadth first.
  void spread(const std::function<const Terminology::Type*(size_t)>& seed) {
    std::vector<size_t> queue;
    for (size_t i = 0; i < terms_.size(); ++i) {
      check_interrupt();
      const Terminology::Type* type = terms_[i].types.empty() ? seed(i) : nullptr;
      if (type == nullptr) continue;
      terms_[i].types = {*type};
      queue.push_back(i);
    }
    for (size_t next = 0; next < queue.size(); ++next) {
      for (const size_t child : children_[queue[next]]) {
        if (!terms_[child].types.empty()) continue;
        terms_[child].types = terms_[queue[next]].types;
        queue.push_back(child);
      }
    }
  }

  std::vector<Concept>& terms_;
  std::vector<std::vector<size_t>> children_;
  std::vector<bool> has_parent_;
};

// For a file with no "ontology" line: by convention, its terms' prefix in lower case.
std::string commonest_prefix(const std::vector<Concept>& terms) {
  std::map<std::string_view, size_t> counts;
  for (const Concept& term : terms) ++counts[term.source];
  return to_lower(
      std::ranges::max_element(counts, {}, &decltype(counts)::value_type::second)->first);
}

}  // namespace

Terminology read_obo(File& file) {
  OboParser parser;
  for_each_line_chunk(file, [&](LineChunk chunk) -> Workers::Completion {
    return [&parser, lines = std::move(chunk)] { parser.parse(lines); };
  });
  Terminology ontology = parser.finish();
  if (ontology.concepts.empty()) throw InputError("it holds no [Term] with an id and a name");
  TypeDeriver(ontology.concepts).derive();
  if (ontology.name.empty()) ontology.name = commonest_prefix(ontology.concepts);
  ontology.name = to_lower(ontology.name);
  if (ontology.name.ends_with(".obo") || ontology.name.ends_with(".owl")) {
    ontology.name.resize(ontology.name.size() - 4);
  }
  return ontology;
}

}  // namespace medsum
