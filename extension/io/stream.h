// The two ways to read bytes, in order and by offset, from which files and archives are built.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace medsum::io {

class RandomAccess {
 public:
  virtual ~RandomAccess() = default;
  virtual uint64_t size() const = 0;
  // Like Stream::read(), from `offset`.
  virtual size_t read_at(uint64_t offset, std::span<char> buffer) = 0;
};

class Stream {
 public:
  virtual ~Stream() = default;
  // Fills a part of `buffer` and returns its size, or 0 at the end.
  virtual size_t read(std::span<char> buffer) = 0;
  // All the stream's bytes by offset, or null if they can only be read in order.
  virtual std::shared_ptr<RandomAccess> random_access() { return nullptr; }

  size_t fill(std::span<char> buffer);  // Stops short only at the end.
  uint64_t skip(uint64_t count);        // Likewise.
};

// A file on disk or in an archive, which can be opened any number of times.
struct Entry {
  std::string path;
  uint64_t size = 0;  // Of the stream that open() gives.
  std::function<std::unique_ptr<Stream>()> open;
};

// `size` bytes of `source` from `start`. Reading past the source's end is an error.
std::shared_ptr<RandomAccess> slice(std::shared_ptr<RandomAccess> source, uint64_t start,
                                    uint64_t size);
std::shared_ptr<RandomAccess> in_memory(std::string bytes);
std::unique_ptr<Stream> read_in_order(std::shared_ptr<RandomAccess> source);

// What is left of a Stream or File. Throws InputError past `limit` bytes.
std::string read_to_end(const std::function<size_t(std::span<char>)>& read, size_t limit);

// Shows a stream's first bytes without consuming them.
class Lookahead final : public Stream {
 public:
  explicit Lookahead(std::unique_ptr<Stream> source);

  std::string_view head() const { return head_; }
  size_t read(std::span<char> buffer) override;
  std::shared_ptr<RandomAccess> random_access() override { return source_->random_access(); }

 private:
  std::unique_ptr<Stream> source_;
  std::string head_;
  size_t head_used_ = 0;
};

}  // namespace medsum::io
