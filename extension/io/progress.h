// A progress bar on standard error, with the rate and the time left.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace medsum {

// It appears only on a terminal and once the job has run for half a second, and is erased at the
// end. Use it from one thread.
class Progress {
 public:
  static constexpr std::string_view kBytes = "B";

  // `unit` is kBytes or a plural noun. A total of 0 is unknown: no bar and no time left.
  Progress(std::string label, uint64_t total, std::string_view unit);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // Reads the clock when on a terminal, so call it for a batch of rows and not for each.
  void advance(uint64_t amount = 1);

  // The line as it is drawn after that many seconds.
  std::string line(double seconds) const;

 private:
  using Clock = std::chrono::steady_clock;
  std::string label_;
  std::string unit_;
  uint64_t total_;
  uint64_t done_ = 0;
  bool on_terminal_;
  size_t drawn_width_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_;
};

}  // namespace medsum
