// Each parser that truce has, as a function of raw bytes. It may throw InputError, and must do nothing worse.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace truce::test {

using Parser = std::function<void(const std::string&)>;

const std::map<std::string, Parser>& parsers();

}  // namespace truce::test
