#include "graph/section_weights.h"

#include <algorithm>

#include "base/strings.h"
#include "embedded/sections_weights.h"
#include "models/weights.h"
#include "text/unicode.h"

namespace medsum {
namespace {

// In the order of SectionRole.
constexpr std::array<std::string_view, 6> kRoleNames = {"other",   "background", "methods",
                                                        "results", "discussion", "conclusions"};

// "2.1. Study Design:" is "study design".
std::string heading_key(std::string_view heading) {
  const std::string folded = fold(heading);
  std::string_view key = trim(folded);
  const size_t number_end = key.find_first_not_of("0123456789.");
  if (number_end != std::string_view::npos && key[number_end] == ' ') key.remove_prefix(number_end);
  while (key.ends_with(':') || key.ends_with('.')) key.remove_suffix(1);
  return std::string(trim(key));
}

}  // namespace

SectionWeights SectionWeights::fitted() {
  const Weights file(embedded::sections_weights());
  const std::vector<std::string_view> names = file.strings("names");
  const std::span<const double> factors = file.array<double>("factors");
  SectionWeights weights;
  for (size_t index = 0; index < names.size(); ++index) weights.set(names[index], factors[index]);
  return weights;
}

void SectionWeights::set(std::string_view name, double weight) {
  weights_[heading_key(name)] = weight;
}

double SectionWeights::of_section(std::string_view path, SectionRole role) const {
  if (const auto whole = weights_.find(heading_key(path));
      whole != weights_.end() && contains(path, kSectionSeparator)) {
    return whole->second;
  }
  while (!path.empty()) {
    const size_t cut = path.rfind(kSectionSeparator);
    const bool is_outermost = cut == std::string_view::npos;
    const std::string key =
        heading_key(path.substr(is_outermost ? 0 : cut + kSectionSeparator.size()));
    const bool names_role = std::ranges::find(kRoleNames, key) != kRoleNames.end();
    const auto found = weights_.find(key);
    if (found != weights_.end() && !names_role) return found->second;
    path = path.substr(0, is_outermost ? 0 : cut);
  }
  const auto found = weights_.find(kRoleNames.at(static_cast<size_t>(role)));
  return found == weights_.end() ? 1 : found->second;
}

std::vector<double> SectionWeights::by_sentence(const Document& document) const {
  std::vector<double> weights(document.sentence_count());
  for (uint32_t index = 0; index < weights.size(); ++index) {
    const bool continues =
        index > 0 && document.sentence(index).section == document.sentence(index - 1).section;
    weights[index] =
        continues ? weights[index - 1] : of_section(document.section(index), document.role(index));
  }
  return weights;
}

}  // namespace medsum
