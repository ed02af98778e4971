#include "run/threads.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

namespace truce {

void in_parallel(const Run& run, std::size_t count, const std::function<void(std::size_t, int)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto serve = [&](int worker) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        run.poll();
        work(index, worker);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  const int workers = static_cast<int>(std::min<std::size_t>(run.threads(), count));
  if (workers <= 1) {
    serve(0);
  } else {
    tbb::parallel_for(0, workers, serve, tbb::simple_partitioner());
  }
}

}  // namespace truce
