#include "senses/jdi.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/interrupt.h"
#include "embedded/jdi_weights.h"
#include "models/weights.h"
#include "senses/key_index.h"

namespace medsum {
namespace {

// Each stem's strongest subjects, written by tools/train/jdi.py.
struct WordTable {
  explicit WordTable(const Weights& file)
      : rows(file.array<uint32_t>("stems")), entries(file.array<uint8_t>("entries")) {}

  KeyIndex rows;
  std::span<const uint8_t> entries;  // Pairs of a subject and its score.
};

const WordTable& word_table() {
  static const WordTable table{Weights(embedded::jdi_weights())};
  return table;
}

// Each type's pseudo-document is its one-word strings in the loaded vocabulary.
struct TypeVectors {
  explicit TypeVectors(const Vocabulary& vocabulary) {
    std::vector<StemCount> words;
    for (size_t type = 0; type < vocabulary.semantic_types().size(); ++type) {
      check_interrupt();
      words.clear();
      for (const uint32_t stem : vocabulary.type_words(type)) words.push_back({stem, 1});
      of.emplace_back(words);
    }
  }

  std::vector<SubjectVector> of;
};

}  // namespace

SubjectVector::SubjectVector(std::span<const StemCount> counts) {
  const WordTable& table = word_table();
  std::array<float, kSubjects> sums{};
  table.rows.for_each_row(counts, table.entries, [&](std::span<const uint8_t> row, float count) {
    for (size_t entry = 0; entry < row.size(); entry += 2)
      sums[row[entry]] += count * row[entry + 1];
  });
  subjects_ = sums;
  const float length = std::sqrt(dot(*this));
  if (length == 0) return;
  for (float& score : subjects_) score /= length;
}

float SubjectVector::dot(const SubjectVector& other) const {
  return std::inner_product(subjects_.begin(), subjects_.end(), other.subjects_.begin(), 0.0F);
}

double jdi_score(const SubjectVector& context, ConceptId id, const Vocabulary& vocabulary) {
  const TypeVectors& vectors = vocabulary.derived<TypeVectors>();
  float best = 0;
  for (const TypeId type : vocabulary.types(id))
    best = std::max(best, context.dot(vectors.of[type]));
  return best;
}

void score_by_jdi(const Document& document, const Vocabulary& vocabulary, const Terms& terms,
                  std::span<const Context> contexts, const ScoreReceiver& receive) {
  std::vector<double> scores;
  for (const Context& context : contexts) {
    check_interrupt();
    const SubjectVector subjects(count_stems(document, context.tokens));
    for (const Context::Target& target : context.targets) {
      scores.clear();
      for (const ConceptId id : terms.concepts(target.term)) {
        scores.push_back(jdi_score(subjects, id, vocabulary));
      }
      receive(context, target, scores);
    }
  }
}

}  // namespace medsum
