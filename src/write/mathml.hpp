#pragma once

#include <string>
#include <string_view>

namespace truce {

/// Typesets text in the syntax of truce's expressions, which may also have = and any function names. Each
/// term is a `math` element of its own, so that a long sum can break across lines.
std::string mathml_of(std::string_view text);

}  // namespace truce
