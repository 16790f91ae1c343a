#include "io/stream.h"

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"

namespace medsum::io {
namespace {

constexpr size_t kHeadBytes = 4096;
constexpr size_t kSmallRead = size_t{1} << 16;
constexpr size_t kLargeRead = size_t{1} << 22;

class Slice final : public RandomAccess {
 public:
  Slice(std::shared_ptr<RandomAccess> source, uint64_t start, uint64_t size)
      : source_(std::move(source)), start_(start), size_(size) {}

  uint64_t size() const override { return size_; }
  size_t read_at(uint64_t offset, std::span<char> buffer) override {
    if (offset >= size_ || buffer.empty()) return 0;
    buffer = buffer.first(std::min<uint64_t>(buffer.size(), size_ - offset));
    const size_t count = source_->read_at(start_ + offset, buffer);
    if (count == 0) throw InputError("the archive is cut off: download it again");
    return count;
  }

 private:
  std::shared_ptr<RandomAccess> source_;
  uint64_t start_;
  uint64_t size_;
};

class Memory final : public RandomAccess {
 public:
  explicit Memory(std::string bytes) : bytes_(std::move(bytes)) {}

  uint64_t size() const override { return bytes_.size(); }
  size_t read_at(uint64_t offset, std::span<char> buffer) override {
    return offset < bytes_.size() ? bytes_.copy(buffer.data(), buffer.size(), offset) : 0;
  }

 private:
  std::string bytes_;
};

class Cursor final : public Stream {
 public:
  explicit Cursor(std::shared_ptr<RandomAccess> source) : source_(std::move(source)) {}

  size_t read(std::span<char> buffer) override {
    const size_t count = source_->read_at(offset_, buffer);
    offset_ += count;
    return count;
  }
  std::shared_ptr<RandomAccess> random_access() override { return source_; }

 private:
  std::shared_ptr<RandomAccess> source_;
  uint64_t offset_ = 0;
};

}  // namespace

size_t Stream::fill(std::span<char> buffer) {
  size_t filled = 0;
  while (filled < buffer.size()) {
    const size_t count = read(buffer.subspan(filled));
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

uint64_t Stream::skip(uint64_t count) {
  std::vector<char> scrap(std::min<uint64_t>(count, kSmallRead));
  uint64_t skipped = 0;
  while (skipped < count) {
    check_interrupt();
    const size_t size = read({scrap.data(), std::min<uint64_t>(scrap.size(), count - skipped)});
    if (size == 0) break;
    skipped += size;
  }
  return skipped;
}

std::shared_ptr<RandomAccess> slice(std::shared_ptr<RandomAccess> source, uint64_t start,
                                    uint64_t size) {
  return std::make_shared<Slice>(std::move(source), start, size);
}

std::shared_ptr<RandomAccess> in_memory(std::string bytes) {
  return std::make_shared<Memory>(std::move(bytes));
}

std::unique_ptr<Stream> read_in_order(std::shared_ptr<RandomAccess> source) {
  return std::make_unique<Cursor>(std::move(source));
}

std::string read_to_end(const std::function<size_t(std::span<char>)>& read, size_t limit) {
  std::string bytes;
  size_t size = 0;
  while (true) {
    check_interrupt();
    if (size == bytes.size()) bytes.resize(size + std::clamp(size, kSmallRead, kLargeRead));
    const size_t count = read(std::span(bytes).subspan(size));
    if (count == 0) break;
    size += count;
    if (size > limit) throw InputError(concat("it is larger than the limit of ", limit, " bytes"));
  }
  bytes.resize(size);
  return bytes;
}

Lookahead::Lookahead(std::unique_ptr<Stream> source)
    : source_(std::move(source)), head_(kHeadBytes, '\0') {
  head_.resize(source_->fill(head_));
}

size_t Lookahead::read(std::span<char> buffer) {
  if (head_used_ == head_.size()) return source_->read(buffer);
  const size_t count = head_.copy(buffer.data(), buffer.size(), head_used_);
  head_used_ += count;
  return count;
}

}  // namespace medsum::io
