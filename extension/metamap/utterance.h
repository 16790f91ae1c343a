// MetaMap's own structure, shared by the formats that print sentences:
// utterance > phrase > mapping (here a Combination) > concept (a Candidate).
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "metamap/record.h"

namespace medsum::metamap {

struct Candidate {
  Mapping mapping;            // Without its span.
  std::string matched;        // The concept's string that MetaMap matched.
  std::optional<Span> place;  // In the input record, from its first word to its last.

  void add_piece(Span piece);
};

// One way to cover a phrase. Ambiguity shows as several with the same score.
struct Combination {
  int score = 0;  // Higher is better.
  std::vector<Candidate> candidates;
};

struct Phrase {
  std::string text;
  std::optional<Span> place;  // In the input record.
  std::vector<Combination> combinations;
};

struct Label {
  std::string id;
  std::string section;  // "tx", "ti" or "ab"
  uint32_t number = 0;
};

// "id.section.number", where the id may hold dots.
std::optional<Label> parse_label(std::string_view text);

struct Utterance {
  Label label;
  uint64_t line = 0;
  std::string text;
  std::vector<Phrase> phrases;
};

// Collects utterances into records, and flattens each one's combinations into senses by position.
class RecordBuilder {
 public:
  explicit RecordBuilder(const RecordReceiver& receive) : receive_(receive) {}

  // Older versions list a record's negated concepts apart, before its utterances.
  void negate(std::string cui, uint32_t start) { negations_.emplace(std::move(cui), start); }
  // Starts a new record if the id changes or the numbering starts over.
  void add(Utterance utterance);
  void end_record();

 private:
  void add_phrase(Phrase& phrase, std::optional<Span> in_passage, Passage& passage);
  void send_record();

  const RecordReceiver& receive_;
  Record record_;
  Label last_label_;
  std::set<std::pair<std::string, uint32_t>> negations_;
};

}  // namespace medsum::metamap
