#include "summary/learned/search.h"

#include <algorithm>
#include <optional>
#include <queue>

#include "base/interrupt.h"
#include "summary/learned/draft.h"

namespace medsum::learned {
namespace {

// When sentences are counted, long ones would always win; so each word costs some of its price.
constexpr double kLengthPenalty = 0.7;
// Beyond this many sentences, exchanges gain next to nothing over the greedy choice.
constexpr size_t kLongestExchanged = 20;
constexpr size_t kMostExchangeRounds = 3;
constexpr double kLeastImprovement = 1e-4;

class Search {
 public:
  Search(Draft& draft, uint32_t candidates, Budget budget)
      : draft_(draft), candidates_(candidates), budget_(budget) {}

  // What a word earns in the last third of a summary that is chosen for its phrases alone.
  double marginal_word_price() {
    draft_.restart({});
    fill(true);
    if (draft_.chosen().empty()) draft_.add(best_alone());
    const double value = draft_.value();
    double words = 0;
    for (size_t left = (draft_.chosen().size() + 2) / 3; left > 0; --left) {
      words += draft_.words_of(draft_.chosen().back());
      draft_.remove(draft_.chosen().back());
    }
    return std::max(kLeastImprovement, (value - draft_.value()) / std::max(1.0, words));
  }

  void start() {
    fill(counts_words());
    if (draft_.chosen().empty()) draft_.add(best_alone());
  }

  // Tries each outsider in turn: forces it in, makes room, and fills what is left.
  void exchange() {
    if (draft_.chosen().size() > kLongestExchanged || !fits()) return;
    bool improved = true;
    for (size_t round = 0; improved && round < kMostExchangeRounds; ++round) {
      check_interrupt();
      improved = false;
      for (const uint32_t outsider : best_outsiders()) {
        if (!draft_.has(outsider)) improved |= try_with(outsider);
      }
    }
  }

 private:
  bool counts_words() const { return budget_.words != Budget::kUnlimited; }
  bool fits() const {
    return draft_.words() <= budget_.words && draft_.chosen().size() <= budget_.sentences;
  }
  double merit(double gain, uint32_t candidate, bool per_word) const {
    return per_word ? gain / std::max(1U, draft_.words_of(candidate)) : gain;
  }

  // The best sentence that fits or, if none does, the best for its length.
  uint32_t best_alone() const {
    const auto key = [&](uint32_t candidate) {
      return std::pair(draft_.words_of(candidate) <= budget_.words,
                       merit(draft_.gain(candidate), candidate, true));
    };
    uint32_t best = 0;
    for (uint32_t candidate = 1; candidate < candidates_; ++candidate) {
      if (key(candidate) > key(best)) best = candidate;
    }
    return best;
  }

  // Greedy. Gains mostly fall as the draft grows, so only the leader's is brought up to date.
  void fill(bool per_word) {
    const auto offer = [&](uint32_t candidate) {
      return Offer{merit(draft_.gain(candidate), candidate, per_word), candidate};
    };
    const auto is_open = [&](uint32_t candidate) {
      return !draft_.has(candidate) && draft_.words_with(candidate) <= budget_.words;
    };
    if (draft_.chosen().size() >= budget_.sentences) return;
    std::priority_queue<Offer> offers;
    for (uint32_t candidate = 0; candidate < candidates_; ++candidate) {
      if (is_open(candidate)) offers.push(offer(candidate));
    }
    for (size_t step = 1; !offers.empty() && draft_.chosen().size() < budget_.sentences; ++step) {
      if (step % 256 == 0) check_interrupt();
      const uint32_t leader = offers.top().candidate;
      offers.pop();
      if (!is_open(leader)) continue;
      const Offer current = offer(leader);
      if (!offers.empty() &&
          current.merit < offers.top().merit - kStaleness * std::abs(current.merit)) {
        offers.push(current);
      } else if (current.merit > 0 || !counts_words()) {
        draft_.add(leader);
      }
    }
  }

  std::vector<uint32_t> best_outsiders() const {
    constexpr size_t kOutsiders = 24;
    std::priority_queue<Offer> offers;
    for (uint32_t candidate = 0; candidate < candidates_; ++candidate) {
      if (draft_.has(candidate) || draft_.words_of(candidate) > budget_.words) continue;
      offers.push({merit(draft_.gain(candidate), candidate, counts_words()), candidate});
    }
    std::vector<uint32_t> best;
    for (; !offers.empty() && best.size() < kOutsiders; offers.pop()) {
      best.push_back(offers.top().candidate);
    }
    return best;
  }

  // The chosen sentence that loses least for the room it makes.
  std::optional<uint32_t> weakest(uint32_t kept) {
    const int64_t excess = draft_.words() - budget_.words;
    std::optional<Offer> least;
    for (const uint32_t candidate : std::vector(draft_.chosen())) {
      if (candidate == kept) continue;
      const double before = draft_.value();
      draft_.remove(candidate);
      const double loss = before - draft_.value();
      draft_.add(candidate);
      // Room beyond what is needed counts only if another sentence could use it.
      constexpr int64_t kUsableRoom = 14;
      const int64_t words = std::max(1U, draft_.words_of(candidate));
      const int64_t room = words < excess + kUsableRoom ? std::min(words, excess) : words;
      const Offer offer{excess > 0 ? loss / static_cast<double>(room) : loss, candidate};
      if (!least || offer < *least) least = offer;
    }
    return least ? std::optional(least->candidate) : std::nullopt;
  }

  bool try_with(uint32_t outsider) {
    const std::vector<uint32_t> before = draft_.chosen();
    const double value = draft_.value();
    draft_.add(outsider);
    for (std::optional<uint32_t> out; !fits() && (out = weakest(outsider));) draft_.remove(*out);
    if (fits()) {
      fill(false);
      if (draft_.value() > value + kLeastImprovement) return true;
    }
    for (const uint32_t candidate : std::vector(draft_.chosen())) {
      if (std::ranges::find(before, candidate) == before.end()) draft_.remove(candidate);
    }
    for (const uint32_t candidate : before) {
      if (!draft_.has(candidate)) draft_.add(candidate);
    }
    return false;
  }

  // A leader this close to the next stale offer is taken, which bounds the re-evaluations.
  static constexpr double kStaleness = 0.01;

  struct Offer {
    double merit;
    uint32_t candidate;
    // Among equals, the earlier sentence is the greater.
    bool operator<(const Offer& other) const {
      return merit < other.merit || (merit == other.merit && candidate > other.candidate);
    }
  };

  Draft& draft_;
  uint32_t candidates_;
  Budget budget_;
};

}  // namespace

std::vector<uint32_t> search(const Phrases& phrases, std::span<const Forecast> forecasts,
                             std::span<const Candidate> candidates, Budget budget,
                             const SearchSettings& settings) {
  Draft draft(phrases, forecasts, candidates, settings.word_weight);
  Search search(draft, static_cast<uint32_t>(candidates.size()), budget);
  const double price = search.marginal_word_price();
  draft.restart({.word = price,

                 .length_penalty = budget.words == Budget::kUnlimited ? kLengthPenalty : 0});
  search.start();
  if (settings.exchange) search.exchange();
  std::vector<uint32_t> chosen = draft.chosen();
  std::ranges::sort(chosen);
  return chosen;
}

}  // namespace medsum::learned
