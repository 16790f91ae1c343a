// Lets long loops notice Ctrl-C without knowing who called them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace medsum {

// Throws Interrupted if the user asked to stop. It costs about 100 ns; loops whose length the
// input decides call it at least every few milliseconds.
void check_interrupt();

// Call it for each small step of a long loop.
class InterruptTicker {
 public:
  void operator()() {
    if (++steps_ % 4096 == 0) check_interrupt();
  }

 private:
  uint32_t steps_ = 0;
};

template <class Range, class Less = std::less<>>
void sort_interruptibly(Range&& items, const Less& less = {}) {
  InterruptTicker tick;
  std::sort(items.begin(), items.end(), [&](const auto& left, const auto& right) {
    tick();
    return less(left, right);
  });
}

// While it lives, check_interrupt() on this thread asks `stop_requested`.
class InterruptScope {
 public:
  explicit InterruptScope(std::function<bool()> stop_requested);
  ~InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;

 private:
  friend void check_interrupt();
  std::function<bool()> stop_requested_;
  InterruptScope* outer_;
};

}  // namespace medsum
