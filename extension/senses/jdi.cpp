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
      : rows(file.array<uint32_t>("stems")),
        subjects(file.array<uint8_t>("subjects")),
        scores(file.array<uint8_t>("scores")),
        width(subjects.size() / file.array<uint32_t>("stems").size()) {}

  KeyIndex rows;
  std::span<const uint8_t> subjects;
  std::span<const uint8_t> scores;
  size_t width;
};

const WordTable& word_table() {
  static const WordTable table{Weights(embedded::jdi_weights())};
  return table;
}

// Each type's pseudo-document is its one-word strings in the loaded vocabulary.
struct TypeVectors {
  explicit TypeVectors(const Vocabulary& vocabulary) : of(vocabulary.semantic_types().size()) {
    for (size_t type = 0; type < of.size(); ++type) {
      check_interrupt();
      for (const uint32_t stem : vocabulary.type_words(type)) of[type].add(stem);
      of[type].normalize();
    }
  }

  std::vector<SubjectVector> of;
};

}  // namespace

void SubjectVector::add(uint32_t stem, float weight) {
  const WordTable& table = word_table();
  const std::optional<uint32_t> row = table.rows.find(stem);
  if (!row) return;
  for (size_t entry = *row * table.width; entry < (*row + 1) * table.width; ++entry) {
    subjects_[table.subjects[entry]] += weight * table.scores[entry];
  }
}

float SubjectVector::dot(const SubjectVector& other) const {
  return std::inner_product(subjects_.begin(), subjects_.end(), other.subjects_.begin(), 0.0F);
}

void SubjectVector::normalize() {
  const float length = std::sqrt(dot(*this));
  if (length == 0) return;
  for (float& score : subjects_) score /= length;
}

SubjectVector subjects_of(std::span<const StemCount> counts) {
  SubjectVector subjects;
  for (const auto& [stem, count] : counts) subjects.add(stem, count);
  subjects.normalize();
  return subjects;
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
    const SubjectVector subjects = subjects_of(count_stems(document, context.tokens));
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
