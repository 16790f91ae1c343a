#include "summary/rouge.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/share.h"
#include "base/strings.h"
#include "summary/rouge_words.h"
#include "text/sentences.h"

namespace medsum {
namespace {

constexpr uint32_t kRemoved = std::numeric_limits<uint32_t>::max();
constexpr double kRunExponent = 1.2;

RougeScore score_of(double recall, double precision) {
  const double sum = recall + precision;
  return {recall, precision, share<double>(2 * recall * precision, sum)};
}

// `for_each_unit(words, visit)` visits the hash of every n-gram or skip bigram.
template <class ForEachUnit>
RougeScore overlap(const RougeText& candidate, const RougeText& reference,
                   ForEachUnit for_each_unit) {
  tsl::robin_map<Hash, uint32_t> unmatched(2 * reference.words.size());
  uint64_t wanted = 0;
  uint64_t offered = 0;
  uint64_t hits = 0;
  for_each_unit(reference.words, [&](Hash unit) {
    ++unmatched[unit];
    if (++wanted % 16384 == 0) check_interrupt();
  });
  for_each_unit(candidate.words, [&](Hash unit) {
    if (const auto entry = unmatched.find(unit); entry != unmatched.end() && entry->second > 0) {
      --entry.value();
      ++hits;
    }
    if (++offered % 16384 == 0) check_interrupt();
  });
  return score_of(share<double>(hits, wanted), share<double>(hits, offered));
}

// Finds which words of a reference sentence lie on its heaviest common subsequence with any
// candidate sentence. A run of k matches weighs k^exponent, so 1 gives the longest subsequence.
class SubsequenceMarker {
 public:
  SubsequenceMarker(const RougeText& candidate, const RougeText& reference, double exponent)
      : candidate_(candidate), reference_(reference) {
    if (uint64_t{candidate.words.size()} * reference.words.size() > kMaxRougeWordPairs) {
      throw InputError(concat("ROUGE-L cannot compare ", candidate.words.size(), " words with ",
                              reference.words.size(), ": their product is limited to ",
                              kMaxRougeWordPairs));
    }
    uint32_t ids = 0;
    for (const uint32_t word : candidate.words) ids = std::max(ids, word + 1);
    for (const uint32_t word : reference.words) ids = std::max(ids, word + 1);
    seen_at_.resize(ids);
    unmatched_.resize(ids);
    for (const uint32_t word : candidate.words) ++unmatched_[word];
    uint32_t longest = 0;
    for (const Span sentence : reference.sentences) longest = std::max(longest, sentence.size());
    for (uint32_t run = 0; run <= longest; ++run) run_weights_.push_back(std::pow(run, exponent));
  }

  // The summed weight of all runs of hits. A candidate word can be hit once only.
  double weight_of_hits(bool joins_runs) {
    double weight = 0;
    for (const Span sentence : reference_.sentences) {
      const auto words = std::span(reference_.words).subspan(sentence.begin, sentence.size());
      marked_.assign(words.size() + 1, false);
      for (const Span other : candidate_.sentences) {
        mark(words, std::span(candidate_.words).subspan(other.begin, other.size()));
      }
      for (size_t index = 0, run = 0; index < words.size(); ++index) {
        if (!marked_[index] || unmatched_[words[index]] == 0) continue;
        --unmatched_[words[index]];
        ++run;
        if (!joins_runs || !marked_[index + 1]) weight += run_weights_[std::exchange(run, 0)];
      }
    }
    return weight;
  }

 private:
  struct Place {
    uint32_t word;
    uint32_t index;
  };
  struct Cell {
    double weight = 0;
    uint32_t run = 0;
  };

  // `words`, keeping one of each stretch that `other` lacks: the rest cannot change the path.
  bool shared_places(std::span<const uint32_t> words, std::span<const uint32_t> other,
                     std::vector<Place>& places) {
    ++now_;
    for (const uint32_t word : other) seen_at_[word] = now_;
    places.clear();
    bool follows_shared = false;
    for (uint32_t index = 0; index < words.size(); ++index) {
      const bool is_shared = seen_at_[words[index]] == now_;
      if (is_shared || follows_shared) places.push_back({words[index], index});
      follows_shared = is_shared;
    }
    return !places.empty();
  }

  void mark(std::span<const uint32_t> reference, std::span<const uint32_t> candidate) {
    if (now_ % 256 == 0) check_interrupt();
    if (!shared_places(reference, candidate, rows_)) return;
    shared_places(candidate, reference, columns_);
    fill_table();
    for (size_t row = rows_.size(), column = columns_.size(); row > 0 && column > 0;) {
      if (rows_[row - 1].word == columns_[column - 1].word) {
        marked_[rows_[--row].index] = true;
        --column;
      } else {
        --(goes_up_[(row - 1) * columns_.size() + column - 1] ? row : column);
      }
    }
  }

  void fill_table() {
    cells_.assign(columns_.size(), {});
    goes_up_.assign(rows_.size() * columns_.size(), false);
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (row % 64 == 63) check_interrupt();
      Cell diagonal;
      Cell left;
      for (size_t column = 0; column < columns_.size(); ++column) {
        const Cell above = cells_[column];
        if (rows_[row].word == columns_[column].word) {
          left = {diagonal.weight + run_weights_[diagonal.run + 1] - run_weights_[diagonal.run],
                  diagonal.run + 1};
        } else {
          goes_up_[row * columns_.size() + column] = above.weight >= left.weight;
          left = {std::max(above.weight, left.weight), 0};
        }
        cells_[column] = left;
        diagonal = above;
      }
    }
  }

  const RougeText& candidate_;
  const RougeText& reference_;
  std::vector<double> run_weights_;
  std::vector<uint32_t> unmatched_;  // By word.
  std::vector<uint64_t> seen_at_;    // By word: the last value of now_ at which it was shared.
  uint64_t now_ = 0;
  std::vector<Place> rows_, columns_;
  std::vector<Cell> cells_;
  std::vector<bool> goes_up_, marked_;
};

}  // namespace

uint32_t Rouge::compared_as(std::string_view word) {
  // As Mixed, the lexicons do no stemming of their own.
  const WordId spelling = spellings_.add(word, WordKind::Mixed);
  if (spelling < form_of_spelling_.size()) return form_of_spelling_[spelling];
  const bool is_removed = options_.remove_stop_words && is_rouge_stop_word(word);
  return form_of_spelling_.emplace_back(is_removed ? kRemoved
                                        : options_.stem
                                            ? forms_.add(rouge_stem(word), WordKind::Mixed)
                                            : spelling);
}

void Rouge::add_sentence(RougeText& text, std::string_view sentence) {
  const auto begin = static_cast<uint32_t>(text.words.size());
  const std::string lowered = to_lower(sentence);
  for (auto end = lowered.begin(); end != lowered.end();) {
    const auto first = std::find_if(end, lowered.end(), is_alphanumeric);
    end = std::find_if_not(first, lowered.end(), is_alphanumeric);
    const uint32_t word = first != end ? compared_as({first, end}) : kRemoved;
    if (word != kRemoved) text.words.push_back(word);
    if (text.words.size() % 4096 == 4095) check_interrupt();
  }
  const auto end = static_cast<uint32_t>(text.words.size());
  if (end > begin) text.sentences.push_back({begin, end});
}

RougeText Rouge::read(std::string_view text) {
  RougeText read;
  std::vector<Span> sentences;
  for (const std::string_view line : split(text, '\n')) {
    const Span whole{0, static_cast<uint32_t>(line.size())};
    sentences.assign(options_.sentence_per_line ? 1 : 0, whole);
    if (!options_.sentence_per_line) split_sentences(line, whole, sentences);
    for (const Span sentence : sentences) add_sentence(read, sentence.in(line));
  }
  return read;
}

RougeScore rouge_n(const RougeText& candidate, const RougeText& reference, int n) {
  return overlap(candidate, reference, [n](const std::vector<uint32_t>& words, auto visit) {
    for (size_t last = n - 1; last < words.size(); ++last) {
      visit(hash_pair(words[last + 1 - n], words[last]));
    }
  });
}

RougeScore rouge_su4(const RougeText& candidate, const RougeText& reference) {
  return overlap(candidate, reference, [](const std::vector<uint32_t>& words, auto visit) {
    constexpr size_t kMostSkipped = 4;
    // ROUGE-1.5.5 does not count the last word as a unigram.
    for (size_t first = 0; first + 1 < words.size(); ++first) {
      visit(hash_pair(words[first], kRemoved));
      for (size_t second = first + 1; second < std::min(words.size(), first + kMostSkipped + 2);
           ++second) {
        visit(hash_pair(words[first], words[second]));
      }
    }
  });
}

RougeScore rouge_l(const RougeText& candidate, const RougeText& reference) {
  const double hits = SubsequenceMarker(candidate, reference, 1).weight_of_hits(false);
  return score_of(share<double>(hits, reference.words.size()),
                  share<double>(hits, candidate.words.size()));
}

RougeScore rouge_w(const RougeText& candidate, const RougeText& reference) {
  const double weight = SubsequenceMarker(candidate, reference, kRunExponent).weight_of_hits(true);
  const double hits = std::pow(weight, 1 / kRunExponent);
  // ROUGE-1.5.5 weights the reference's length twice, so identical texts score below 1.
  double wanted = 0;
  for (const Span sentence : reference.sentences) wanted += std::pow(sentence.size(), kRunExponent);
  return score_of(share<double>(hits, wanted), share<double>(hits, candidate.words.size()));
}

}  // namespace medsum
