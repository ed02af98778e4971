#include "run/machine.hpp"

#include <sys/resource.h>
#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <libproc.h>
#endif

namespace truce {
namespace {

// A cgroup is a group of processes whose memory and processor time Linux limits. This finds the folders that
// describe ours and the groups that contain it. Each line of /proc/self/cgroup is "id:controllers:path", with
// no controllers in version 2.
std::vector<std::string> cgroup_folders(const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t first = line.find(':') + 1;
    const std::size_t last = line.find(':', first);
    const std::string controllers = "," + line.substr(first, last - first) + ",";
    if (first != last && controllers.find("," + controller + ",") == std::string::npos) continue;
    const std::string root = first == last ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
    const std::string path = root + line.substr(last + 1) + "/";
    for (std::size_t end = root.size(); end != std::string::npos; end = path.find('/', end + 1))
      folders.push_back(path.substr(0, end));
  }
  return folders;
}

struct Usage {
  double address_space = 0;
  double resident = 0;
  double data = 0;
};

Usage usage_in_bytes() {
#ifdef __APPLE__
  proc_taskinfo task{};
  proc_pidinfo(getpid(), PROC_PIDTASKINFO, 0, &task, sizeof task);
  return {.resident = static_cast<double>(task.pti_resident_size)};
#else
  Usage pages;
  double other = 0;
  std::ifstream("/proc/self/statm") >> pages.address_space >> pages.resident >> other >> other >> other >>
      pages.data;
  const auto page = static_cast<double>(sysconf(_SC_PAGE_SIZE));
  return {pages.address_space * page, pages.resident * page, pages.data * page};
#endif
}

double installed_memory() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE));
  for (const std::string& folder : cgroup_folders("memory")) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
      if (double limit = 0; std::ifstream(folder + file) >> limit) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

// A cgroup gets `quota` microseconds in each `period`. No quota is written as "max" or -1.
int count_threads() {
  double threads = tbb::info::default_concurrency();
  for (const std::string& folder : cgroup_folders("cpu")) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) threads = std::min(threads, std::ceil(quota / period));
  }
  return static_cast<int>(threads);
}

}  // namespace

int available_threads() {
  static const int threads = count_threads();
  return threads;
}

double available_memory() {
  static const double installed = installed_memory();
  double bytes = installed;
  for (const auto& [resource, used] :
       {std::pair(RLIMIT_AS, &Usage::address_space), {RLIMIT_DATA, &Usage::data}}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
      bytes = std::clamp(static_cast<double>(limit.rlim_cur) - usage_in_bytes().*used, 1.0, bytes);
  }
  return bytes;
}

double resident_memory() {
  return usage_in_bytes().resident;
}

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::optional<std::string> own_program() {
#ifdef __APPLE__
  char path[PROC_PIDPATHINFO_MAXSIZE];
  return proc_pidpath(getpid(), path, sizeof path) > 0 ? std::optional<std::string>(path) : std::nullopt;
#else
  std::error_code error;
  const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
  return error ? std::nullopt : std::optional(path.string());
#endif
}

}  // namespace truce
