// The engine for the Python package. A question runs on a thread of its own, which never touches Python, and
// Python waits for its results in short spells without the GIL. So Ctrl-C and callbacks are plain Python.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <sstream>
#include <thread>

#include "read/saved.hpp"
#include "run/checkpoint.hpp"
#include "truce/truce.hpp"

namespace py = pybind11;

namespace truce {
namespace {

class Asking {
 public:
  Asking(Question question, Context context) : context_(std::move(context)) {
    context_.interrupt = &closed_;
    context_.on_progress = [this](const Progress& progress) {
      const std::lock_guard lock(mutex_);
      progress_ = progress;
    };
    thread_ = std::thread([this, question = std::move(question)] { run(question); });
  }
  Asking(const Asking&) = delete;
  Asking& operator=(const Asking&) = delete;
  ~Asking() { close(); }

  // Nothing if no result came in time. Throws the question's error, or StopIteration at its end.
  std::optional<Result> next(double seconds) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                      [this] { return ended_ || !results_.empty(); });
    if (results_.empty() && ended_) error_ ? std::rethrow_exception(error_) : throw py::stop_iteration();
    if (results_.empty()) return std::nullopt;
    Result result = std::move(results_.front());
    results_.pop_front();
    changed_.notify_all();
    return result;
  }

  std::optional<Progress> take_progress() {
    const std::lock_guard lock(mutex_);
    return std::exchange(progress_, std::nullopt);
  }

  void close() {
    {
      const std::lock_guard lock(mutex_);
      closed_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) thread_.join();
  }

 private:
  static constexpr std::size_t most_waiting = 64;

  void run(const Question& question) {
    std::exception_ptr error;
    try {
      answer(question, context_, [this](const Result& result) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closed_ || results_.size() < most_waiting; });
        results_.push_back(result);
        changed_.notify_all();
        return !closed_;
      });
    } catch (...) {
      error = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    error_ = error;
    ended_ = true;
    changed_.notify_all();
  }

  Context context_;
  std::atomic<bool> closed_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Result> results_;
  std::optional<Progress> progress_;
  std::exception_ptr error_;
  bool ended_ = false;
  std::thread thread_;
};

std::string written(const Result& result, const std::string& format) {
  std::ostringstream out;
  const auto writer = make_writer(format, *result.question, out);
  writer->add(result);
  writer->finish();
  return out.str();
}

// Python's own conversion from decimal is quadratic, and refuses more than 4300 digits.
py::object integer(const std::string& decimal) {
  return py::module_::import("builtins").attr("int")(Integer(decimal, 10).get_str(16), 16);
}

// The exceptions are defined in Python, so that they survive the trip from a worker.
void translate(
    std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature
  const auto raise = [](const char* name, const std::string& message) {
    const py::object text = py::bytes(message).attr("decode")("utf-8", "replace");
    PyErr_SetObject(py::module_::import("truce._errors").attr(name).ptr(), text.ptr());
  };
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    raise("InputError", error.what());
  } catch (const OutputError& error) {
    raise("OutputError", error.what());
  } catch (const InternalError& error) {
    raise("InternalError", error.what());
  }
}

}  // namespace
}  // namespace truce

PYBIND11_MODULE(_engine, module) {
  using namespace truce;
  using Unlocked = py::call_guard<py::gil_scoped_release>;
  py::register_local_exception_translator(translate);

  py::class_<Question>(module, "Question")
      .def(py::init(
          [](const std::string& json, std::optional<std::string> board, std::optional<std::string> expect) {
            Question question = read_question(json);
            question.board_text = std::move(board);
            question.expect_text = std::move(expect);
            return question;
          }));
  py::class_<Context>(module, "Context")
      .def(py::init([](int threads, std::optional<double> seconds, std::uint64_t memory, bool force,
                       std::string checkpoint, std::string proof) {
        return Context{threads, seconds, memory, force, std::move(checkpoint), std::move(proof)};
      }));
  py::class_<Progress>(module, "Progress")
      .def_readonly("activity", &Progress::activity)
      .def_readonly("share", &Progress::share)
      .def_readonly("time_left", &Progress::time_left);
  py::class_<Result>(module, "Result").def("written", written, Unlocked());
  py::class_<Asking>(module, "Asking")
      .def(py::init<Question, Context>())
      .def("next", &Asking::next, Unlocked())
      .def("take_progress", &Asking::take_progress)
      .def("close", &Asking::close, Unlocked());

  module.attr("version") = version();
  module.def("options", [] {
    std::map<std::string_view, bool> is_switch;
    for (const Option& option : options()) is_switch[option.key] = option.value.empty();
    return is_switch;
  });
  module.def("board_names_a_file", board_names_a_file);
  module.def("expect_names_a_file", expect_names_a_file);
  module.def("integer", integer);
  module.def(
      "merge",
      [](const std::vector<std::pair<std::string, std::string>>& named) {
        std::vector<PartFile> files;
        for (const auto& [name, text] : named) files.push_back({name, text});
        return merge(files);
      },
      Unlocked());
  module.def("read_checkpoint", [](const std::string& path) {
    const std::string bytes = read_checkpoint(path);
    std::vector<py::bytes> fields;
    if (bytes.empty()) return fields;
    for (const std::string_view field : parse_checkpoint(bytes, path))
      fields.emplace_back(field.data(), field.size());
    return fields;
  });
  module.def(
      "write_checkpoint",
      [](const std::string& path, const std::vector<std::string>& fields) {
        write_checkpoint(path, std::vector<std::string_view>(fields.begin(), fields.end()));
      },
      Unlocked());
}
