// Chooses the writer (write/writers.hpp) for a format and a question.
#pragma once

#include "write/writers.hpp"

namespace truce {

/// As in truce/output.hpp, for a question that is already parsed.
std::unique_ptr<Writer> make_writer(std::string_view format, const Request& request, std::ostream& out,
                                    const Style& style, const Context& context);
std::unique_ptr<Writer> make_oeis_writer(const Request& request, std::ostream& out, const Context& context);

/// One result as a whole document.
std::string written(const Result& result, std::string_view format, const Style& style = {});

/// Names whatever the question asks for that the format cannot show.
std::vector<std::string> left_out_by(std::string_view format, const Request& request);

/// The formats that some question of this command can be written in.
std::vector<std::string> formats_of(Command command);

}  // namespace truce
