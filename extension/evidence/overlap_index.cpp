#include "evidence/overlap_index.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace medsum {
namespace {

constexpr size_t kLongList = 1024;  // Reading a shorter list of holders costs less than it saves.
constexpr double kRoundingSlack = 1e-5;

}  // namespace

void OverlapIndex::add(std::span<const Hash> offered_keys) {
  const auto sentence = static_cast<uint32_t>(shares_.size());
  shares_.push_back(0);
  for (const Hash key : offered_keys) {
    std::vector<uint32_t>& holders = holders_[key];
    if (holders.empty() || holders.back() != sentence) holders.push_back(sentence);
  }
}

std::span<const uint32_t> OverlapIndex::holders(Hash key) const {
  const auto found = holders_.find(key);
  return found == holders_.end() ? std::span<const uint32_t>() : found->second;
}

size_t OverlapIndex::holder_count(const Need& need) const {
  size_t count = 0;
  for (const Hash key : need.keys) count += holders(key).size();
  return count;
}

void OverlapIndex::credit(const Need& need, double share) {
  for (const Hash key : need.keys) {
    for (const uint32_t sentence : holders(key)) {
      if (shares_[sentence] == 0) found_.push_back(sentence);
      shares_[sentence] += share;
    }
  }
}

// The rarest needs go first, so that most sentences are out after a look-up or two.
void OverlapIndex::keep_those_meeting(std::span<const CountedNeed> by_count, double least_share) {
  double spare = -least_share;  // What a sentence may lack.
  for (const auto& [count, need] : by_count) spare += need->share;
  std::vector<CountedNeed> ordered(by_count.rbegin(), by_count.rend());
  std::stable_partition(ordered.begin(), ordered.end(),
                        [](const CountedNeed& entry) { return entry.second->indispensable; });
  std::vector<std::span<const uint32_t>> lists;
  for (const CountedNeed& entry : ordered) {
    const Need& need = *entry.second;
    lists.clear();
    for (const Hash key : need.keys) {
      if (const auto list = holders(key); !list.empty()) lists.push_back(list);
    }
    std::erase_if(found_, [&](uint32_t sentence) {
      tick_();
      const auto holds = [&](auto list) { return std::ranges::binary_search(list, sentence); };
      if (std::ranges::any_of(lists, holds)) return false;
      shares_[sentence] += need.share;
      const bool is_out = need.indispensable || shares_[sentence] > spare;
      if (is_out) shares_[sentence] = 0;
      return is_out;
    });
  }
  for (const uint32_t sentence : found_) shares_[sentence] = 0;
}

std::span<const uint32_t> OverlapIndex::candidates(std::span<const Need> needs,
                                                   double least_share) {
  found_.clear();
  double wanted = least_share - kRoundingSlack;
  if (wanted <= 0) {
    found_.resize(shares_.size());
    std::iota(found_.begin(), found_.end(), 0);
    return found_;
  }
  std::vector<CountedNeed> by_count;
  by_count.reserve(needs.size());
  for (const Need& need : needs) by_count.emplace_back(holder_count(need), &need);
  std::ranges::sort(by_count, std::greater());

  const auto rarest = std::find_if(by_count.rbegin(), by_count.rend(),
                                   [](const auto& entry) { return entry.second->indispensable; });
  if (rarest != by_count.rend()) {
    credit(*rarest->second, 1);
    std::ranges::sort(found_);
    for (const uint32_t sentence : found_) shares_[sentence] = 0;
    keep_those_meeting(by_count, wanted);
    return found_;
  }
  // The commonest needs are taken as met, for as long as they cannot suffice alone.
  for (const auto& [count, need] : by_count) {
    if (count > kLongList && need->share < wanted / 2) {
      wanted -= need->share;
    } else if (need->share > 0) {
      credit(*need, need->share);
    }
  }
  std::erase_if(found_,
                [&](uint32_t sentence) { return std::exchange(shares_[sentence], 0) < wanted; });
  std::ranges::sort(found_);
  return found_;
}

}  // namespace medsum
