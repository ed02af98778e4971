// Opens a question's work log, and writes and merges the part files that carry the log between processes.
#pragma once

#include <memory>

#include "base/expression.hpp"
#include "run/work_log.hpp"
#include "truce/truce.hpp"

namespace truce {

/// Returns null unless the question has a checkpoint, is a part, or was merged. Its files must be decoded.
std::unique_ptr<WorkLog> open_work_log(const Question& question, const Context& context);

/// The work logged since the last result, with a checksum that also covers the question, part and indices.
Partial partial_result(const Question& question, const Variables& indices, std::optional<int> colors,
                       WorkLog& work_log);

}  // namespace truce
