#include "io/lines.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "base/error.h"
#include "base/strings.h"
#include "text/unicode.h"

namespace medsum {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 18;
constexpr size_t kMaxLineBytes = size_t{1} << 24;
// One thread inserts what these parse, and it is the slower side.
constexpr unsigned kMaxThreads = 4;

// Lets the workers read, and so decompress, one after another.
class ChunkReader {
 public:
  explicit ChunkReader(File& file)
      : file_(file),
        ends_lines_with_cr_(contains(file.head(), "\r") && !contains(file.head(), "\n")) {}

  // Waits until all earlier chunks have been read.
  std::optional<LineChunk> read(uint64_t number) {
    std::unique_lock lock(mutex_);
    turn_changed_.wait(lock, [&] { return turn_ == number; });
    ++turn_;
    turn_changed_.notify_all();
    if (ended_) return std::nullopt;
    ended_ = true;  // Stays so if reading fails.
    LineChunk chunk{std::move(unfinished_line_), line_};
    ended_ = !read_lines(chunk.text);
    line_ += std::ranges::count(chunk.text, '\n');
    if (number == 0 && chunk.text.starts_with(kByteOrderMark)) {
      chunk.text.erase(0, kByteOrderMark.size());
    }
    return chunk;
  }

 private:
  // Returns whether more may follow.
  bool read_lines(std::string& text) {
    while (true) {
      const size_t before = text.size();
      if (before > kMaxLineBytes) fail_at_line(line_, "the line is longer than 16 MB");
      text.resize(before + kChunkBytes);
      text.resize(before + read_some(std::span(text).subspan(before)));
      if (text.size() == before) {
        text += '\n';
        return false;
      }
      if (ends_lines_with_cr_) std::ranges::replace(std::span(text).subspan(before), '\r', '\n');
      const size_t last = std::string_view(text).substr(before).rfind('\n');
      if (last == std::string_view::npos) continue;
      unfinished_line_ = text.substr(before + last + 1);
      text.resize(before + last + 1);
      return true;
    }
  }

  size_t read_some(std::span<char> buffer) {
    try {
      return file_.read(buffer);
    } catch (const InputError& error) {
      if (line_ == 1) throw;
      fail_at_line(line_, error.what());
    }
  }

  File& file_;
  bool ends_lines_with_cr_;
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  uint64_t turn_ = 0;
  uint64_t line_ = 1;
  std::string unfinished_line_;
  bool ended_ = false;
};

bool is_utf8(std::string_view bytes) {
  try {
    require_utf8(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void check_encoding(const LineChunk& chunk) {
  std::string_view rest = chunk.text;
  if (is_utf8(rest)) return;
  uint64_t line = chunk.first_line;
  while (!rest.empty() && is_utf8(take_line(rest))) ++line;
  fail_at_line(line, "the text is not UTF-8: save the file in that encoding");
}

}  // namespace

void for_each_line_chunk(File& file, const std::function<Workers::Completion(LineChunk)>& parse) {
  ChunkReader reader(file);
  bool ended = false;
  Workers workers(std::min(available_threads(), kMaxThreads));
  for (uint64_t number = 0; !ended; ++number) {
    workers.submit([&, number]() -> Workers::Completion {
      std::optional<LineChunk> chunk = reader.read(number);
      if (!chunk) return [&ended] { ended = true; };
      check_encoding(*chunk);
      return parse(std::move(*chunk));
    });
  }
  workers.finish();
}

void fail_at_line(uint64_t line, std::string_view cause) {
  throw InputError(concat("line ", line, ": ", cause));
}

}  // namespace medsum
