// With sentences as the unit rows of X, the similarities are X Xᵀ. Multiplying by the two factors
// in turn never forms that matrix, so a step takes time in proportion to the text.
#include "summary/lexrank.h"

#include <Eigen/SparseCore>

#include "base/interrupt.h"
#include "evidence/phrase_finder.h"
#include "evidence/phrase_frequencies.h"

namespace medsum {
namespace {

using Rows = Eigen::SparseMatrix<double, Eigen::RowMajor>;

constexpr double kTolerance = 1e-9;
constexpr int kMostSteps = 1000;

// TF×IDF of content stems. A sentence that has none gets a column of its own.
Rows sentence_vectors(const Document& document) {
  const Lexicon& lexicon = document.lexicon();
  const PhraseFrequencies& frequencies = PhraseFrequencies::built_in();
  constexpr double kLeastWeight = 0.01;
  std::vector<double> weights;
  weights.reserve(lexicon.stems().size());
  for (const Stem& stem : lexicon.stems()) {
    weights.push_back(frequencies.inverse_frequency_of(extend_key(kEmptyPhrase, stem.hash)) +
                      kLeastWeight);
  }
  std::vector<Eigen::Triplet<double>> cells;
  cells.reserve(document.tokens().size());
  auto columns = static_cast<Eigen::Index>(weights.size());
  InterruptTicker tick;
  for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
    tick();
    const size_t before = cells.size();
    for (const Token& token : document.tokens(sentence)) {
      const Word& word = lexicon.word(token);
      if (word.is_content() && word.kind != WordKind::Number) {
        cells.emplace_back(sentence, token.stem, weights[token.stem]);
      }
    }
    if (cells.size() == before) cells.emplace_back(sentence, columns++, 1.0);
  }
  Rows rows(document.sentence_count(), columns);
  rows.setFromTriplets(cells.begin(), cells.end());
  check_interrupt();
  for (Eigen::Index row = 0; row < rows.rows(); ++row) rows.row(row) /= rows.row(row).norm();
  return rows;
}

}  // namespace

std::vector<double> lexrank_scores(const Document& document, double damping) {
  if (document.sentence_count() == 0) return {};
  const Rows rows = sentence_vectors(document);
  const auto spread = [&](const Eigen::VectorXd& mass) -> Eigen::VectorXd {
    return rows * (rows.transpose() * mass);
  };
  const Eigen::VectorXd degrees = spread(Eigen::VectorXd::Ones(rows.rows()));
  const double uniform = 1.0 / document.sentence_count();
  Eigen::VectorXd scores = degrees / degrees.sum();  // Where an undamped walk ends.
  for (int step = 0; step < kMostSteps; ++step) {
    check_interrupt();
    const Eigen::VectorXd before = scores;
    scores = damping * spread(before.cwiseQuotient(degrees)).array() + (1 - damping) * uniform;
    if ((scores - before).lpNorm<1>() < kTolerance) break;
  }
  return {scores.begin(), scores.end()};
}

}  // namespace medsum
