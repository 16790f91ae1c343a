#include "io/progress.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/strings.h"

namespace medsum {
namespace {

constexpr std::chrono::milliseconds kFirstDraw{500};
constexpr std::chrono::milliseconds kDrawPeriod{200};
constexpr size_t kBarWidth = 20;
constexpr int kStandardError = 2;

// "12.3 MB" or "12.3k rows".
std::string amount_text(double amount, std::string_view unit) {
  std::string_view prefix;
  for (const std::string_view next : {"k", "M", "G", "T"}) {
    if (amount < 1000) break;
    amount /= 1000;
    prefix = next;
  }
  const double rounded = std::round(amount * 10) / 10;
  return unit == Progress::kBytes ? concat(rounded, ' ', prefix, unit)
                                  : concat(rounded, prefix, ' ', unit);
}

std::string duration_text(double seconds) {
  const auto whole = static_cast<int64_t>(std::ceil(std::min(seconds, 1e9)));
  if (whole < 60) return concat(whole, " s");
  if (whole < 3600) return concat(whole / 60, " min ", whole % 60, " s");
  return concat(whole / 3600, " h ", whole / 60 % 60, " min");
}

void draw(const std::string& text) {
  std::fputs(text.c_str(), stderr);
  std::fflush(stderr);
}

}  // namespace

Progress::Progress(std::string label, uint64_t total, std::string_view unit)
    : label_(std::move(label)),
      unit_(unit),
      total_(total),
      on_terminal_(isatty(kStandardError) != 0),
      next_draw_(start_ + kFirstDraw) {}

Progress::~Progress() {
  if (drawn_width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(drawn_width_), "");
}

void Progress::advance(uint64_t amount) {
  done_ += amount;
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + kDrawPeriod;
  std::string text = line(std::chrono::duration<double>(now - start_).count());
  drawn_width_ = std::max(drawn_width_, text.size());
  text.resize(drawn_width_, ' ');
  draw('\r' + text);
}

std::string Progress::line(double seconds) const {
  const auto done = static_cast<double>(done_);
  const std::string rate = amount_text(done / seconds, unit_) + "/s";
  if (total_ == 0) return concat(label_, "  ", amount_text(done, unit_), "  ", rate);

  const double share = std::min(1.0, done / static_cast<double>(total_));
  std::string bar(static_cast<size_t>(share * kBarWidth), '#');
  bar.resize(kBarWidth, '-');
  std::string text = concat(label_, " [", bar, "] ", static_cast<int>(share * 100), "%  ", rate);
  if (share > 0) text += concat("  ", duration_text(seconds * (1 - share) / share), " left");
  return text;
}

}  // namespace medsum
