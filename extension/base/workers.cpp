#include "base/workers.h"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/error.h"
#include "base/interrupt.h"

namespace medsum {
namespace {

constexpr size_t kJobsInFlightPerThread = 8;
constexpr std::chrono::milliseconds kInterruptPollPeriod{20};

thread_local Workers::State* employer = nullptr;

struct Task {
  Workers::Job job;
  Workers::Completion completion;
  std::exception_ptr failure;
  bool done = false;

  // Runs the job with `lock` released.
  void run(std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    try {
      completion = job();
    } catch (...) {
      failure = std::current_exception();
    }
    job = nullptr;
    lock.lock();
    done = true;
  }
};

}  // namespace

struct Workers::State {
  std::mutex mutex;
  std::condition_variable wake_caller;
  std::condition_variable wake_workers;
  std::deque<Task> tasks;        // Submitted and not yet completed, oldest first.
  size_t started = 0;            // How many of `tasks` a worker has taken.
  std::deque<Task*> for_caller;  // Requests from on_calling_thread().
  std::atomic<bool> stopping = false;
  std::vector<std::thread> threads;

  ~State() {
    {
      const std::lock_guard lock(mutex);
      stopping = true;
    }
    wake_workers.notify_all();
    for (std::thread& thread : threads) thread.join();
  }

  void work() {
    employer = this;
    const InterruptScope interrupts([this] { return stopping.load(); });
    std::unique_lock lock(mutex);
    while (true) {
      wake_workers.wait(lock, [this] { return stopping || started < tasks.size(); });
      if (stopping) return;
      tasks[started++].run(lock);
      wake_caller.notify_one();
    }
  }

  // Serves workers and runs completions until at most `limit` tasks remain.
  void drain_to(size_t limit) {
    std::unique_lock lock(mutex);
    while (true) {
      if (!for_caller.empty()) {
        Task* request = for_caller.front();
        for_caller.pop_front();
        request->run(lock);
        wake_workers.notify_all();
        continue;
      }
      if (!tasks.empty() && tasks.front().done) {
        complete_oldest(lock);
      } else if (tasks.size() <= limit) {
        return;
      } else {
        wake_caller.wait_for(lock, kInterruptPollPeriod);
      }
      lock.unlock();
      check_interrupt();
      lock.lock();
    }
  }

  void complete_oldest(std::unique_lock<std::mutex>& lock) {
    {
      const Task task = std::move(tasks.front());
      tasks.pop_front();
      --started;
      lock.unlock();
      if (task.failure) std::rethrow_exception(task.failure);
      if (task.completion) task.completion();
    }
    lock.lock();
  }
};

unsigned available_threads() {
  if (employer != nullptr) return 1;
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

Workers::Workers(unsigned threads) : state_(std::make_unique<State>()) {
  if (threads < 2 || employer != nullptr) return;
  for (unsigned i = 0; i < threads; ++i) {
    state_->threads.emplace_back([state = state_.get()] { state->work(); });
  }
}

Workers::~Workers() = default;

void Workers::submit(Job job) {
  if (state_->threads.empty()) {
    check_interrupt();
    if (const Completion completion = job()) completion();
    return;
  }
  {
    const std::lock_guard lock(state_->mutex);
    state_->tasks.push_back({.job = std::move(job)});
  }
  state_->wake_workers.notify_all();
  state_->drain_to(kJobsInFlightPerThread * state_->threads.size());
}

void Workers::finish() { state_->drain_to(0); }

void parallel_for(size_t count, const std::function<void(size_t)>& body) {
  Workers workers(static_cast<unsigned>(std::min<size_t>(count, available_threads())));
  for (size_t i = 0; i < count; ++i) {
    workers.submit([&body, i] {
      body(i);
      return Workers::Completion();
    });
  }
  workers.finish();
}

void on_calling_thread(const std::function<void()>& task) {
  if (employer == nullptr) return task();
  Task request{.job = [&task] {
    task();
    return Workers::Completion();
  }};
  std::unique_lock lock(employer->mutex);
  if (employer->stopping) throw Interrupted();
  employer->for_caller.push_back(&request);
  employer->wake_caller.notify_one();
  // Only the calling thread sets `stopping`, so it is never inside `request` when that happens.
  employer->wake_workers.wait(lock, [&] { return request.done || employer->stopping; });
  if (!request.done) throw Interrupted();
  if (request.failure) std::rethrow_exception(request.failure);
}

}  // namespace medsum
