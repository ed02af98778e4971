// The names of the methods that produced an answer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace truce {

class MethodNames {
 public:
  MethodNames() = default;
  /// `is_rearranged` marks a method that ran again on its problem turned another way.
  MethodNames(std::string_view name, bool is_rearranged = false)
      : methods_{{std::string(name), is_rearranged}} {}
  MethodNames(const char* name) : MethodNames(std::string_view(name)) {}

  [[nodiscard]] bool empty() const { return methods_.empty(); }
  [[nodiscard]] bool has(std::string_view name) const;
  /// As results show them, such as "sweep+search rearranged".
  [[nodiscard]] std::string text() const;

  /// Adds the methods of `others` that are not yet listed.
  void add(const MethodNames& others);
  void mark_as_rearranged();

 private:
  struct Use {
    std::string name;
    bool is_rearranged;
  };

  std::vector<Use> methods_;
};

}  // namespace truce
