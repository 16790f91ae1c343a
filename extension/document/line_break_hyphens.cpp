#include "document/line_break_hyphens.h"

#include <tsl/robin_set.h>

#include <span>
#include <string>

#include "base/interrupt.h"
#include "base/strings.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

constexpr std::string_view kHyphen = "-";
constexpr std::string_view kSoftHyphen = "\xC2\xAD";

class WordJoiner {
 public:
  WordJoiner(std::string_view text, Lexicon& lexicon, std::span<const Token> tokens)
      : text_(text), lexicon_(lexicon), stands_alone_(lexicon.words().size()) {
    InterruptTicker tick;
    for (size_t index = 0; index < tokens.size(); ++index) {
      tick();
      if (const size_t size = split_size(tokens.subspan(index))) {
        index += size - 1;
        continue;
      }
      stands_alone_[tokens[index].word] = true;
      if (index + 2 < tokens.size() && lexicon.word(tokens[index + 1]).text == kHyphen) {
        compounds_.insert(hash_pair(tokens[index].word, tokens[index + 2].word));
      }
    }
  }

  // How many of `tokens`, from the first, make one word.
  size_t word_size(std::span<const Token> tokens) const {
    const size_t size = split_size(tokens);
    return size == 2 || (size == 3 && is_one_word(tokens[0], tokens[2])) ? size : 1;
  }

 private:
  // 3 where `tokens` start with "hyper-⏎tension", 2 if the hyphen is a soft one, and otherwise 0.
  size_t split_size(std::span<const Token> tokens) const {
    if (tokens.size() < 2 || lexicon_.word(tokens[0]).kind != WordKind::Letters) return 0;
    const bool is_soft = text_.substr(tokens[0].span.end).starts_with(kSoftHyphen);
    const size_t last = is_soft ? 1 : 2;
    if (!is_soft && (tokens.size() < 3 || tokens[1].span.begin != tokens[0].span.end ||
                     lexicon_.word(tokens[1]).text != kHyphen || tokens[1].span.in(text_) == "—" ||
                     tokens[1].span.in(text_) == "–")) {
      return 0;
    }
    const Span gap{tokens[last - 1].span.end, tokens[last].span.begin};
    const bool continues = lexicon_.word(tokens[last]).kind == WordKind::Letters &&
                           character_at(text_, gap.end).is(CharacterKind::Lower);
    return continues && contains(gap.in(text_), "\n") ? last + 1 : 0;
  }

  bool is_one_word(const Token& first, const Token& second) const {
    const std::string& head = lexicon_.word(first).text;
    const std::string& tail = lexicon_.word(second).text;
    const auto whole = lexicon_.find(head + tail);
    if (whole && *whole < stands_alone_.size()) return true;
    if (compounds_.contains(hash_pair(first.word, second.word))) return false;
    static const WordSet kHeads("non self well long short high low double single placebo cross");
    static const WordSet kTails(
        "and or based related term controlled induced associated dependent specific treated free "
        "like up year years old week day month blind label mediated");
    if (kHeads.contains(head) || kTails.contains(tail)) return false;
    const bool is_name = !character_before(text_, first.span.end).is(CharacterKind::Lower);
    return !is_name &&
           !(stands_alone_[first.word] && stands_alone_[second.word] && head.size() > 2);
  }

  std::string_view text_;
  const Lexicon& lexicon_;
  std::vector<bool> stands_alone_;  // By word: whether it occurs other than as half of a split.
  tsl::robin_set<Hash> compounds_;
};

}  // namespace

bool has_line_break_hyphen(std::string_view text) {
  for (size_t end = 0; (end = text.find('\n', end + 1)) != std::string_view::npos;) {
    std::string_view line = text.substr(0, end);
    while (line.ends_with(' ') || line.ends_with('\r')) line.remove_suffix(1);
    if (line.ends_with('-') || line.ends_with("‐") || line.ends_with(kSoftHyphen)) return true;
  }
  return false;
}

void join_split_words(std::string_view text, Lexicon& lexicon, std::vector<Token>& tokens,
                      std::vector<uint32_t>& boundaries) {
  const WordJoiner joiner(text, lexicon, tokens);
  uint32_t read = 0;
  uint32_t written = 0;
  for (uint32_t& boundary : boundaries) {
    while (read < boundary) {
      if (read % 16384 == 0) check_interrupt();
      const auto rest = std::span(tokens).subspan(read, boundary - read);
      const size_t size = joiner.word_size(rest);
      Token token = rest[0];
      if (size > 1) {
        const Token& last = rest[size - 1];
        token.word =
            lexicon.add(lexicon.word(token).text + lexicon.word(last).text, WordKind::Letters);
        token.stem = lexicon.word(token).stem;
        token.span.end = last.span.end;
      }
      tokens[written++] = token;
      read += size;
    }
    boundary = written;
  }
}

std::string flow(std::string_view text, std::span<const Token> tokens) {
  std::string flowed;
  uint32_t end = tokens.empty() ? 0 : tokens.front().span.begin;
  for (const Token& token : tokens) {
    const std::string_view gap = Span{end, token.span.begin}.in(text);
    const std::string_view spelling = token.span.in(text);
    const bool ends_line_in_compound = flowed.ends_with('-') && contains(gap, "\n") &&
                                       !flowed.ends_with(" -") && spelling != "and" &&
                                       spelling != "or";
    if (!gap.empty() && !flowed.empty() && !ends_line_in_compound &&
        (gap == " " || count_words(concat('.', gap, '.')) > 1)) {
      flowed += ' ';
    }
    if (const size_t line_end = spelling.find('\n'); line_end == std::string_view::npos) {
      flowed += spelling;
    } else {
      std::string_view head = trim_blanks(spelling.substr(0, line_end));
      const Character last = character_before(head, head.size());
      if (last.ascii() == '-') head.remove_suffix(last.size);
      flowed.append(head).append(trim_blanks(spelling.substr(line_end)));
    }
    end = token.span.end;
  }
  return flowed;
}

}  // namespace medsum
