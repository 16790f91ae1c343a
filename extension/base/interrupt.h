// Lets long loops notice Ctrl-C without knowing who called them.
#pragma once

#include <functional>

namespace medsum {

// Throws Interrupted if the user asked to stop. It costs about 100 ns; loops whose length the
// input decides call it at least every few milliseconds.
void check_interrupt();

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
