#include "run/machine.hpp"

#include <sys/resource.h>
#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace truce {
namespace {

// Each line of /proc/self/cgroup is "id:controllers:path", with no controllers in version 2.
double lowered_by_cgroups(double bytes) {
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const std::string root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    const std::string file = unified ? "/memory.max" : "/memory.limit_in_bytes";
    const std::string path = root + line.substr(line.find(':', line.find(':') + 1) + 1) + "/";
    for (std::size_t end = root.size(); end != std::string::npos; end = path.find('/', end + 1)) {
      double limit = 0;
      if (std::ifstream(path.substr(0, end) + file) >> limit) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

double measure_memory() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE));
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  return lowered_by_cgroups(bytes);
}

}  // namespace

int available_threads() {
  return tbb::info::default_concurrency();
}

double available_memory() {
  static const double bytes = measure_memory();
  return bytes;
}

double resident_memory() {
  double size = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGE_SIZE));
}

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace truce
