// The explorer's HTTP server. It holds no state: each question goes to a child process of its own, so that
// the question can be limited and cancelled whatever it is doing.

#include <fcntl.h>
#include <fmt/ranges.h>
#include <httplib.h>
#include <poll.h>
#include <spawn.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <mutex>
#include <numeric>
#include <optional>
#include <semaphore>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "base/text_stream.hpp"
#include "serve/limits.hpp"
#include "truce/error.hpp"
#include "write/embedded.hpp"
#include "write/picture/formats.hpp"
#include "write/picture/shapes.hpp"

namespace truce::serve {
namespace {

// A child process that is given some input and then read from. The destructor kills it if it still runs.
class Child {
 public:
  // Throws OutputError if the process cannot be started.
  Child(std::vector<std::string> arguments, const std::string& input);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Returns the whole lines that arrive within the wait, if any, or nullopt once the output has ended.
  std::optional<std::string> read_lines(std::chrono::milliseconds wait);

  // Kills the process unless its output has ended, and waits for it. Returns whether it succeeded.
  bool finish();

 private:
  pid_t pid_ = 0;
  int socket_ = -1;
  bool ended_ = false;
  std::string unfinished_line_;
};

Child::Child(std::vector<std::string> arguments, const std::string& input) {
  // Children start one at a time, so that none inherits another's sockets before they are marked to close.
  static std::mutex starting;
  std::unique_lock lock(starting);
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) throw OutputError(std::strerror(errno));
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  socket_ = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  std::vector<char*> words;
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  const int error = posix_spawnp(&pid_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  lock.unlock();
  if (error != 0) {
    close(socket_);
    throw OutputError(std::strerror(error));
  }
  send(socket_, input.data(), input.size(), 0);  // the server ignores SIGPIPE
  shutdown(socket_, SHUT_WR);
}

Child::~Child() {
  finish();
  close(socket_);
}

std::optional<std::string> Child::read_lines(std::chrono::milliseconds wait) {
  pollfd readable{socket_, POLLIN, 0};
  while (poll(&readable, 1, static_cast<int>(wait.count())) > 0) {
    char block[1 << 16];
    const ssize_t length = read(socket_, block, sizeof block);
    ended_ = length <= 0;
    if (ended_) return std::nullopt;
    const std::string_view text(block, length);
    const std::size_t end = text.rfind('\n') + 1;
    unfinished_line_ += text.substr(0, end > 0 ? end : text.size());
    if (end > 0) return std::exchange(unfinished_line_, std::string(text.substr(end)));
  }
  return "";
}

bool Child::finish() {
  if (pid_ == 0) return false;
  if (!ended_) kill(pid_, SIGKILL);
  int status = 0;
  return waitpid(std::exchange(pid_, 0), &status, 0) > 0 && status == 0;
}

using httplib::Request;
using httplib::Response;

constexpr std::size_t most_request_bytes = 1 << 16;
// A client holds a thread while it sends its request, however slowly.
constexpr int most_waiting_clients = 256;
constexpr const char* address = "127.0.0.1";

void refuse(Response& response, int status, const std::string& why) {
  response.status = status;
  response.set_content(why, "text/plain; charset=utf-8");
}

// Each client gets a thread when it comes. A full pool would take gigabytes of address space for stacks.
class ThreadForEachClient final : public httplib::TaskQueue {
 public:
  using Accepted = decltype(std::declval<TaskQueue&>().enqueue({}));  // void in older versions

  explicit ThreadForEachClient(int most) : most_(most), free_(most) {}

  Accepted enqueue(std::function<void()> client) override {
    const auto serve_it = [this, client = std::move(client)] {
      client();
      free_.release();
    };
    free_.acquire();
    try {
      std::thread(serve_it).detach();
    } catch (const std::system_error&) {
      serve_it();
    }
    return static_cast<Accepted>(true);
  }

  void shutdown() override {
    for (int i = 0; i < most_; ++i) free_.acquire();
  }

 private:
  int most_;
  std::counting_semaphore<> free_;
};

// Other users of the machine can reach the port too, but they do not see the address that holds this token.
std::string new_token() {
  std::array<unsigned char, 24> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) throw OutputError("the system gives no random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// A constant-time comparison, which takes as long wherever the two tokens differ.
bool has_token(const Request& request, const std::string& token) {
  const std::string given = request.get_param_value("token");
  return given.size() == token.size() &&
         std::inner_product(given.begin(), given.end(), token.begin(), 0, std::bit_or(), std::bit_xor()) == 0;
}

// Another site can make a browser send requests here, and by DNS rebinding can read the answers. The Origin
// or Host header gives such a request away.
bool admit(const Request& request, Response& response, int port) {
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
  if (host != address + suffix && host != "localhost" + suffix) {
    refuse(response, 403, "This server answers only to localhost.");
  } else if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    refuse(response, 403, "This server answers only its own page.");
  } else if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
             (request.method != "GET" && request.method != "HEAD" && !request.has_header("Content-Length"))) {
    refuse(response, 411, "A request must be sent plainly, with its length.");
  } else if (std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) >
             most_request_bytes) {
    refuse(response, 413, fmt::format("The request is over the limit of {} bytes.", most_request_bytes));
  } else {
    return true;
  }
  return false;
}

void send_file(const Request& request, Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  const std::optional<std::string_view> file = embedded_file(name);
  if (!file) return refuse(response, 404, "There is no such page.");
  std::string content(*file);
  constexpr std::string_view slot = "<defs></defs>";
  if (const std::size_t at = content.find(slot); at != std::string::npos) {
    TextStream glyphs;
    picture::write_svg_glyphs(glyphs, picture::glyphs);
    content.replace(at, slot.size(), glyphs.str());
  }
  const char* type = name.ends_with(".js")    ? "text/javascript"
                     : name.ends_with(".css") ? "text/css"
                                              : "text/html";
  response.set_content(content, fmt::format("{}; charset=utf-8", type).c_str());
}

// A running question, which holds one of the places for jobs.
class Computation {
 public:
  Computation(std::atomic<int>& running, const Limits& limits, const char* program,
              const std::string& question)
      : place_(&running, [](std::atomic<int>* count) { --*count; }),
        deadline_(std::chrono::steady_clock::now() + std::chrono::duration<double>(limits.seconds + 2)),
        child_({program, worker_word, std::to_string(limits.seconds), std::to_string(limits.bytes)},
               question) {}

  // While the child is silent this sends empty lines, since a failed write shows that the client has gone.
  bool relay(httplib::DataSink& sink) {
    const bool is_late = std::chrono::steady_clock::now() > deadline_;
    if (const std::optional<std::string> lines =
            is_late ? std::nullopt : child_.read_lines(std::chrono::milliseconds(100))) {
      return lines->empty() ? sink.write("\n", 1) : sink.write(lines->data(), lines->size());
    }
    constexpr std::string_view ended =
        R"({"error":"The question passed this server's limit of time or memory."})"
        "\n";
    if (!child_.finish() && !sink.write(ended.data(), ended.size())) return false;
    sink.done();
    return true;
  }

 private:
  std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int>*)> place_;
  std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>> deadline_;
  Child child_;
};

// A port of 0 is any free one.
void serve(int port, const Limits& limits, const char* program) {
  httplib::Server server;
  std::atomic<int> running = 0;
  const std::string token = new_token();
  server.new_task_queue = [&] { return new ThreadForEachClient(limits.jobs + most_waiting_clients); };
  server.set_keep_alive_timeout(2);
  server.set_read_timeout(2);
  server.set_keep_alive_max_count(1);  // or the unread body of a refused request could pass for the next one
  server.set_payload_max_length(most_request_bytes);
  socket_t listener{};
  server.set_socket_options([&](socket_t socket) {  // the default would share a port that is in use
    listener = socket;
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "no-referrer"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    using Handling = httplib::Server::HandlerResponse;
    return admit(request, response, port) ? Handling::Unhandled : Handling::Handled;
  });
  server.Get("/[a-z.]{0,40}", send_file);
  server.Post("/ask", [&](const Request& request, Response& response) {
    if (!has_token(request, token))
      return refuse(response, 403,
                    "Open the address that truce serve printed, with its token, and then this link again.");
    if (!request.get_header_value("Content-Type").starts_with("application/json"))
      return refuse(response, 415, "A question is JSON.");
    if (++running > limits.jobs) {
      --running;
      return refuse(
          response, 503,
          fmt::format("The server is busy with {} questions. Stop one, or try again.", limits.jobs));
    }
    const auto job = std::make_shared<Computation>(running, limits, program, request.body);
    response.set_chunked_content_provider(
        "application/x-ndjson", [job](std::size_t, httplib::DataSink& sink) { return job->relay(sink); });
  });

  const bool is_bound =
      port == 0 ? (port = server.bind_to_any_port(address)) > 0 : server.bind_to_port(address, port);
  if (!is_bound)
    throw InputError(fmt::format("cannot listen on port {}; choose another with --port, or 0 for any", port));
  // With httplib's backlog of 5, a burst of clients would wait a second.
  listen(listener, most_waiting_clients);
  std::cout << fmt::format("http://{}:{}/?token={}", address, port, token) << std::endl;
  std::cerr << "truce: open that address in a browser; Ctrl-C ends the server\n";
  if (!server.listen_after_bind()) throw OutputError("the server's socket failed");
}

}  // namespace
}  // namespace truce::serve

int main(int argc, char** argv) try {
  if (argc != 6) throw truce::InputError("start this program with: truce serve");
  std::signal(SIGPIPE, SIG_IGN);
  truce::serve::serve(std::stoi(argv[2]), {std::stod(argv[3]), std::stod(argv[4]), std::stoi(argv[5])},
                      argv[1]);
} catch (const std::exception& error) {
  std::cerr << "truce: " << error.what() << '\n';
  return 2;
}
