#include "metamap/sentence_search.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/interrupt.h"

namespace medsum::metamap {
namespace {

constexpr size_t kAnchorWords = 3;        // The rarest words of a sentence, from which it is grown.
constexpr size_t kAnchorOccurrences = 8;  // How many places are tried for each.
constexpr int64_t kMaxSkip = 16;          // Words that one side may have and the other lack.
// A few words may occur anywhere by chance, so they count only just after the last sentence.
constexpr size_t kShortSentence = 3;
constexpr uint32_t kShortSentenceReach = 32;

// Grows a match from a pair of equal words, in both directions.
class Growth {
 public:
  Growth(std::span<const AsciiWord> sentence, std::span<const AsciiWord> article)
      : sentence_(sentence), article_(article) {}

  WordMatch from(int64_t in_sentence, int64_t in_article) const {
    WordMatch match(sentence_.size(), kNoWord);
    for (const int64_t step : {1, -1}) {
      for (std::optional<Pair> pair = Pair{in_sentence, in_article}; pair;
           pair = next_pair({pair->i + step, pair->j + step}, step)) {
        match[pair->i] = static_cast<uint32_t>(pair->j);
      }
    }
    return match;
  }

 private:
  struct Pair {
    int64_t i;  // In the sentence.
    int64_t j;  // In the article.
  };

  bool in_sentence(int64_t i) const { return i >= 0 && i < std::ssize(sentence_); }
  bool exists(Pair pair) const {
    return in_sentence(pair.i) && pair.j >= 0 && pair.j < std::ssize(article_);
  }
  bool equal(Pair pair) const {
    return exists(pair) && sentence_[pair.i].hash == article_[pair.j].hash;
  }
  bool continues(Pair pair, int64_t step) const {
    return !in_sentence(pair.i + step) || equal({pair.i + step, pair.j + step});
  }

  std::optional<Pair> next_pair(Pair pair, int64_t step) const {
    if (!exists(pair)) return std::nullopt;
    if (equal(pair)) return pair;
    // Another tool may have folded this word differently: "IL-1b" for "IL-1β".
    const AsciiWord& word = article_[pair.j];
    const bool was_folded = word.span.size() != word.characters.size();
    if (was_folded && continues(pair, step) && !equal({pair.i, pair.j + step})) return pair;

    for (int64_t skipped = 1; skipped <= kMaxSkip; ++skipped) {
      for (int64_t in_sentence = 0; in_sentence <= skipped; ++in_sentence) {
        const Pair later{pair.i + step * in_sentence, pair.j + step * (skipped - in_sentence)};
        if (equal(later) && (skipped == 1 || continues(later, step))) return later;
      }
    }
    return std::nullopt;
  }

  std::span<const AsciiWord> sentence_;
  std::span<const AsciiWord> article_;
};

// Indexes of the sentence's words that occur least in the article, but do occur.
std::vector<size_t> rarest_words(std::span<const AsciiWord> sentence, const WordIndex& article) {
  std::vector<std::pair<size_t, size_t>> counted;
  for (size_t i = 0; i < sentence.size(); ++i) {
    if (const size_t count = article.occurrences(sentence[i].hash).size()) {
      counted.emplace_back(count, i);
    }
  }
  const size_t kept = std::min(counted.size(), kAnchorWords);
  std::ranges::partial_sort(counted, counted.begin() + static_cast<std::ptrdiff_t>(kept));
  std::vector<size_t> rarest;
  for (size_t i = 0; i < kept; ++i) rarest.push_back(counted[i].second);
  return rarest;
}

struct Place {
  WordMatch match;
  size_t found = 0;
  uint32_t distance = 0;  // From the cursor. It wraps, so a place behind is farther than any ahead.
};

Place best_place(std::span<const AsciiWord> sentence, const WordIndex& article, uint32_t cursor) {
  Place best;
  const Growth growth(sentence, article.words());
  for (const size_t anchor : rarest_words(sentence, article)) {
    const std::span<const uint32_t> places = article.occurrences(sentence[anchor].hash);
    const size_t first = std::ranges::lower_bound(places, cursor) - places.begin();
    for (size_t tried = 0; tried < std::min(places.size(), kAnchorOccurrences); ++tried) {
      check_interrupt();
      Place place{
          growth.from(static_cast<int64_t>(anchor), places[(first + tried) % places.size()])};
      place.found = sentence.size() - std::ranges::count(place.match, kNoWord);
      place.distance = std::ranges::min(place.match) - cursor;
      if (place.found > best.found ||
          (place.found == best.found && place.distance < best.distance)) {
        best = std::move(place);
      }
    }
  }
  return best;
}

}  // namespace

WordMatch find_sentence(std::span<const AsciiWord> sentence, const WordIndex& article,
                        uint32_t& cursor) {
  const auto ahead = std::span(article.words()).subspan(cursor);
  if (ahead.size() >= sentence.size() &&
      std::ranges::equal(sentence, ahead.first(sentence.size()), {}, &AsciiWord::hash,
                         &AsciiWord::hash)) {
    WordMatch match(sentence.size());
    std::iota(match.begin(), match.end(), cursor);
    cursor += static_cast<uint32_t>(sentence.size());
    return match;
  }

  Place place = best_place(sentence, article, cursor);
  if (4 * place.found < 3 * sentence.size() ||
      (sentence.size() <= kShortSentence && place.distance > kShortSentenceReach)) {
    return {};
  }
  for (const uint32_t word : place.match) {
    if (word != kNoWord) cursor = word + 1;
  }
  return std::move(place.match);
}

}  // namespace medsum::metamap
