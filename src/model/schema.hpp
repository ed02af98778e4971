// The version of the JSON schema.
#pragma once

namespace truce {

/// Results in JSON carry this number.
constexpr int schema_version = 1;

}  // namespace truce
