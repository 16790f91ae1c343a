// Which findings of a group say the same, and which say the opposite.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "evidence/statement.h"
#include "summary/group/findings.h"

namespace medsum {

// Indexes of other findings, the most alike first.
struct Stances {
  std::vector<uint32_t> agree;     // From other sources. Each entails the finding.
  std::vector<uint32_t> disagree;  // From other sources.
  std::vector<uint32_t> implied;   // They add nothing to it.
};

class Agreement {
 public:
  // `threshold` is the probability from which one sentence entails another.
  Agreement(std::span<const SourcedFinding* const> findings, const Vocabulary* vocabulary,
            double threshold);

  // Compares a finding with at most `limit` others: those that share most with it.
  Stances relations(uint32_t finding, size_t limit);

  // How much of the finding's wording other sources share, from 0 to 1.
  float centrality(uint32_t finding) const;

  // Of unit length. The subject of the whole group counts for less: all findings share it.
  std::span<const WeightedStem> stems(uint32_t finding) const { return stems_[finding]; }

 private:
  struct Posting {
    uint32_t finding;
    float weight;
  };
  struct StemUses {
    std::vector<Posting> postings;
    uint32_t sources = 0;
  };
  struct Likeness {
    uint32_t finding = 0;
    float cosine = 0;
    float own_covered = 0;  // The share of the one finding's stems that the other has.
    float other_covered = 0;
  };
  void weigh_stems();
  std::vector<Likeness> most_alike(uint32_t finding, size_t limit) const;
  const Statement& statement(uint32_t finding);

  std::span<const SourcedFinding* const> findings_;
  const Vocabulary* vocabulary_;
  double threshold_;
  std::vector<std::vector<WeightedStem>> stems_;
  std::unordered_map<Hash, StemUses> uses_;
  uint32_t sources_ = 0;
  std::vector<Statement> statements_;  // Read when first needed.
};

}  // namespace medsum
