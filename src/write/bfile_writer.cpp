// Writes OEIS b-files: an index, one space, a term and a line feed, with no gaps. Only proved terms are
// written, so the file ends before the first unproved term.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/integer.hpp"
#include "truce/error.hpp"
#include "write/writers.hpp"

namespace truce {
namespace {

class BfileWriter final : public Writer {
 public:
  BfileWriter(const Request& request, std::ostream& out, const Context& context)
      : out_(out), index_(offset_of(request, "bfile")), note_(context.on_note), axes_(request.axes) {
    const bool is_by_m_or_k = request.has_several('m') || request.has_several('k');
    if (request.order == Request::Order::unsaid && !(is_by_m_or_k && request.axes_of_terms().size() == 2))
      return;
    comment_ = name_of_sequence(request);
    std::ranges::replace(comment_, '\n', ' ');
    comment_ = "# " + comment_ + "\n";
    if (request.order == Request::Order::antidiagonals)
      comment_ += fmt::format("# Along each antidiagonal, {} rises and {} falls.\n", request.axes[0],
                              request.axes[1]);
  }

  bool add(const Result& result) override {
    constexpr std::size_t most_digits = 1000;
    if (result.setting->board_number)
      throw InputError("a b-file is one sequence, and the file holds several boards");
    const std::optional<std::vector<Integer>> terms = terms_of(result);
    if (!terms) {
      note_end_of_sequence(result, note_);
      return false;
    }
    // The first rows of a triangle may have no results.
    if (!axes_.empty()) index_ = index_of(result, std::exchange(axes_, "")[0]).value_or(index_);
    out_ << std::exchange(comment_, "");
    for (const Integer& term : *terms) {
      const std::string digits = digits_of(term);
      if (note_ && digits.size() > most_digits + (term < 0 ? 1 : 0) && !std::exchange(has_long_term_, true))
        note_(fmt::format("term {} has over {} digits, which is more than the OEIS takes in a b-file", index_,
                          most_digits));
      out_ << index_++ << ' ' << digits << '\n';
    }
    return true;
  }

 private:
  std::ostream& out_;
  long index_;
  std::function<void(const std::string&)> note_;
  std::string axes_;  // until the first term
  std::string comment_;
  bool has_long_term_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_bfile_writer(const Request& request, std::ostream& out, const Context& context) {
  return std::make_unique<BfileWriter>(request, out, context);
}

}  // namespace truce
