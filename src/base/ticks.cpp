#include "base/ticks.hpp"

#include <utility>

namespace truce {
namespace {

thread_local const Limits* watched = nullptr;

}  // namespace

Watch::Watch(const Limits* run) : outer_(std::exchange(watched, run)) {}

Watch::~Watch() {
  watched = outer_;
}

void Watch::poll() {
  if (watched != nullptr) watched->poll();
}

void claim_memory(std::size_t bytes) {
  if (watched != nullptr) watched->claim(bytes);
}

}  // namespace truce
