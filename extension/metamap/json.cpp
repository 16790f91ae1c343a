// JSON output. Captured files are rarely valid JSON: messages land inside the outer array, and
// MetaMap leaves control characters unescaped. So each item of that array is cut out and parsed.
//
//   MetaMap:      {"AllDocuments": [{"Document": {"Utterances": […]}}, …]}
//   MetaMapLite:  [{"matchedtext": "fever", "start": 0, "length": 5, "evlist": […]}, …]

#include "base/json.h"

#include <cstdlib>

#include "base/error.h"
#include "base/strings.h"
#include "metamap/readers.h"
#include "metamap/utterance.h"

namespace medsum::metamap {
namespace {

// Copies one object without its layout, piece by piece.
class ObjectCutter {
 public:
  // `piece` ends at its only '}'. Returns whether the object is complete.
  bool add(std::string_view piece) {
    for (const char c : piece) {
      if (in_string_) {
        json_ += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        in_string_ = escaped_ || c != '"';
        escaped_ = !escaped_ && c == '\\';
      } else if (!is_space(c)) {
        json_ += c;
        in_string_ = c == '"';
        depth_ += (c == '{') - (c == '}');
      }
    }
    return depth_ == 0;
  }
  const std::string& json() const { return json_; }

 private:
  std::string json_ = "{";
  int64_t depth_ = 1;
  bool in_string_ = false;
  bool escaped_ = false;
};

const Json::Array& items(const Json& object, std::string_view key) {
  static const Json::Array kEmpty;
  const Json* member = object.find(key);
  const Json::Array* array = member != nullptr ? member->get<Json::Array>() : nullptr;
  return array != nullptr ? *array : kEmpty;
}

// MetaMap writes numbers as strings and MetaMapLite does not, so every value is read as text.
std::string text_of(const Json& value) {
  const auto* text = value.get<std::string>();
  return text != nullptr ? *text : value.dump();
}

std::string optional_text(const Json& object, std::string_view key) {
  const Json* member = object.find(key);
  return member != nullptr && !member->is_null() ? text_of(*member) : std::string();
}

const Json& required(const Json& object, std::string_view key) {
  const Json* member = object.find(key);
  if (member == nullptr || member->is_null()) throw InputError(concat("\"", key, "\" is missing"));
  return *member;
}

std::string text(const Json& object, std::string_view key) {
  return text_of(required(object, key));
}

int score(const Json& object, std::string_view key) {
  const auto number = to_integer<int16_t>(text(object, key));
  if (!number) throw InputError(concat("\"", key, "\" is not a score"));
  return std::abs(*number);
}

std::string joined(const Json::Array& array) {
  std::vector<std::string> texts;
  for (const Json& item : array) texts.push_back(text_of(item));
  return join(texts, ",");
}

Candidate candidate_of(const Json& json) {
  Candidate candidate{.mapping = {.cui = text(json, "CandidateCUI"),
                                  .name = text(json, "CandidatePreferred"),
                                  .score = static_cast<double>(score(json, "CandidateScore")),
                                  .semantic_types = joined(items(json, "SemTypes")),
                                  .negated = optional_text(json, "Negated") == "1"},
                      .matched = text(json, "CandidateMatched")};
  for (const Json& piece : items(json, "ConceptPIs")) {
    if (const auto span = to_span(text(piece, "StartPos"), text(piece, "Length"))) {
      candidate.add_piece(*span);
    }
  }
  return candidate;
}

Phrase phrase_of(const Json& json) {
  Phrase phrase{
      .text = text(json, "PhraseText"),
      .place = to_span(optional_text(json, "PhraseStartPos"), optional_text(json, "PhraseLength"))};
  for (const Json& mapping : items(json, "Mappings")) {
    Combination combination{.score = score(mapping, "MappingScore")};
    for (const Json& candidate : items(mapping, "MappingCandidates")) {
      combination.candidates.push_back(candidate_of(candidate));
    }
    phrase.combinations.push_back(std::move(combination));
  }
  return phrase;
}

Utterance utterance_of(const Json& json, uint64_t line) {
  Utterance utterance{.label = {text(json, "PMID"), text(json, "UttSection"),
                                to_integer<uint32_t>(text(json, "UttNum")).value_or(0)},
                      .line = line,
                      .text = text(json, "UttText")};
  for (const Json& phrase : items(json, "Phrases")) utterance.phrases.push_back(phrase_of(phrase));
  return utterance;
}

Passage lite_term_of(const Json& entity) {
  const std::optional<Span> place = to_span(text(entity, "start"), text(entity, "length"));
  if (!place) throw InputError(R"("start" and "length" are not whole numbers)");
  Passage term{.text = text(entity, "matchedtext"), .place = *place};
  for (const Json& ev : items(entity, "evlist")) {
    const Json& info = required(ev, "conceptinfo");
    term.mappings.push_back({.span = {0, static_cast<uint32_t>(term.text.size())},
                             .cui = text(info, "cui"),
                             .name = optional_text(info, "preferredname"),
                             .semantic_types = joined(items(info, "semantictypes")),
                             .negated = optional_text(entity, "negated") == "true"});
  }
  return term;
}

class JsonReader {
 public:
  JsonReader(Scanner& scanner, const RecordReceiver& receive)
      : scanner_(scanner), receive_(receive), builder_(receive) {}

  void read() {
    while (const std::optional<std::string_view> before = scanner_.through("{")) {
      pass_over(*before);
      const uint64_t line = scanner_.end_line();
      const std::optional<std::string_view> key = scanner_.through(":");
      if (!key) fail_cut_off(line);
      if (!contains(*key, "\"AllDocuments\"")) read_item(*key, line);
    }
    pass_over(scanner_.rest());
    if (in_array_) fail_cut_off(scanner_.end_line());
  }

 private:
  // Between items: MetaMapLite's record ends with its array.
  void pass_over(std::string_view between) {
    if (contains(between, "]")) end_lite_record();
    const size_t bracket = between.find_last_of("[]");
    if (bracket != std::string_view::npos) in_array_ = between[bracket] == '[';
  }

  void read_item(std::string_view first_key, uint64_t line) {
    ObjectCutter cutter;
    for (bool complete = cutter.add(first_key); !complete;) {
      const std::optional<std::string_view> piece = scanner_.through("}");
      if (!piece) fail_cut_off(line);
      complete = cutter.add(*piece);
      if (cutter.json().size() > kMaxRecordBytes / 4) {
        fail_at(line, concat("a JSON record is larger than ", kMaxRecordBytes >> 22, " MB"));
      }
    }
    std::vector<Utterance> utterances;
    try {
      const Json item = Json::parse(cutter.json());
      const Json* document = item.find("Document");
      if (document == nullptr) return add_lite_term(item, line);
      for (const Json& utterance : items(*document, "Utterances")) {
        utterances.push_back(utterance_of(utterance, line));
      }
    } catch (const InputError& error) {
      fail_at(line, concat("in the JSON object that starts here, ", error.what()));
    }
    for (Utterance& utterance : utterances) builder_.add(std::move(utterance));
    builder_.end_record();
  }

  void add_lite_term(const Json& entity, uint64_t line) {
    std::string id = optional_text(entity, "docid");
    if (id != lite_record_.id) end_lite_record();
    if (lite_record_.passages.empty()) lite_record_ = {.id = std::move(id), .line = line};
    lite_record_.passages.push_back(lite_term_of(entity));
  }

  void end_lite_record() {
    if (!lite_record_.passages.empty()) receive_(std::exchange(lite_record_, {}));
  }

  Scanner& scanner_;
  const RecordReceiver& receive_;
  RecordBuilder builder_;
  Record lite_record_;
  bool in_array_ = false;
};

}  // namespace

void read_json(Scanner& scanner, const RecordReceiver& receive) {
  JsonReader(scanner, receive).read();
}

}  // namespace medsum::metamap
