// MetaMap's default output. It has no offsets, and CUIs only with -I.
//
//   Processing 00000000.tx.1: lung cancer
//   Phrase: lung cancer
//   Meta Mapping (1000):
//     1000 N C0242379:Lung Cancer (Malignant neoplasm of lung {MSH,NCI}) [Neoplastic Process]

#include <algorithm>

#include "base/strings.h"
#include "metamap/readers.h"
#include "metamap/utterance.h"
#include "text/unicode.h"
#include "vocabulary/semantic_network.h"

namespace medsum::metamap {
namespace {

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

// Removes a final group such as "(…)", which may nest, and returns its inside.
std::string_view take_last_group(std::string_view& text, char open, char close) {
  if (!text.ends_with(close)) return {};
  size_t depth = 0;
  for (size_t i = text.size(); i-- > 1;) {
    depth += text[i] == close;
    if (text[i] != open || --depth > 0) continue;
    if (text[i - 1] != ' ') break;
    const std::string_view inside = text.substr(i + 1, text.size() - i - 2);
    text = trim(text.substr(0, i));
    return inside;
  }
  return {};
}

// A code (-s) or the name of a retired type stays as it is.
std::string_view abbreviate_type(std::string_view name) {
  for (const auto& [tui, type] : SemanticNetwork::built_in().types) {
    if (type.name == name) return type.abbreviation;
  }
  return name;
}

// Names are joined by a bare comma, and their own commas are followed by a space.
std::string abbreviate_types(std::string_view names) {
  std::vector<std::string_view> codes;
  for (size_t begin = 0, end = 0; begin < names.size(); begin = end + 1) {
    end = names.find(',', begin);
    while (end != std::string_view::npos && names.substr(end).starts_with(", "))
      end = names.find(',', end + 1);
    end = std::min(end, names.size());
    const std::string_view name = names.substr(begin, end - begin);
    codes.push_back(abbreviate_type(name));
  }
  return join(codes, ",");
}

std::optional<Utterance> parse_utterance(std::string_view line) {
  if (!remove_prefix(line, "Processing ")) return std::nullopt;
  // The id may hold colons too.
  const std::string_view start = line.substr(0, 4096);
  for (size_t colon = 0; (colon = start.find(':', colon + 1)) != std::string_view::npos;) {
    if (std::optional<Label> label = parse_label(line.substr(0, colon))) {
      return Utterance{.label = std::move(*label), .text = std::string(line.substr(colon + 1))};
    }
  }
  return std::nullopt;
}

class HumanReader {
 public:
  HumanReader(Scanner& scanner, const RecordReceiver& receive)
      : scanner_(scanner), builder_(receive) {}

  void read() {
    while (const std::optional<std::string_view> line = scanner_.next_line()) {
      read_line(collapse_spaces(without_prompts(*line)));
    }
    if (block_ == Block::Mapping && combination().candidates.empty()) fail_cut_off(scanner_.line());
    end_utterance();
    builder_.end_record();
  }

 private:
  enum class Block : uint8_t { Other, UtteranceText, Mapping };

  void read_line(std::string_view line) {
    if (std::optional<Utterance> next = parse_utterance(line)) {
      end_utterance();
      utterance_ = std::move(*next);
      utterance_.line = scanner_.line();
      block_ = Block::UtteranceText;
    } else if (line.empty()) {
      if (block_ == Block::UtteranceText) block_ = Block::Other;
    } else if (remove_prefix(line, "Phrase:")) {
      if (utterance_.line == 0) fail_at(scanner_.line(), "a phrase comes before its utterance");
      const bool is_quoted = line.size() >= 2 && line.front() == '"' && line.back() == '"';
      if (is_quoted) line = line.substr(1, line.size() - 2);
      utterance_.phrases.push_back({.text = std::string(line)});
      block_ = Block::Other;
    } else if (block_ == Block::UtteranceText && line != "'EOT'.") {
      utterance_.text += concat(' ', line);
    } else if (!utterance_.phrases.empty() && remove_prefix(line, "Meta Mapping (")) {
      utterance_.phrases.back().combinations.push_back(
          {.score = to_integer<int>(take_digits(line)).value_or(0)});
      block_ = Block::Mapping;
    } else if (line.starts_with("Meta Candidates") || line.starts_with("<<<<<")) {
      block_ = Block::Other;
    } else if (block_ == Block::Mapping) {
      read_concept(line);
    }
  }

  void read_concept(std::string_view line) {
    std::optional<int> score = to_integer<int>(take_digits(line));
    if (score && remove_prefix(line, ".")) score = to_integer<int>(take_digits(line));  // -n
    if (!score || !remove_prefix(line, " ")) return;  // A synonym, or a message.

    Candidate candidate;
    Mapping& mapping = candidate.mapping;
    mapping.score = *score;
    mapping.negated = remove_prefix(line, "N ");
    if (!remove_prefix(line, "E ")) remove_prefix(line, "P ");
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos || colon < 7 || line[0] != 'C' ||
        !is_digit(line[colon - 1]) ||
        !std::ranges::all_of(line.substr(0, colon), is_alphanumeric)) {
      fail_at(scanner_.line(), "this MetaMap output has no CUIs; run MetaMap again with -I");
    }
    mapping.cui = line.substr(0, colon);
    line.remove_prefix(colon + 1);

    mapping.semantic_types = abbreviate_types(take_last_group(line, '[', ']'));
    take_last_group(line, '{', '}');  // The sources of -G: here, or after the preferred name.
    std::string_view preferred = take_last_group(line, '(', ')');
    take_last_group(preferred, '{', '}');
    candidate.matched = line;
    mapping.name = preferred.empty() ? line : preferred;
    combination().candidates.push_back(std::move(candidate));
  }

  Combination& combination() { return utterance_.phrases.back().combinations.back(); }

  void end_utterance() {
    if (utterance_.line != 0) builder_.add(std::exchange(utterance_, {}));
  }

  Scanner& scanner_;
  RecordBuilder builder_;
  Utterance utterance_;  // Its line is 0 before the first.
  Block block_ = Block::Other;
};

}  // namespace

bool starts_human_utterance(std::string_view line) {
  return parse_utterance(collapse_spaces(line)).has_value();
}

void read_human(Scanner& scanner, const RecordReceiver& receive) {
  HumanReader(scanner, receive).read();
}

}  // namespace medsum::metamap
