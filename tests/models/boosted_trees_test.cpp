#include "models/boosted_trees.h"

#include <cstring>
#include <random>

#include "embedded/summarizer_weights.h"
#include "support/catch.h"

using namespace medsum;

namespace {

// Lays out arrays as tools/train/weights.py does.
class WeightFile {
 public:
  template <class Number>
  void add(const std::string& name, const std::vector<Number>& values) {
    const std::array<uint32_t, 2> place = {static_cast<uint32_t>(kSlot * (kMostArrays + ++count_)),
                                           static_cast<uint32_t>(values.size() * sizeof(Number))};
    char* entry = bytes_.data() + kSlot * count_;
    name.copy(entry, name.size());
    std::memcpy(entry + 52, kTypeCode<Number>.data(), 2);
    std::memcpy(entry + 56, place.data(), sizeof place);
    std::memcpy(bytes_.data() + place[0], values.data(), place[1]);
    std::memcpy(bytes_.data() + 8, &count_, sizeof count_);
  }
  std::string_view bytes() const { return bytes_; }

 private:
  static constexpr size_t kSlot = 64;
  static constexpr size_t kMostArrays = 8;
  std::string bytes_ = "MEDSUMW1" + std::string(kSlot * (2 * kMostArrays + 1), '\0');
  uint32_t count_ = 0;
};

}  // namespace

TEST_CASE("weights are found by name and type") {
  WeightFile file;
  file.add<float>("bias", {1.5F});
  file.add<int16_t>("steps", {-1, 2});
  const Weights weights(file.bytes());
  CHECK(weights.number("bias") == 1.5F);
  CHECK(weights.array<int16_t>("steps")[0] == -1);
  CHECK_THROWS_WITH(weights.array<float>("steps"), says("type i2, not f4"));
  CHECK_THROWS_WITH(weights.number("bia"), says("no array 'bia'"));
  CHECK_THROWS_WITH(Weights(file.bytes().substr(0, 100)), says("cut off"));
  CHECK_THROWS_WITH(Weights(file.bytes().substr(0, 300)).number("bias"), says("cut off"));
  CHECK_THROWS_WITH(Weights(""), says("MEDSUMW1"));
}

TEST_CASE("a value goes right only if it exceeds the threshold") {
  // x > 1 ? 30 : (y > 5 ? 20 : 10), plus a tree that is only the leaf 0.5.
  WeightFile file;
  file.add<float>("t.cuts", {1, 5});
  file.add<uint32_t>("t.cut_starts", {0, 1, 2});
  file.add<uint8_t>("t.split_counts", {2, 0});
  file.add<uint16_t>("t.features", {0, 1});
  file.add<uint8_t>("t.splits", {0, 0, 2, 0, 0, 1});
  file.add<float>("t.leaves", {10, 20, 30, 0.5F});
  const BoostedTrees trees(Weights(file.bytes()), "t");
  CHECK(trees.predict_rows(std::vector<float>{1, 5, 1, 6, 2, 6}) ==
        std::vector{10.5F, 20.5F, 30.5F});
  CHECK(trees.predict(std::vector<float>{1, 6}) == 20.5F);
}

TEST_CASE("rows scored together get exactly what they get one by one") {
  const BoostedTrees trees(Weights(embedded::summarizer_weights()), "pairs.once");
  const size_t width = trees.feature_count();
  std::vector<float> rows(150 * width);
  std::mt19937 random(1);
  for (float& value : rows) value = std::exponential_distribution<float>(2)(random);
  std::vector<float> singly;
  for (size_t at = 0; at < rows.size(); at += width) {
    singly.push_back(trees.predict(std::span(rows).subspan(at, width)));
  }
  CHECK(trees.predict_rows(rows) == singly);
  CHECK(singly.front() != singly.back());
}
