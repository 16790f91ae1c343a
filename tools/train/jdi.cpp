// Writes the distinct topical stems of each text. Texts come on standard input, each ended by NUL.
//
//   train_jdi FOLDER
#include <iostream>

#include "document/readers.h"
#include "matrices.h"
#include "senses/stem_counts.h"

namespace medsum::train {
namespace {

void write_stems(const std::string& folder) {
  MatrixWriter<uint32_t> sizes(folder + "/sizes");
  MatrixWriter<uint32_t> stems(folder + "/stems");
  for (std::string bytes; std::getline(std::cin, bytes, '\0');) {
    const Document document(read_article(bytes));
    const auto counts = count_stems(document, {0, static_cast<uint32_t>(document.tokens().size())});
    sizes.add(static_cast<uint32_t>(counts.size()));
    for (const StemCount& count : counts) stems.add(count.stem);
  }
}

}  // namespace
}  // namespace medsum::train

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("usage: train_jdi FOLDER");
  medsum::train::write_stems(arguments[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
