#include "text/positions.h"

#include <algorithm>

#include "text/unicode.h"

namespace medsum {
namespace {
constexpr size_t kBlockBytes = 32;
}  // namespace

Positions::Positions(std::string_view text) : text_(text) {
  characters_before_block_.reserve(text.size() / kBlockBytes + 1);
  for (size_t offset = 0; offset <= text.size(); offset += kBlockBytes) {
    characters_before_block_.push_back(characters_);
    characters_ += count_characters(text.substr(offset, kBlockBytes));
  }
}

uint32_t Positions::characters_before(uint32_t offset) const {
  if (characters_ == text_.size()) return offset;
  const size_t block = offset / kBlockBytes;
  const uint32_t before = characters_before_block_[block];
  const bool is_ascii_block = block + 1 < characters_before_block_.size() &&
                              characters_before_block_[block + 1] - before == kBlockBytes;
  const size_t within = offset % kBlockBytes;
  return before +
         (is_ascii_block ? within : count_characters(text_.substr(offset - within, within)));
}

uint32_t Positions::offset_after(uint32_t characters) const {
  if (characters_ == text_.size()) return characters;
  const auto block = std::ranges::upper_bound(characters_before_block_, characters) - 1;
  size_t offset = (block - characters_before_block_.begin()) * kBlockBytes;
  for (uint32_t seen = *block; offset < text_.size(); ++offset) {
    if (!is_continuation(text_[offset]) && seen++ == characters) break;
  }
  return offset;
}

Position Positions::of(Span bytes) const {
  const int64_t before = characters_before(bytes.begin);
  return {before + 1, characters_before(bytes.end) - before};
}

std::optional<Span> Positions::bytes(Position position) const {
  if (position.start < 1 || position.length < 0) return std::nullopt;
  const int64_t before = position.start - 1;
  if (before > characters_ || position.length > characters_ - before) return std::nullopt;
  return Span{offset_after(before), offset_after(before + position.length)};
}

}  // namespace medsum
