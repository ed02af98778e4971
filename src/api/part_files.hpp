// A question's ledger, and the part files that carry it between processes.
#pragma once

#include <memory>

#include "base/expression.hpp"
#include "run/work_log.hpp"
#include "truce/truce.hpp"

namespace truce {

/// Null unless the question has a checkpoint, is a part, or was merged. Its files must be decoded.
std::unique_ptr<WorkLog> open_work_log(const Question& question, const Context& context);

/// The work that the ledger has seen since the last result, sealed with a checksum that covers its place too.
Partial partial_result(const Question& question, const Variables& indices, std::optional<int> colors,
                       WorkLog& work_log);

}  // namespace truce
