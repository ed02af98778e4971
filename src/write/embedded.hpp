#pragma once

#include <optional>
#include <string_view>

namespace truce {

/// A file of the folder web/, which the build puts in the library.
std::optional<std::string_view> embedded_file(std::string_view name);

}  // namespace truce
