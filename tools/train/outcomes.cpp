// train_outcomes FOLDER: writes the outcome classifiers' features for the documents on standard
// input, each ended by a NUL byte, and prints each sentence's document, section role and text.
#include <algorithm>
#include <iostream>

#include "document/readers.h"
#include "evidence/outcome_features.h"
#include "matrices.h"

namespace medsum::train {
namespace {

Article without_headings(Article article) {
  for (std::string& section : article.sections) section.clear();
  return article;
}

void write_features(const std::string& folder) {
  std::vector<SparseWriter> writers;
  writers.reserve(kOutcomeClassifiers.size());
  for (const auto name : kOutcomeClassifiers) writers.emplace_back(concat(folder, '/', name));

  std::string bytes;
  for (int number = 0; std::getline(std::cin, bytes, '\0'); ++number) {
    const Document document(read_article(bytes));
    // A third lose their headings, as many users' texts have.
    const Document shown(number % 3 == 0 ? without_headings(document.article())
                                         : document.article());
    OutcomeFeatures reader(shown, nullptr);
    for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
      const OutcomeFeatures::PerClassifier& features = reader.next();
      for (size_t k = 0; k < writers.size(); ++k) {
        writers[k].add(std::vector<uint32_t>(features[k].begin(), features[k].end()));
      }
      std::string text(document.text(sentence));
      std::ranges::replace_if(text, is_space, ' ');
      std::cout << number << '\t' << static_cast<int>(document.role(sentence)) << '\t' << text
                << '\n';
    }
  }
}

}  // namespace
}  // namespace medsum::train

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("usage: train_outcomes FOLDER");
  std::ios::sync_with_stdio(false);
  medsum::train::write_features(arguments[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
