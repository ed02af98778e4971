#include "plan/method_names.hpp"

#include <algorithm>

namespace truce {

bool MethodNames::has(std::string_view name) const {
  return std::ranges::count(methods_, name, &Use::name) > 0;
}

std::string MethodNames::text() const {
  std::string text;
  for (const auto& [name, is_rearranged] : methods_)
    text += (text.empty() ? "" : "+") + name + (is_rearranged ? " rearranged" : "");
  return text;
}

void MethodNames::add(const MethodNames& others) {
  for (const Use& use : others.methods_) {
    if (!has(use.name)) methods_.push_back(use);
  }
}

void MethodNames::mark_as_rearranged() {
  for (Use& use : methods_) use.is_rearranged = true;
}

}  // namespace truce
