// Machine output (-q): one Prolog term a line. The arities grew over the years.
//
//   neg_list([negation(Type, Trigger, [Spans], [CUI:Name], [Spans])]).
//   utterance(Label, Text, Start/Length, _).
//   phrase(Text, Syntax, Start/Length, _).
//   mappings([map(Score, [ev(Score, CUI, Matched, Preferred, _, Types, _, _, _, _, Spans, _,
//   Negated)])]). 'EOU'.

#include <cstdlib>

#include "base/strings.h"
#include "metamap/readers.h"
#include "metamap/utterance.h"

namespace medsum::metamap {
namespace {

using Terms = std::vector<std::string_view>;

// The position after the quoted text that starts at `begin`. A quote inside is doubled or escaped.
size_t skip_quoted(std::string_view text, size_t begin) {
  const char quote = text[begin];
  for (size_t i = begin + 1; i < text.size(); ++i) {
    const bool is_doubled = text[i] == quote && i + 1 < text.size() && text[i + 1] == quote;
    if (text[i] == '\\' || is_doubled) {
      ++i;
    } else if (text[i] == quote) {
      return i + 1;
    }
  }
  return text.size();
}

// The arguments of "name(a, b)" or the items of "[a, b]", unparsed; nothing if it is unclosed.
std::optional<Terms> split_term(std::string_view term) {
  const size_t open = term.find_first_of("([");
  if (open == std::string_view::npos) return std::nullopt;
  Terms parts;
  size_t begin = open + 1;
  for (size_t i = begin, depth = 1; i < term.size();) {
    const char c = term[i];
    if (c == '\'' || c == '"') {
      i = skip_quoted(term, i);
      continue;
    }
    depth += c == '(' || c == '[';
    depth -= c == ')' || c == ']';
    if (depth == 0 || (depth == 1 && c == ',')) {
      const std::string_view part = trim(term.substr(begin, i - begin));
      if (!part.empty()) parts.push_back(part);
      if (depth == 0) return parts;
      begin = i + 1;
    }
    ++i;
  }
  return std::nullopt;
}

// The text of the atom or string that starts `term`.
std::string text_of(std::string_view term) {
  const char quote = term.front();
  if (quote != '\'' && quote != '"') return std::string(term);
  const std::string_view inside = term.substr(1, skip_quoted(term, 0) - 2);
  std::string text;
  for (size_t i = 0; i < inside.size(); ++i) {
    const bool is_escape = inside[i] == '\\';
    if ((is_escape || inside[i] == quote) && i + 1 < inside.size()) ++i;
    text += is_escape && contains("nrt", inside.substr(i, 1)) ? ' ' : inside[i];
  }
  return text;
}

std::optional<Span> span_of(std::string_view term) {
  const size_t slash = term.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  return to_span(term.substr(0, slash), term.substr(slash + 1));
}

class PrologReader {
 public:
  PrologReader(Scanner& scanner, const RecordReceiver& receive)
      : scanner_(scanner), builder_(receive) {}

  void read() {
    while (const std::optional<std::string_view> line = scanner_.next_line()) {
      read_term(without_prompts(*line));
    }
    require_closed_utterance();
    builder_.end_record();
  }

 private:
  void read_term(std::string_view term) {
    if (term.starts_with("args(") || term.starts_with("neg_list(")) {
      require_closed_utterance();
      builder_.end_record();
      if (term.starts_with("neg_list(")) read_negations(parts(term, 1)[0]);
    } else if (term.starts_with("utterance(")) {
      start_utterance(parts(term, 2));
    } else if (term.starts_with("phrase(")) {
      const Terms phrase = parts(term, 2);
      if (utterance_.line == 0) fail_at(scanner_.line(), "a phrase comes before its utterance");
      utterance_.phrases.push_back(
          {.text = text_of(phrase[0]),
           .place = phrase.size() > 2 ? span_of(phrase[2]) : std::nullopt});
    } else if (term.starts_with("mappings(")) {
      read_mappings(parts(term, 1)[0]);
    } else if (term.starts_with("'EOU'") && utterance_.line != 0) {
      builder_.add(std::exchange(utterance_, {}));
    }
  }

  void start_utterance(const Terms& arguments) {
    require_closed_utterance();
    std::optional<Label> label = parse_label(text_of(arguments[0]));
    if (!label) fail_at(scanner_.line(), "expected an utterance label such as '12345.tx.1'");
    utterance_ = {std::move(*label), scanner_.line(), text_of(arguments[1])};
  }

  void read_negations(std::string_view list) {
    for (const std::string_view item : parts(list)) {
      const Terms negation = parts(item, 5);
      const Terms pieces = parts(negation[4]);
      const std::optional<Span> first = pieces.empty() ? std::nullopt : span_of(pieces[0]);
      if (!first) continue;
      for (const std::string_view named : parts(negation[3])) {
        builder_.negate(text_of(named), first->begin);
      }
    }
  }

  void read_mappings(std::string_view list) {
    if (utterance_.phrases.empty()) fail_at(scanner_.line(), "mappings come before their phrase");
    for (const std::string_view item : parts(list)) {
      const Terms map = parts(item, 2);
      Combination combination{.score = score_of(map[0])};
      for (const std::string_view ev : parts(map[1])) {
        combination.candidates.push_back(candidate_of(parts(ev, 9)));
      }
      utterance_.phrases.back().combinations.push_back(std::move(combination));
    }
  }

  Candidate candidate_of(const Terms& ev) const {
    std::vector<std::string> types;
    for (const std::string_view type : parts(ev[5])) types.push_back(text_of(type));
    Candidate candidate{.mapping = {.cui = text_of(ev[1]),
                                    .name = text_of(ev[3]),
                                    .score = static_cast<double>(score_of(ev[0])),
                                    .semantic_types = join(types, ","),
                                    .negated = ev.size() > 12 && ev[12] == "1"},
                        .matched = text_of(ev[2])};
    for (const std::string_view piece : ev.size() > 10 ? parts(ev[10]) : Terms()) {
      if (const std::optional<Span> span = span_of(piece)) candidate.add_piece(*span);
    }
    return candidate;
  }

  int score_of(std::string_view term) const {
    const auto score = to_integer<int16_t>(term);
    if (!score) fail_at(scanner_.line(), "expected a score such as -1000");
    return std::abs(*score);
  }

  Terms parts(std::string_view term, size_t at_least = 0) const {
    std::optional<Terms> found = split_term(term);
    if (!found) fail_cut_off(scanner_.line());
    if (found->size() < at_least) {
      fail_at(scanner_.line(), concat("a term has ", found->size(),
                                      " arguments where MetaMap writes at least ", at_least));
    }
    return std::move(*found);
  }

  void require_closed_utterance() const {
    if (utterance_.line != 0) fail_cut_off(utterance_.line);
  }

  Scanner& scanner_;
  RecordBuilder builder_;
  Utterance utterance_;  // Its line is 0 between utterances.
};

}  // namespace

bool starts_prolog_record(std::string_view line) {
  return line.starts_with("args('") || line.starts_with("utterance('");
}

void read_prolog(Scanner& scanner, const RecordReceiver& receive) {
  PrologReader(scanner, receive).read();
}

}  // namespace medsum::metamap
