// Gives access to the files of web/, which the build embeds in the library.
#pragma once

#include <optional>
#include <string_view>

namespace truce {

/// The contents of the file with this name, if there is one.
std::optional<std::string_view> embedded_file(std::string_view name);

}  // namespace truce
