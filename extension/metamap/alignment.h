// Moves the mappings of MetaMap's records onto an article's text.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "document/article.h"
#include "metamap/record.h"

namespace medsum::metamap {

struct PlacedMapping {
  Mapping mapping;
  uint32_t sentence = 0;  // Index into the article's sentences.
};

struct Alignment {
  std::vector<PlacedMapping> mappings;  // By position, then in MetaMap's order; no repeats.
  std::vector<bool> covered;            // For each sentence, whether the output speaks of it.
  size_t unplaced = 0;                  // Mappings whose words were not found in a sentence.
};

// The records may be any parts of the article, and may hold text that it lacks.
Alignment align(std::span<const Record> records, const Article& article);

// The article that these records were made from. Its sentences are MetaMap's.
Article article_from(std::span<const Record> records);

}  // namespace medsum::metamap
