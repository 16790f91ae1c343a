// train_entailment FOLDER: writes both models' features for the pairs on standard input. A pair is
// a premise and a hypothesis, each ended by a NUL byte.
#include <iostream>

#include "evidence/pair_features.h"
#include "evidence/simset.h"
#include "evidence/statement.h"
#include "matrices.h"

namespace medsum::train {
namespace {

void write_features(const std::string& folder) {
  MatrixWriter<double> simset(folder + "/simset", 3);
  MatrixWriter<float> dense(folder + "/features", kPairFeatureCount);
  MatrixWriter<uint8_t> registers(folder + "/registers", 2);  // As other text, and as a caption.
  SparseWriter captions(folder + "/captions");
  SparseWriter words(folder + "/words");
  Alignment alignment;
  std::vector<Hash> hashes;
  std::string first;
  std::string second;
  while (std::getline(std::cin, first, '\0') && std::getline(std::cin, second, '\0')) {
    simset.add(simset_features(SimsetSentence(first), SimsetSentence(second)));
    const Statement premise = read_statement(first);
    const Statement hypothesis = read_statement(second);
    alignment.align(*premise, *hypothesis);
    const Conflicts conflicts = find_conflicts(alignment);
    dense.add(pair_features(alignment, conflicts));
    for (const bool is_caption : {false, true})
      registers.add(static_cast<uint8_t>(register_of(alignment, conflicts, is_caption)));
    caption_features(*premise, hashes);
    captions.add(std::vector<uint32_t>(hashes.begin(), hashes.end()));
    word_features(alignment, hashes);
    words.add(std::vector<uint32_t>(hashes.begin(), hashes.end()));
  }
}

}  // namespace
}  // namespace medsum::train

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("usage: train_entailment FOLDER");
  std::ios::sync_with_stdio(false);
  medsum::train::write_features(arguments[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
