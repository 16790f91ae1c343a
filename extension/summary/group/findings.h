// What a group summary keeps of each document: a few sentences that can stand alone.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "summary/learned/summarizer.h"

namespace medsum {

// Names a document. A whole number stays one in JSON.
struct Label {
  std::string text;
  std::optional<int64_t> number;

  Json json() const { return number ? Json(*number) : Json(text); }
  friend bool operator==(const Label&, const Label&) = default;
  friend bool operator<(const Label& a, const Label& b) {
    return std::tie(a.number, a.text) < std::tie(b.number, b.text);
  }
};

struct WeightedStem {
  Hash stem = 0;
  float weight = 0;
};

struct SourcedFinding {
  Label source;
  uint32_t sentence_no = 0;
  std::string text;  // Readable, with its abbreviations spelled out.
  uint32_t words = 0;
  learned::Part part = learned::Part::Results;
  float score = 0;                  // Comparable between documents; 1 at most.
  float relevance = 0;              // The share of the query that it holds.
  std::vector<WeightedStem> stems;  // Content stems, ascending, weighted by rarity.

  // Best first. The order is total, so nothing depends on the order of the rows.
  friend bool operator<(const SourcedFinding& a, const SourcedFinding& b) {
    return std::tie(b.score, a.source, a.sentence_no, a.text) <
           std::tie(a.score, b.source, b.sentence_no, b.text);
  }
};

// The best findings of any number of documents, in bounded memory.
class FindingPool {
 public:
  static constexpr size_t kCapacity = 8000;

  // Takes as much of the document as `budget` allows, and a few sentences at least.
  void add(const Document& document, const Label& source, Budget budget,
           const std::optional<learned::Query>& query);

  const std::set<SourcedFinding>& findings() const { return findings_; }

 private:
  std::set<SourcedFinding> findings_;
};

}  // namespace medsum
