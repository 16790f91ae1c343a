// Threads that live for one call. A lasting pool would hang a host that forks.
//
//   Workers workers;
//   for (File& file : files)
//     workers.submit([=] { auto parsed = parse(file); return [=] { store(parsed); }; });
//   workers.finish();
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace medsum {

// The cores that this process may use. On a worker it is 1, so parallel work does not nest.
unsigned available_threads();

class Workers {
 public:
  using Completion = std::function<void()>;  // Runs on the calling thread, in submission order.
  using Job = std::function<Completion()>;   // Runs on a worker; may return an empty completion.

  // With one thread, jobs run inside submit().
  explicit Workers(unsigned threads = available_threads());
  ~Workers();  // Interrupts unfinished jobs and waits for them.
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  // Waits while a few jobs per thread are unfinished, which bounds memory. This and finish() run
  // completions, and throw what a job threw when its turn comes.
  void submit(Job job);
  void finish();

  struct State;

 private:
  std::unique_ptr<State> state_;
};

// Calls body(0) to body(count - 1), on all cores.
void parallel_for(size_t count, const std::function<void(size_t)>& body);

// Runs `task` on the thread that called into SQLite, the only one that may use the connection,
// and waits for it. Its exception is rethrown here.
void on_calling_thread(const std::function<void()>& task);

}  // namespace medsum
