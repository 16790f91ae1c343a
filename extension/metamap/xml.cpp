// XML output, in the element names of 2008 and of later versions. A file may be several XML
// documents in a row with messages between them, so each <MMO> element is parsed on its own.

#include "text/xml.h"

#include <algorithm>
#include <cstdlib>

#include "base/strings.h"
#include "metamap/readers.h"
#include "metamap/utterance.h"

namespace medsum::metamap {
namespace {

// The later name of an element of 2008.
std::string_view current_name(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> kRenamed[] = {
      {"Location", "UttSection"},
      {"SeqNo", "UttNum"},
      {"UText", "UttText"},
      {"PText", "PhraseText"},
      {"PStartPos", "PhraseStartPos"},
      {"PSpanLen", "PhraseLength"},
      {"MapNegScore", "MappingScore"},
      {"NegScore", "CandidateScore"},
      {"UMLSCUI", "CandidateCUI"},
      {"UMLSConcept", "CandidateMatched"},
      {"UMLSPreferred", "CandidatePreferred"},
      {"ST", "SemType"},
      {"SpanLen", "Length"}};
  for (const auto& [old_name, new_name] : kRenamed) {
    if (name == old_name) return new_name;
  }
  return name;
}

bool is_unused(std::string_view name) {
  return name == "Sources" || name == "MatchMaps" || name == "MatchedWords" ||
         name == "SyntaxUnits" || name == "Tags" || name == "NegTriggerPIs" || name == "AAs";
}

class RecordParser : public XmlParser {
 public:
  RecordParser(RecordBuilder& builder, uint64_t first_line)
      : XmlParser(Encoding::Utf8, {.line = first_line}), builder_(builder) {}

 private:
  void on_start(std::string_view name, XmlAttributes /*attributes*/) override {
    text_.clear();
    // A phrase has candidates of its own, which are not mappings.
    if (is_unused(name) || (name == "Candidates" && !in_mapping_)) skip_element();
    if (name == "Utterance") utterance_.line = line();
    if (name == "Mapping") in_mapping_ = true;
  }

  void on_text(std::string_view text) override { text_ += text; }

  void on_end(std::string_view element) override {
    const std::string_view name = current_name(element);
    if (name == "StartPos" || name == "PhraseStartPos") {
      start_ = trim(text_);
    } else if (in_mapping_) {
      end_in_mapping(name);
    } else if (utterance_.line != 0) {
      end_in_utterance(name);
    } else {
      end_in_negation(name);
    }
  }

  void end_in_mapping(std::string_view name) {
    Mapping& mapping = candidate_.mapping;
    if (name == "MappingScore") {
      combination_.score = std::abs(number<int16_t>());
    } else if (name == "CandidateScore") {
      mapping.score = std::abs(number<int16_t>());
    } else if (name == "CandidateCUI") {
      mapping.cui = trim(text_);
    } else if (name == "CandidateMatched") {
      candidate_.matched = text_;
    } else if (name == "CandidatePreferred") {
      mapping.name = text_;
    } else if (name == "SemType") {
      mapping.semantic_types += concat(mapping.semantic_types.empty() ? "" : ",", trim(text_));
    } else if (name == "Length") {
      if (const auto piece = to_span(start_, trim(text_))) candidate_.add_piece(*piece);
    } else if (name == "Negated") {
      mapping.negated = trim(text_) == "1";
    } else if (name == "Candidate") {
      if (mapping.cui.empty()) fail("a concept has no CUI");
      combination_.candidates.push_back(std::exchange(candidate_, {}));
    } else if (name == "Mapping") {
      phrase_.combinations.push_back(std::exchange(combination_, {}));
      in_mapping_ = false;
    }
  }

  void end_in_utterance(std::string_view name) {
    if (name == "PMID") {
      utterance_.label.id = trim(text_);
    } else if (name == "UttSection") {
      utterance_.label.section = trim(text_);
    } else if (name == "UttNum") {
      utterance_.label.number = number<uint32_t>();
    } else if (name == "UttText") {
      utterance_.text = text_;
    } else if (name == "PhraseText") {
      phrase_.text = text_;
    } else if (name == "PhraseLength") {
      phrase_.place = to_span(start_, trim(text_));
    } else if (name == "Phrase") {
      utterance_.phrases.push_back(std::exchange(phrase_, {}));
    } else if (name == "Utterance") {
      builder_.add(std::exchange(utterance_, {}));
    }
  }

  void end_in_negation(std::string_view name) {
    if (name == "NegConcCUI") {
      negated_cuis_.emplace_back(trim(text_));
    } else if (name == "NegConcPI") {
      const uint32_t first_piece = to_integer<uint32_t>(start_).value_or(0);
      for (std::string& cui : std::exchange(negated_cuis_, {})) {
        builder_.negate(std::move(cui), first_piece);
      }
    }
  }

  template <class Integer>
  Integer number() const {
    const std::optional<Integer> value = to_integer<Integer>(trim(text_));
    if (!value) fail("expected a whole number");
    return *value;
  }

  RecordBuilder& builder_;
  std::string text_;
  std::string start_;    // The last start, which waits for its length.
  Utterance utterance_;  // Its line is 0 between utterances.
  Phrase phrase_;
  Combination combination_;
  Candidate candidate_;
  bool in_mapping_ = false;
  std::vector<std::string> negated_cuis_;
};

}  // namespace

void read_xml(Scanner& scanner, const RecordReceiver& receive) {
  RecordBuilder builder(receive);
  bool root_is_open = false;
  const auto pass_over = [&](std::string_view between) {
    const size_t last_tag = between.rfind("MMOs>");
    if (last_tag != std::string_view::npos)
      root_is_open = !between.substr(0, last_tag).ends_with('/');
  };
  while (const std::optional<std::string_view> before = scanner.through("<MMO>")) {
    pass_over(*before);
    const std::optional<std::string_view> record = scanner.through("</MMO>");
    if (!record) fail_cut_off(scanner.end_line());
    if (contains(*record, "<MMO>")) fail_cut_off(scanner.line());
    RecordParser parser(builder, scanner.line());
    parser.feed("<MMO>");
    parser.parse(*record);
    builder.end_record();
  }
  pass_over(scanner.rest());
  if (root_is_open) fail_cut_off(scanner.end_line());
}

}  // namespace medsum::metamap
