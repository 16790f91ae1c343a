// Factors on sentence scores, by the role or the heading of their section.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "document/document.h"

namespace medsum {

class SectionWeights {
 public:
  // The factors that tools/train/section_weights.py fitted.
  static SectionWeights fitted();

  // `name` is a role (background, methods, results, discussion, conclusions, other) or a heading.
  void set(std::string_view name, double weight);

  // By sentence index. The innermost heading that has a factor wins, then the role, then 1.
  std::vector<double> by_sentence(const Document& document) const;

 private:
  double of_section(std::string_view path, SectionRole role) const;
  std::map<std::string, double, std::less<>> weights_;  // By folded name.
};

}  // namespace medsum
