// The checkpoint file. Its first line is "truce checkpoint", the format version, and the checksum of all that
// follows. Then come fields, each as its length in decimal on a line, its bytes and a line feed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace truce {

/// The fields of a checkpoint, which point into its bytes. Throws InputError if they are not a whole
/// checkpoint.
std::vector<std::string_view> parse_checkpoint(std::string_view bytes, const std::string& name);

/// The bytes of the file; empty if there is none. Throws InputError if it cannot be a checkpoint.
std::string read_checkpoint(const std::string& path);

/// Replaces the file in one step, once the new one is on the disk. Throws OutputError, and then the old one
/// stays.
void write_checkpoint(const std::string& path, std::span<const std::string_view> fields);

}  // namespace truce
