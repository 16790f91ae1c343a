#include "metamap/term_search.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>

#include "base/interrupt.h"

namespace medsum::metamap {
namespace {

// Between two terms the drift may change by this many characters, and more if they are far apart.
constexpr int64_t kTolerance = 8;
constexpr int64_t kCharactersPerExtraTolerance = 16;
constexpr int64_t kMaxTolerance = 64;

constexpr size_t kNeighbours = 3;       // On each side, that vouch for a new drift.
constexpr size_t kMaxOccurrences = 64;  // The places tried for a new drift.
constexpr size_t kMaxTermWords = 64;    // With those in its gaps.

// A term and the article's word at which it starts.
struct Found {
  size_t term = 0;
  uint32_t word = 0;
};

class TermSearch {
 public:
  TermSearch(std::span<const Term> terms, const WordIndex& article)
      : terms_(terms), article_(article), matches_(terms.size()) {}

  std::vector<WordMatch> run() && {
    std::optional<Found> previous;
    int64_t last_drift = 0;
    for (size_t term = 0; term < terms_.size(); ++term) {
      check_interrupt();
      std::optional<Found> found = previous ? beside(term, *previous) : std::nullopt;
      if (!found) found = by_neighbours(term, last_drift);
      previous = found;
      if (found) last_drift = drift(*found);
      // A new drift also places the terms just before it.
      while (found && matches_[found->term].empty()) {
        matches_[found->term] = match_at(*found);
        found = found->term > 0 ? beside(found->term - 1, *found) : std::nullopt;
      }
    }
    return std::move(matches_);
  }

 private:
  int64_t start(uint32_t word) const { return article_.words()[word].characters.begin; }
  int64_t offset(size_t term) const {
    return int64_t{terms_[term].place.begin} + terms_[term].words.front().characters.begin;
  }
  int64_t drift(Found found) const { return start(found.word) - offset(found.term); }

  WordMatch match_at(Found found) const {
    const Term& term = terms_[found.term];
    const std::vector<AsciiWord>& words = article_.words();
    const int64_t limit = start(found.word) + term.place.size() + kTolerance;
    const size_t end = std::min(words.size(), found.word + kMaxTermWords);
    WordMatch match;
    for (uint32_t word = found.word; word < end && match.size() < term.words.size(); ++word) {
      if (term.has_gaps && start(word) > limit) break;
      if (words[word].hash == term.words[match.size()].hash) {
        match.push_back(word);
      } else if (!term.has_gaps) {
        break;
      }
    }
    return match.size() == term.words.size() ? match : WordMatch();
  }

  // The occurrences of the term's first word, and which is the first from `position` on.
  std::pair<std::span<const uint32_t>, size_t> occurrences(size_t term, int64_t position) const {
    const auto all = article_.occurrences(terms_[term].words.front().hash);
    const auto next =
        std::ranges::lower_bound(all, position, {}, [&](uint32_t word) { return start(word); });
    return {all, next - all.begin()};
  }

  // The term at about the drift of `known`, unless two places are about as likely.
  std::optional<Found> beside(size_t term, Found known) const {
    if (terms_[term].words.empty()) return std::nullopt;
    const int64_t expected = offset(term) + drift(known);
    const int64_t apart = std::abs(offset(term) - offset(known.term));
    const int64_t tolerance =
        std::min(kTolerance + apart / kCharactersPerExtraTolerance, kMaxTolerance);
    std::vector<Place> places;
    const auto [all, first] = occurrences(term, expected - tolerance);
    for (size_t i = first; i < all.size() && start(all[i]) <= expected + tolerance; ++i) {
      if (!match_at({term, all[i]}).empty()) {
        places.push_back({0, std::abs(start(all[i]) - expected), all[i]});
      }
    }
    return clear_winner(term, places);
  }

  std::optional<Found> by_neighbours(size_t term, int64_t last_drift) const {
    if (terms_[term].words.empty()) return std::nullopt;
    const int64_t expected = offset(term) + last_drift;
    const std::vector<size_t> others = neighbours(term);
    std::vector<Place> places;
    const auto [all, next] = occurrences(term, expected);
    const size_t first = next - std::min(next, kMaxOccurrences / 2);
    for (size_t i = first; i < std::min(all.size(), first + kMaxOccurrences); ++i) {
      const Found found{term, all[i]};
      if (match_at(found).empty()) continue;
      const size_t missing =
          std::ranges::count_if(others, [&](size_t other) { return !beside(other, found); });
      if (3 * missing <= others.size()) {
        places.push_back({missing, std::abs(start(all[i]) - expected), all[i]});
      }
    }
    return clear_winner(term, places);
  }

  // The nearest terms that have words and do not overlap this one, which would prove nothing.
  std::vector<size_t> neighbours(size_t term) const {
    std::vector<size_t> others;
    const Span place = terms_[term].place;
    for (const int64_t step : {-1, 1}) {
      const size_t wanted = others.size() + kNeighbours;
      for (size_t tried = 0, other = term + step;
           other < terms_.size() && others.size() < wanted && tried < 4 * kNeighbours;
           other += step, ++tried) {
        const Term& candidate = terms_[other];
        const bool is_apart =
            candidate.place.end <= place.begin || candidate.place.begin >= place.end;
        if (is_apart && !candidate.words.empty()) others.push_back(other);
      }
    }
    return others;
  }

  struct Place {
    size_t missing;    // Neighbours that are not where this place would put them.
    int64_t distance;  // From where the term was expected.
    uint32_t word;
  };

  static std::optional<Found> clear_winner(size_t term, std::vector<Place>& places) {
    std::ranges::sort(places, {},
                      [](const Place& place) { return std::tuple(place.missing, place.distance); });
    if (places.empty() || (places.size() > 1 && places[0].missing == places[1].missing &&
                           2 * places[0].distance >= places[1].distance)) {
      return std::nullopt;
    }
    return Found{term, places[0].word};
  }

  std::span<const Term> terms_;
  const WordIndex& article_;
  std::vector<WordMatch> matches_;
};

}  // namespace

std::vector<WordMatch> find_terms(std::span<const Term> terms, const WordIndex& article) {
  return TermSearch(terms, article).run();
}

}  // namespace medsum::metamap
