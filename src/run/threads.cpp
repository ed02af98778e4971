#include "run/threads.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <utility>

#include "base/flint.hpp"

namespace truce {

namespace {

void on_workers(int workers, const std::function<void(int)>& serve) {
  if (workers <= 1) return serve(0);
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer cannot see how the prebuilt oneTBB orders its tasks.
  std::vector<std::future<void>> threads;
  for (int worker = 0; worker < workers; ++worker)
    threads.push_back(std::async(std::launch::async, serve, worker));
  for (std::future<void>& thread : threads) thread.get();
#else
  // By default an exception in an enclosing loop cancels this one, which then returns as if it had finished.
  tbb::task_group_context uncancelled(tbb::task_group_context::isolated);
  tbb::parallel_for(0, workers, serve, tbb::simple_partitioner(), uncancelled);
#endif
}

}  // namespace

void in_parallel(const Run& run, std::size_t count, const std::function<void(std::size_t, int)>& work,
                 const std::function<void()>& first) {
  std::atomic<std::size_t> next = 0;
  auto call_first = [&, caller = std::this_thread::get_id(), is_due = bool(first)]() mutable {
    if (std::this_thread::get_id() == caller && std::exchange(is_due, false)) first();
  };
  const auto serve = [&, budget = Budget::current()](int worker) {
    const ScopedLimits limits(&run);
    const Budget::Share share(budget);
    try {
      call_first();
      for (std::size_t index = next++; index < count; index = next++) {
        run.poll();
        work(index, worker);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  on_workers(static_cast<int>(std::min<std::size_t>(run.threads(), count)), std::cref(serve));
  call_first();
  if (Budget::is_spent()) throw out_of_ticks();
}

void in_one_round(const Run& run, std::size_t count, const std::function<void(std::size_t)>& work) {
  Ticks used = 0;
  {
    const Budget round(unlimited_ticks, Budget::Link::separate);
    in_parallel(run, count, [&](std::size_t index, int) {
      const Budget own;
      work(index);
    });
    used = round.used();
  }
  Budget::charge(used);
}

void run_detachably(Run& run, std::function<void(Run&)> work) {
  const auto abandoned = std::make_shared<std::atomic<bool>>(false);
  const Context context{.threads = run.threads(),
                        .memory = static_cast<std::uint64_t>(run.memory_limit()),
                        .interrupt = abandoned.get()};
  std::packaged_task<void()> task([abandoned, context, second = run.is_second(), work = std::move(work)] {
    Run first(context);
    Run own(first, second ? Run::Role::second : Run::Role::whole);
    const ScopedLimits limits(&own);
    const flint::ThreadCaches caches;
    work(own);
  });
  std::future<void> result = task.get_future();
  std::thread(std::move(task)).detach();
  while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    *abandoned = run.should_stop();
    if (*abandoned) run.poll();
    run.report(std::nullopt);
  }
  result.get();
}

}  // namespace truce
