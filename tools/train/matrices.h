// Hands features to Python, which reads them with matrices.py.
//
//   MatrixWriter<float> features(folder + "/features", width);
//   features.add(row);                  // read_matrix(folder / "features") is rows × width
//   SparseWriter words(folder + "/words");
//   words.add(columns_that_are_set);    // read_sparse(folder / "words", width) is a CSR matrix
//
// A file is one line of 64 bytes, such as "f4 12", giving type and width; then the raw rows.
#pragma once

#include <cstdint>
#include <fstream>
#include <span>
#include <string>

#include "base/strings.h"
#include "models/weights.h"

namespace medsum::train {

template <class Number>
class MatrixWriter {
 public:
  explicit MatrixWriter(const std::string& path, size_t width = 1) {
    file_.exceptions(std::ios::failbit | std::ios::badbit);
    file_.open(path, std::ios::binary);
    std::string header = concat(kTypeCode<Number>.data(), ' ', width);
    header.resize(63, ' ');
    file_ << header << '\n';
  }

  // Any number of values: rows are only counted when they are read.
  void add(std::span<const Number> values) {
    file_.write(reinterpret_cast<const char*>(values.data()),
                static_cast<std::streamsize>(values.size_bytes()));
  }
  void add(Number value) { add(std::span<const Number>(&value, 1)); }

 private:
  std::ofstream file_;
};

class SparseWriter {
 public:
  explicit SparseWriter(const std::string& path)
      : sizes_(path + ".sizes"), columns_(path + ".columns"), values_(path + ".values") {}

  // Give `values` for every row or for none, in which case they are 1. Repeated columns add up.
  void add(std::span<const uint32_t> columns, std::span<const float> values = {}) {
    sizes_.add(static_cast<uint32_t>(columns.size()));
    columns_.add(columns);
    values_.add(values);
  }

 private:
  MatrixWriter<uint32_t> sizes_;
  MatrixWriter<uint32_t> columns_;
  MatrixWriter<float> values_;
};

}  // namespace medsum::train
