// nauty's headers define many short names, so this file is compiled alone.

#include "base/nauty.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <numeric>
#include <thread>

#include "base/sort_by.hpp"
#include "base/ticks.hpp"

#define _Thread_local thread_local  // the headers use C's keyword
#include <gtools.h>
#include <nausparse.h>

namespace truce {
namespace {

// nauty's callbacks take no argument of ours, and the flag that stops it is shared by all threads.
struct NautyCall {
  std::vector<std::vector<int>> generators;
  std::size_t most = 0;
  bool is_cut_short = false;
  std::exception_ptr stop{};
};
std::mutex nauty_mutex;
NautyCall nauty_call;

// nauty recurses once for each vertex that it fixes, and could overflow the stack. A graph that needs this
// many has a huge group, or is beyond nauty anyway.
constexpr int most_levels = 256;

// nauty ends the process if an allocation fails. So this much is first asked of an allocator that throws.
void require_memory(std::size_t bytes) {
  constexpr std::size_t margin = 1 << 18;
  ::operator delete(::operator new(bytes + margin));
}

// Exceptions must not pass through nauty.
template <class Work>
void in_callback(Work work) {
  try {
    work();
  } catch (...) {
    nauty_call.stop = std::current_exception();
  }
  if (nauty_call.stop || nauty_call.is_cut_short) nauty_kill_request = 1;
}

void keep_generator(int, int* images, int*, int, int, int vertices) {
  in_callback([&] {
    nauty_call.generators.emplace_back(images, images + vertices);
    if (nauty_call.generators.size() >= nauty_call.most) nauty_call.is_cut_short = true;
  });
}

void poll_at_node(graph*, int*, int*, int level, int, int, int, int, int vertices) {
  in_callback([&] {
    if (level > most_levels) nauty_call.is_cut_short = true;
    tick(vertices);
  });
}

}  // namespace

Automorphisms automorphisms_of(const Graph& graph, std::size_t most, const std::vector<int>& colours) {
  constexpr std::size_t bytes_for_a_vertex = 300;  // some 30 arrays, 1,000 sets, and a set for each level
  if (graph.empty()) return {};
  std::vector<std::size_t> starts;
  std::vector<int> degrees;
  std::vector<int> ends;
  for (const std::vector<int>& neighbours : graph) {
    starts.push_back(ends.size());
    degrees.push_back(static_cast<int>(neighbours.size()));
    ends.insert(ends.end(), neighbours.begin(), neighbours.end());
  }
  SG_DECL(sparse);
  sparse.nv = static_cast<int>(graph.size());
  sparse.nde = ends.size();
  sparse.v = starts.data();
  sparse.d = degrees.data();
  sparse.e = ends.data();
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.userautomproc = keep_generator;
  options.usernodeproc = poll_at_node;
  statsblk statistics;
  std::vector<int> labels(graph.size());
  std::vector<int> partition(graph.size());
  std::vector<int> orbits(graph.size());
  if (!colours.empty()) {  // nauty wants the vertices listed by colour, with a 0 at the last of each
    options.defaultptn = FALSE;
    std::iota(labels.begin(), labels.end(), 0);
    sort_by(labels, [&](int vertex) { return colours[vertex]; });
    for (std::size_t i = 0; i + 1 < labels.size(); ++i)
      partition[i] = colours[labels[i]] == colours[labels[i + 1]] ? 1 : 0;
  }

  std::unique_lock lock(nauty_mutex, std::defer_lock);
  for (int tries = 0; !lock.try_lock(); ++tries) {  // most calls are over in microseconds
    tries < 1000 ? std::this_thread::yield() : std::this_thread::sleep_for(std::chrono::milliseconds(1));
    ScopedLimits::poll();
  }
  require_memory((bytes_for_a_vertex + most * sizeof(int)) * graph.size());
  nauty_call = {{}, most};
  nauty_kill_request = 0;
  sparsenauty(&sparse, labels.data(), partition.data(), orbits.data(), &options, &statistics, nullptr);
  nauty_kill_request = 0;
  nausparse_freedyn();
  nautil_freedyn();
  nauty_freedyn();
  if (nauty_call.stop) std::rethrow_exception(nauty_call.stop);
  return {std::move(nauty_call.generators), !nauty_call.is_cut_short};
}

Graph decode_graph6(std::string line, std::size_t vertices) {
  constexpr std::size_t bytes_for_a_character = 48;  // six edges, each with two ends
  require_memory(16 * vertices + bytes_for_a_character * line.size());
  SG_DECL(sparse);
  int loops = 0;
  line += '\n';
  stringtosparsegraph(line.data(), &sparse, &loops);
  Graph graph;
  graph.reserve(sparse.nv);
  for (int v = 0; v < sparse.nv; ++v)
    graph.emplace_back(sparse.e + sparse.v[v], sparse.e + sparse.v[v] + sparse.d[v]);
  SG_FREE(sparse);
  return graph;
}

}  // namespace truce
