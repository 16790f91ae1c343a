#include "base/workers.h"

#include <numeric>
#include <thread>
#include <vector>

#include "base/error.h"
#include "base/interrupt.h"
#include "support/catch.h"

namespace medsum {

TEST_CASE("completions run in submission order, whatever the thread count") {
  Workers workers(GENERATE(1U, 4U));
  std::vector<int> completed;
  for (int i = 0; i < 200; ++i) {
    workers.submit([&, i] { return [&, i] { completed.push_back(i); }; });
  }
  workers.finish();
  std::vector<int> expected(200);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(completed == expected);
}

TEST_CASE("a job's exception reaches the caller") {
  Workers workers(2);
  const auto run = [&] {
    workers.submit([]() -> Workers::Completion { throw InputError("broken"); });
    workers.finish();
  };
  CHECK_THROWS_WITH(run(), "broken");
}

TEST_CASE("a worker can borrow the calling thread") {
  Workers workers(2);
  std::thread::id ran_on;
  workers.submit([&] {
    on_calling_thread([&] { ran_on = std::this_thread::get_id(); });
    return Workers::Completion();
  });
  workers.finish();
  CHECK(ran_on == std::this_thread::get_id());
}

TEST_CASE("an interrupt stops jobs that would never end") {
  const InterruptScope interrupts([] { return true; });
  const auto run = [] {
    Workers workers(2);
    workers.submit([]() -> Workers::Completion {
      while (true) check_interrupt();
    });
    workers.finish();
  };
  CHECK_THROWS_AS(run(), Interrupted);
}

}  // namespace medsum
