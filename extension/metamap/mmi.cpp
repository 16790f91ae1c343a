// Fielded MMI output (-N) of MetaMap and MetaMapLite: one line for each concept of a record, best
// first, with the terms that triggered it but no sentences.
//
//   id|MMI|score|name|CUI|[types]|["Lung Cancer"-tx-1-"lung cancer"-noun-0,…]|TX|0/4,9/6;…|codes
//   id|AA|short form|long form|…

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "metamap/readers.h"
#include "metamap/utterance.h"

namespace medsum::metamap {
namespace {

constexpr size_t kTriggerField = 6;
// These bound the search for each position's trigger, and for each trigger's abbreviation.
constexpr size_t kMaxSpellings = 64;
constexpr size_t kMaxAbbreviations = 256;
// Every position of a line gets a copy of its term and names. The UMLS's longest has 2,900 bytes.
constexpr size_t kMaxCopiedBytes = 16384;

using Fields = std::vector<std::string_view>;

bool is_concept_line(const Fields& fields) {
  return fields.size() > 2 && (fields[1] == "MMI" || fields[1] == "MM");
}

bool is_abbreviation_line(const Fields& fields) {
  return fields.size() > 8 && (fields[1] == "AA" || fields[1] == "UA");
}

// Digits, and a point, which a locale may turn into a comma.
std::optional<double> to_score(std::string_view text) {
  const size_t point = std::min(text.find_first_of(".,"), text.size());
  const std::string_view decimals = text.substr(std::min(point + 1, text.size()), 6);
  const auto digits = to_integer<int64_t>(concat(text.substr(0, point), decimals));
  if (!digits) return std::nullopt;
  double scale = 1;
  for (size_t i = 0; i < decimals.size(); ++i) scale *= 10;
  return static_cast<double>(*digits) / scale;
}

struct Trigger {
  std::string_view text;
  bool negated = false;
};

// Removes a run of characters that pass `test`, and `then` after it.
bool skip_run(std::string_view& text, bool (*test)(char), std::string_view then) {
  text.remove_prefix(std::ranges::find_if_not(text, test) - text.begin());
  if (!text.starts_with(then)) return false;
  text.remove_prefix(then.size());
  return true;
}

// The text may hold quotes, so it ends only at one that is followed by the end of a trigger.
std::optional<Trigger> take_trigger_text(std::string_view& field) {
  for (size_t quote = 0; (quote = field.find('"', quote + 1)) != std::string_view::npos;) {
    std::string_view tail = field.substr(quote + 1);
    bool negated = false;
    if (tail.starts_with('-')) {
      tail.remove_prefix(1);
      const auto is_tag = [](char c) { return c != '-' && c != '"'; };
      if (!skip_run(tail, is_tag, "-") || tail.empty()) continue;
      negated = tail.front() == '1';
      tail.remove_prefix(1);
    }
    if (!tail.empty() && tail != "]" && !tail.starts_with(",\"")) continue;
    const Trigger trigger{field.substr(0, quote), negated};
    field = tail;
    return trigger;
  }
  field = {};
  return std::nullopt;
}

// Each is "concept"-section-number-"text", and in later versions -part of speech-negated.
std::vector<Trigger> parse_triggers(std::string_view field) {
  std::vector<Trigger> triggers;
  for (size_t at = 0; (at = field.find("\"-")) != std::string_view::npos;) {
    field.remove_prefix(at + 2);
    if (!skip_run(field, is_letter, "-") || !skip_run(field, is_digit, "-\"")) continue;
    if (const std::optional<Trigger> trigger = take_trigger_text(field)) {
      triggers.push_back(*trigger);
    }
  }
  return triggers;
}

bool is_position_field(std::string_view field) {
  return field.find_first_of("/:") != std::string_view::npos &&
         field.find_first_not_of("0123456789/:;,[]^+ ") == std::string_view::npos;
}

// "104/2,128/7" is one mention in two pieces; "[104/2],[154/2]" is two mentions.
std::vector<Span> parse_mentions(std::string_view group) {
  std::vector<Span> mentions;
  for (std::string_view pieces : split(group, ']')) {
    Candidate mention;
    while (!pieces.empty()) {
      const size_t end = std::min(pieces.find_first_of(",[^+"), pieces.size());
      const std::string_view piece = trim(pieces.substr(0, end));
      pieces.remove_prefix(std::min(end + 1, pieces.size()));
      const size_t divider = piece.find_first_of("/:");
      if (divider == std::string_view::npos) continue;
      if (const auto span = to_span(piece.substr(0, divider), piece.substr(divider + 1))) {
        mention.add_piece(*span);
      }
    }
    if (mention.place) mentions.push_back(*mention.place);
  }
  return mentions;
}

// Where the counts of triggers and positions differ: the longest trigger that fits the place.
const Trigger* trigger_that_fits(const std::vector<Trigger>& triggers, Span place) {
  const Trigger* best = nullptr;
  for (size_t i = 0; i < std::min(triggers.size(), kMaxSpellings); ++i) {
    const size_t size = triggers[i].text.size();
    if (size <= place.size() && (best == nullptr || size > best->text.size())) best = &triggers[i];
  }
  return best;
}

class MmiReader {
 public:
  MmiReader(Scanner& scanner, const RecordReceiver& receive)
      : scanner_(scanner), receive_(receive) {}

  void read() {
    while (const std::optional<std::string_view> line = scanner_.next_line()) {
      const Fields fields = split(without_prompts(*line), '|');
      if (is_concept_line(fields)) read_concept(fields);
      if (is_abbreviation_line(fields)) read_abbreviation(fields);
    }
    end_record();
  }

 private:
  void continue_record(std::string_view id, bool starts_over) {
    if (id.size() >= 2 && id.front() == '\'' && id.back() == '\'') id = id.substr(1, id.size() - 2);
    if (record_.line != 0 && id == record_.id && !starts_over) return;
    end_record();
    record_ = {.id = std::string(id), .line = scanner_.line()};
  }

  void read_abbreviation(const Fields& fields) {
    continue_record(fields[0], false);
    if (abbreviations_.size() < kMaxAbbreviations) {
      abbreviations_.emplace_back(fields[2], to_lower(fields[3]));
    }
  }

  void read_concept(const Fields& fields) {
    // Triggers may hold '|', and the fields after them vary, so those are found from the right.
    size_t end = fields.size();
    while (end > kTriggerField + 1 && !is_position_field(fields[end - 1])) --end;
    size_t begin = end;
    while (begin > kTriggerField + 1 && is_position_field(fields[begin - 1])) --begin;
    const std::optional<double> score = to_score(fields[2]);
    if (begin == end || !score) {
      fail_at(scanner_.line(),
              "expected id|MMI|score|name|CUI|[types]|triggers|location|positions");
    }
    const std::string_view last = fields[begin - (contains(fields[begin - 1], "\"") ? 1 : 2)];
    const std::vector<Trigger> triggers =
        parse_triggers({fields[kTriggerField].data(),
                        std::max(fields[kTriggerField].data(), last.data() + last.size())});

    // Records with the same id show only in that a concept comes again, or the scores rise.
    Mapping mapping{.cui = std::string(fields[4]), .name = std::string(fields[3]), .score = *score};
    continue_record(fields[0], cuis_.contains(mapping.cui) || (!cuis_.empty() && *score > score_));
    cuis_.insert(mapping.cui);
    score_ = *score;
    std::ranges::copy_if(fields[5], std::back_inserter(mapping.semantic_types),
                         [](char c) { return c != '[' && c != ']' && c != ' '; });

    Fields groups;
    for (size_t i = begin; i < end; ++i) {
      std::ranges::copy(split(fields[i], ';'), std::back_inserter(groups));
    }
    for (size_t i = 0; i < groups.size(); ++i) {
      for (const Span place : parse_mentions(groups[i])) {
        add(mapping, place,
            groups.size() == triggers.size() ? &triggers[i] : trigger_that_fits(triggers, place));
      }
    }
  }

  void add(Mapping mapping, Span place, const Trigger* trigger) {
    if (trigger == nullptr) {
      ++record_.unlocated;
      return;
    }
    if (trigger->text.size() + mapping.cui.size() + mapping.name.size() +
            mapping.semantic_types.size() >
        kMaxCopiedBytes) {
      fail_at(scanner_.line(), concat("a term or name is over ", kMaxCopiedBytes, " bytes long"));
    }
    mapping.negated = trigger->negated;
    record_.passages.push_back(
        {.text = std::string(trigger->text), .mappings = {std::move(mapping)}, .place = place});
  }

  // For a short form, MetaMap gives its place but the words of the long form.
  void restore_short_form(Passage& term) const {
    if (term.text.size() <= term.place.size()) return;
    const std::string expanded = to_lower(term.text);
    for (const auto& [short_form, long_form] : abbreviations_) {
      if (short_form.size() == term.place.size() && contains(long_form, expanded)) {
        term.text = short_form;
        return;
      }
      if (const size_t at = expanded.find(long_form);
          at != std::string_view::npos && !long_form.empty()) {
        term.text.replace(at, long_form.size(), short_form);
        return;
      }
    }
  }

  void end_record() {
    for (Passage& term : record_.passages) {
      restore_short_form(term);
      term.mappings.front().span = {0, static_cast<uint32_t>(term.text.size())};
    }
    if (!cuis_.empty()) receive_(std::move(record_));
    record_ = {};
    cuis_.clear();
    abbreviations_.clear();
  }

  Scanner& scanner_;
  const RecordReceiver& receive_;
  Record record_;
  std::set<std::string> cuis_;
  double score_ = 0;
  std::vector<std::pair<std::string, std::string>>
      abbreviations_;  // Short, and long in lower case.
};

}  // namespace

bool is_mmi_line(std::string_view line) {
  const Fields fields = split(line, '|');
  return (is_concept_line(fields) && fields.size() > kTriggerField && fields[5].starts_with('[')) ||
         (is_abbreviation_line(fields) && is_position_field(fields[8]));
}

void read_mmi(Scanner& scanner, const RecordReceiver& receive) {
  MmiReader(scanner, receive).read();
}

}  // namespace medsum::metamap
