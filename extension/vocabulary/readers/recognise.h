// Tells vocabulary files from other files, by their names and first bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/files.h"
#include "vocabulary/readers/rows.h"

namespace medsum {

enum class VocabularyFormat : uint8_t {
  Umls,
  MedGen,
  MeshXml,
  Obo,
  Unused,  // It comes with a release, but holds nothing that medsum reads.
};

struct VocabularyFile {
  VocabularyFormat format;
  Table table = Table::Mrconso;  // For the UMLS and MedGen.
};

std::optional<VocabularyFile> recognise_vocabulary(const File& file);

// The last "2026AA" in a path, or nothing.
std::string umls_release_in(std::string_view path);

}  // namespace medsum
