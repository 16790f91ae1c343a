#include "io/inflate.h"

#include <zlib.h>

#include <deque>
#include <list>
#include <new>
#include <string>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"

namespace medsum::io {
namespace {

constexpr int kRawDeflate = -MAX_WBITS;
constexpr int kGzip = MAX_WBITS + 16;
constexpr size_t kInputBytes = size_t{1} << 16;
constexpr size_t kMaxStepBytes = size_t{1} << 22;

// zlib's state, which points at itself and so can be copied but not moved.
class Inflater {
 public:
  explicit Inflater(int format) {
    if (inflateInit2(&state_, format) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater& other) : ended_(other.ended_) {
    if (inflateCopy(&state_, const_cast<z_stream*>(&other.state_)) != Z_OK) throw std::bad_alloc();
  }
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&state_); }

  bool ended() const { return ended_; }
  void restart() {
    inflateReset(&state_);
    ended_ = false;
  }

  // Consumes the front of `input`, which is empty only at the end of the data, and returns how
  // much of `output` it wrote.
  size_t step(std::span<char>& input, std::span<char> output) {
    check_interrupt();
    output = output.first(std::min(output.size(), kMaxStepBytes));
    state_.next_in = reinterpret_cast<Bytef*>(input.data());
    state_.avail_in = static_cast<uInt>(input.size());
    state_.next_out = reinterpret_cast<Bytef*>(output.data());
    state_.avail_out = static_cast<uInt>(output.size());
    const int result = inflate(&state_, Z_NO_FLUSH);
    if (result == Z_MEM_ERROR) throw std::bad_alloc();
    if (result == Z_BUF_ERROR)
      throw InputError("the compressed data is cut off: download it again");
    if (result != Z_OK && result != Z_STREAM_END) {
      throw InputError(concat("the compressed data is damaged (",
                              state_.msg != nullptr ? state_.msg : "unknown cause", ")"));
    }
    ended_ = result == Z_STREAM_END;
    input = input.last(state_.avail_in);
    return output.size() - state_.avail_out;
  }

 private:
  z_stream state_{};
  bool ended_ = false;
};

// Deflate data by offset. It keeps the decompressor's state at the start of each block (40 kB
// each), and the last few blocks.
class InflatedBlocks final : public RandomAccess {
 public:
  InflatedBlocks(std::shared_ptr<RandomAccess> source, uint64_t size)
      : source_(std::move(source)),
        size_(size),
        block_bytes_(std::clamp<uint64_t>(size / kCheckpoints, kMinBlockBytes, kMaxBlockBytes)) {
    checkpoints_.emplace_back(Inflater(kRawDeflate), 0);
  }

  uint64_t size() const override { return size_; }
  size_t read_at(uint64_t offset, std::span<char> buffer) override {
    if (offset >= size_) return 0;
    return block(offset / block_bytes_).copy(buffer.data(), buffer.size(), offset % block_bytes_);
  }

 private:
  static constexpr uint64_t kCheckpoints = 1024;
  static constexpr uint64_t kMinBlockBytes = uint64_t{1} << 20;
  static constexpr uint64_t kMaxBlockBytes = uint64_t{1} << 24;
  static constexpr uint64_t kCacheBytes = uint64_t{1} << 26;

  using Checkpoint = std::pair<Inflater, uint64_t>;  // With its offset in the source.
  using Block = std::pair<size_t, std::string>;      // With its number.

  const std::string& block(size_t number) {
    const auto cached = std::ranges::find(recent_, number, &Block::first);
    if (cached != recent_.end()) {
      recent_.splice(recent_.begin(), recent_, cached);
      return recent_.front().second;
    }
    for (size_t next = std::min(number, checkpoints_.size() - 1); next <= number; ++next) {
      recent_.emplace_front(next, inflate_block(next));
      if (recent_.size() * block_bytes_ > kCacheBytes) recent_.pop_back();
    }
    return recent_.front().second;
  }

  std::string inflate_block(size_t number) {
    auto [inflater, offset] = checkpoints_[number];
    std::string bytes(std::min(block_bytes_, size_ - number * block_bytes_), '\0');
    std::string storage(kInputBytes, '\0');
    std::span<char> input;
    for (size_t filled = 0; filled < bytes.size();) {
      if (inflater.ended()) throw InputError("the compressed data is shorter than it should be");
      if (input.empty()) {
        input = {storage.data(), source_->read_at(offset, storage)};
        offset += input.size();
      }
      filled += inflater.step(input, std::span(bytes).subspan(filled));
    }
    if (number + 1 == checkpoints_.size())
      checkpoints_.emplace_back(inflater, offset - input.size());
    return bytes;
  }

  std::shared_ptr<RandomAccess> source_;
  uint64_t size_;
  uint64_t block_bytes_;
  std::deque<Checkpoint> checkpoints_;
  std::list<Block> recent_;  // The latest first.
};

class InflatedStream : public Stream {
 public:
  InflatedStream(std::unique_ptr<Stream> source, int format, Budget budget)
      : source_(std::move(source)),
        budget_(std::move(budget)),
        format_(format),
        inflater_(format) {}

  size_t read(std::span<char> buffer) override {
    size_t count = 0;
    while (count == 0 && !buffer.empty()) {
      if (input_.empty()) input_ = {storage_.get(), source_->read({storage_.get(), kInputBytes})};
      if (inflater_.ended()) {
        // As in gzip itself, padding after the last member is ignored.
        if (format_ != kGzip || input_.empty() || input_.front() != '\x1F') return 0;
        inflater_.restart();
      }
      count = inflater_.step(input_, buffer);
    }
    budget_->spend(count);
    return count;
  }

 protected:
  std::unique_ptr<Stream> source_;
  Budget budget_;

 private:
  int format_;
  Inflater inflater_;
  std::unique_ptr<char[]> storage_ = std::make_unique_for_overwrite<char[]>(kInputBytes);
  std::span<char> input_;  // What is left of storage_.
};

class RawDeflateStream final : public InflatedStream {
 public:
  RawDeflateStream(std::shared_ptr<RandomAccess> source, uint64_t size, Budget budget)
      : InflatedStream(read_in_order(std::move(source)), kRawDeflate, std::move(budget)),
        size_(size) {}

  std::shared_ptr<RandomAccess> random_access() override {
    budget_->spend(size_);
    return std::make_shared<InflatedBlocks>(source_->random_access(), size_);
  }

 private:
  uint64_t size_;
};

}  // namespace

void ExpansionBudget::spend(uint64_t bytes) {
  if (bytes > left_) {
    left_ = 0;
    throw InputError(concat("it expands to more than ", kMaxRatio,
                            " times its size; if that is right, unpack it first"));
  }
  left_ -= bytes;
}

std::unique_ptr<Stream> gunzip(std::unique_ptr<Stream> source, Budget budget) {
  return std::make_unique<InflatedStream>(std::move(source), kGzip, std::move(budget));
}

std::unique_ptr<Stream> inflate_raw(std::shared_ptr<RandomAccess> source, uint64_t size,
                                    Budget budget) {
  return std::make_unique<RawDeflateStream>(std::move(source), size, std::move(budget));
}

}  // namespace medsum::io
