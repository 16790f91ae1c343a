#include "vocabulary/negation.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/strings.h"
#include "text/word_set.h"

namespace medsum {
namespace {

// A scope holds at most so many content words, counted afresh for each item of a list.
constexpr uint32_t kScopeWords = 5;
constexpr uint32_t kMaxScopeTokens = 40;

enum class Direction : uint8_t { Forward, Backward, None };

struct Cue {
  std::vector<std::string_view> words;
  Direction direction;
  Hash first_word = hash_bytes(words.front());
};

class Cues {
 public:
  Cues() {
    add(Direction::Forward,
        "no|not|without|never|neither|nor|none of|cannot|' t|deny|denies|denied|absence of|"
        "lack of|lacked|lacking|free of|free from|negative for|failed to|fails to|fail to|"
        "ruled out|rules out|rather than|instead of");
    add(Direction::Backward,
        "was ruled out|were ruled out|is ruled out|are ruled out|been ruled out|was absent|"
        "were absent|is absent|are absent|was negative|were negative|is negative|are negative|"
        "not observed|not seen|not found|not detected|not present|not reported|not noted|"
        "not evident|not identified|not occur|not develop .|never occurred|- free");
    add(Direction::None,  // They look like cues and deny no concept.
        "not only|not necessarily|not least|not rule out|not exclude|not be ruled out|"
        "not be excluded|not been ruled out|cannot rule out|cannot exclude|cannot be ruled out|"
        "cannot be excluded|not ruled out|or not|or without|and without|or absence of|no doubt|"
        "no change|no increase|no decrease|no difference|no differences|no significant change|"
        "no significant difference|no significant differences|not differ|no more than|"
        "no less than|no .|- free of|- free from");
    std::ranges::stable_sort(cues_, std::greater(),
                             [](const Cue& cue) { return cue.words.size(); });
  }

  // The longest cue that starts at the first token.
  const Cue* at(std::span<const Token> tokens, const Lexicon& lexicon) const {
    const Hash first_word = lexicon.word(tokens.front()).hash;
    if (!may_start_[first_word % may_start_.size()]) return nullptr;
    const auto is_word = [&](std::string_view word, const Token& token) {
      return lexicon.word(token).text == word;
    };
    const auto found = std::ranges::find_if(cues_, [&](const Cue& cue) {
      return cue.first_word == first_word && cue.words.size() <= tokens.size() &&
             std::equal(cue.words.begin(), cue.words.end(), tokens.begin(), is_word);
    });
    return found == cues_.end() ? nullptr : &*found;
  }

 private:
  void add(Direction direction, std::string_view phrases) {
    for (const std::string_view phrase : split(phrases, '|')) {
      cues_.push_back({split(phrase, ' '), direction});
      may_start_[cues_.back().first_word % may_start_.size()] = true;
    }
  }

  std::vector<Cue> cues_;
  std::array<bool, 4096> may_start_{};
};

// Words after which the text speaks of something else: another clause, or the setting.
bool ends_scope(std::string_view word) {
  static const WordSet kWords(
      "; : but however although though whereas while yet except despite because since unless "
      "which who whose when if than after before during following among between in at compared "
      "was were is are had has have");
  return kWords.contains(word);
}

// How many tokens the scope covers, walking away from its cue.
template <class Tokens>
uint32_t scope_length(Tokens first, Tokens last, const Lexicon& lexicon, char opening) {
  uint32_t length = 0;
  uint32_t content_words = 0;
  int brackets = 0;
  for (; first != last && length < kMaxScopeTokens; ++first, ++length) {
    const Word& word = lexicon.word(*first);
    if (word.text == "(" || word.text == ")") brackets += word.text[0] == opening ? 1 : -1;
    if (brackets < 0 || (brackets == 0 && content_words > 0 && ends_scope(word.text))) break;
    // Looking back for a subject, ", and" starts its clause.
    if (opening == ')' && word.text == "," && length > 0 && lexicon.word(first[-1]).text == "and")
      break;
    if (word.text == "," || word.text == "or") content_words = std::min(content_words, 1U);
    if (word.is_content() && ++content_words > kScopeWords) break;
  }
  return length;
}

}  // namespace

std::vector<Negation> find_negations(std::span<const Token> sentence, const Lexicon& lexicon) {
  static const Cues kCues;
  std::vector<Negation> negations;
  for (uint32_t at = 0; at < sentence.size(); ++at) {
    const Cue* cue = kCues.at(sentence.subspan(at), lexicon);
    if (cue == nullptr) continue;
    const Span words{at, at + static_cast<uint32_t>(cue->words.size())};
    if (cue->direction == Direction::Forward) {
      const uint32_t length =
          scope_length(sentence.begin() + words.end, sentence.end(), lexicon, '(');
      negations.push_back({words, {words.end, words.end + length}});
    } else if (cue->direction == Direction::Backward) {
      const uint32_t length =
          cue->words.front() == "-"  // "seizure-free"
              ? std::min(at, 1U)
              : scope_length(sentence.rend() - at, sentence.rend(), lexicon, ')');
      negations.push_back({words, {at - length, at}});
    }
    at = words.end - 1;
  }
  return negations;
}

}  // namespace medsum
