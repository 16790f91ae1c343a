#include "base/interrupt.h"

#include <utility>

#include "base/error.h"

namespace medsum {
namespace {
thread_local InterruptScope* innermost_scope = nullptr;
}  // namespace

void check_interrupt() {
  if (innermost_scope != nullptr && innermost_scope->stop_requested_()) throw Interrupted();
}

InterruptScope::InterruptScope(std::function<bool()> stop_requested)
    : stop_requested_(std::move(stop_requested)), outer_(std::exchange(innermost_scope, this)) {}

InterruptScope::~InterruptScope() { innermost_scope = outer_; }

}  // namespace medsum
