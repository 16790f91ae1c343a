#include "models/linear.h"

#include <bit>

#include "base/error.h"
#include "base/strings.h"

namespace medsum {

LinearModel::LinearModel(const Weights& weights, std::string_view name)
    : steps_(weights.array<int16_t>(concat(name, ".steps"))),
      step_(weights.number(concat(name, ".step"))),
      bias_(weights.number(concat(name, ".bias"))) {
  if (!std::has_single_bit(steps_.size())) {
    throw Error(concat("the model ", name, " has ", steps_.size(), " weights, not a power of two"));
  }
}

}  // namespace medsum
