#pragma once

namespace truce {

/// The format version of results in JSON.
constexpr int schema_version = 1;

}  // namespace truce
