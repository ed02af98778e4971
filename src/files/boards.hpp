// Reads the boards in a text, in any of the supported forms.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "files/forms/reading.hpp"

namespace truce {

using Note = std::function<void(const std::string&)>;

/// The boards of a text, in the form with this name, or in whichever it has if the name is empty.
std::vector<DrawnBoard> read_boards(forms::Reading& reading, const std::string& form);

}  // namespace truce
