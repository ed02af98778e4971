// Declares the commands and options to CLI11, and parses the command line.
#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "api/output.hpp"
#include "cli/help.hpp"
#include "cli/usage.hpp"
#include "request/options.hpp"
#include "syntax/text.hpp"
#include "truce/error.hpp"
#include "truce/question.hpp"

namespace truce::cli {
namespace {

// Whether the file is named like an OEIS b-file, such as b123456.txt.
bool is_named_as_bfile(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename();
  return name.size() == 11 && name.starts_with('b') && is_digits(name.substr(1, 6)) && name.ends_with(".txt");
}

// Formats the help with the examples first, since they are what most readers came for.
class ExamplesFirst : public CLI::Formatter {
 public:
  explicit ExamplesFirst(std::string_view examples) : examples_(examples) { column_width(32); }
  std::string make_description(const CLI::App* app) const override {
    return "Examples:\n" + examples_ + "\n" + app->get_description() + "\n\n";
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_size() == 0 || option->get_positional() ? "" : " " + option->get_type_name();
  }

 private:
  std::string examples_;
};

// A number, then a unit from a table; the unit may be left out.
double read_quantity(const std::string& text, const std::map<std::string, double>& units,
                     const std::string& option, const std::string& example) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const auto unit = units.find(CLI::detail::to_lower(CLI::detail::trim_copy(end)));
  if (end == text.c_str() || !std::isfinite(number) || number < 0 || unit == units.end() ||
      number * unit->second > 1e18) {
    throw InputError(option + " '" + text + "': write it as " + example);
  }
  return number * unit->second;
}

double read_seconds(const std::string& text) {
  return read_quantity(text, {{"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}}, "--time",
                       "seconds, or as 10m or 2h");
}

std::uint64_t read_bytes(const std::string& text) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  double scale = 1;
  for (const std::string prefix : {"k", "m", "g", "t"})
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = scale *= 1024;
  const double bytes = read_quantity(text, units, "--memory", "a size such as 500M or 4G");
  if (bytes < 1 << 20)
    throw InputError("--memory '" + text + "' is below the least of 1M; give a unit, as in 4G");
  return static_cast<std::uint64_t>(bytes);
}

// The format of a file, unless one was `given`. A name with no extension, or with a number for one, holds
// text. If a format is given, any extension will do, except that of a binary format.
std::string format_of(const std::string& path, const std::string& given) {
  constexpr std::string_view binary[] = {".png",  ".pdf", ".jpg", ".jpeg", ".gif",  ".bmp", ".tif", ".tiff",
                                         ".webp", ".eps", ".ps",  ".xls",  ".xlsx", ".ods", ".doc", ".docx",
                                         ".odt",  ".npy", ".gz",  ".xz",   ".bz2",  ".zst", ".zip"};
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (!given.empty() && std::ranges::count(binary, extension) == 0) return given;
  if (has_only(extension, ".0123456789")) return "text";
  std::string known;
  for (const Format& format : all_formats) {
    if (std::ranges::count(format.extensions, extension) > 0) return std::string(format.name);
    known += " " + std::string(format.extensions[0]);
  }
  throw InputError("-o " + path + ": truce cannot write a " + extension + " file; it writes" + known);
}

std::string names_of_formats(Command command) {
  std::string names;
  for (const std::string& format : formats_of(command)) names += (names.empty() ? "" : ", ") + format;
  return names.replace(names.rfind(','), 1, " or");
}

void add_question(CLI::App& app, Command command, Question& question) {
  const auto not_empty = [](const std::string& value) { return value.empty() ? "needs a value" : ""; };
  const bool checks = command == Command::check;
  app.add_option(checks ? "PIECE" : "PIECES", question.pieces,
                 checks ? "The piece that letters and digits stand for; leave it out for KQRBNP"
                        : "A name such as knight, or as below")
      ->required(!checks);
  app.add_option(checks ? "FILE" : "BOARD", question.board,
                 checks ? "A drawn position, a saved JSON result, 'Qa1 Qb3', fen:..., or - for standard input"
                        : "A size such as 8, 4x9 or n; fen:...; a file; or - for standard input")
      ->required(!checks);
  for (const Option& option : options()) {
    if (!takes(command, option)) continue;
    if (const auto* flag = std::get_if<bool Question::*>(&option.member)) {
      app.add_flag(std::string(option.flags), question.**flag, std::string(option.help))
          ->group(std::string(option.topic));
    } else {
      CLI::Option* added = app.add_option(std::string(option.flags), question.*std::get<0>(option.member),
                                          std::string(option.help));
      added->type_name(std::string(option.value))->check(not_empty)->group(std::string(option.topic));
      if (option.key == "each") added->join(';');
    }
  }
}

// Adds the options for output, limits and proofs. `command` is unset for `merge`.
void add_running(CLI::App& app, std::optional<Command> command, Arguments& arguments) {
  Context& context = arguments.context;
  const auto add = [&](const char* flags, const char* value, const std::string& help,
                       const std::function<void(const std::string&)>& set) {
    app.add_option_function<std::string>(flags, set, help)->type_name(value);
  };
  app.option_defaults()->group("Output");
  add("--format", "NAME",
      command ? names_of_formats(*command) : "Any format of the command that made the parts",
      [&](const std::string& text) { arguments.format = text; });
  add("-o,--output", "FILE", "Write to a file, in the format of its extension",
      [&](const std::string& text) { arguments.output = text; });
  app.add_flag("--greyscale,--grayscale", arguments.style.greyscale, "Draw pictures without colour");
  CLI::Option* document = app.add_flag_callback(
      "--document", [&] { arguments.style.is_document = true; }, "Write LaTeX as a whole document");
  app.add_flag_callback(
         "--fragment", [&] { arguments.style.is_document = false; }, "Write LaTeX or TikZ for \\input")
      ->excludes(document);
  app.option_defaults()->group("Methods and limits");
  add("--threads", "T", "Threads to use (default: all)", [&](const std::string& text) {
    const double threads = read_quantity(text, {{"", 1}}, "--threads", "a whole number from 1 to 4096");
    if (threads < 1 || threads > 4096 || threads != std::floor(threads))
      throw InputError("--threads must be a whole number from 1 to 4096");
    context.threads = static_cast<int>(threads);
  });
  add("--time", "SECONDS",
      "Limit for each result; 0 is none (default: 60 for armies and make, 10 for --estimate, else none)",
      [&](const std::string& text) { context.seconds = read_seconds(text); });
  app.add_option("--ticks", context.ticks)->group("");  // for tests, and so left out of the help
  add("--memory", "SIZE", "Limit such as 4G (default: most of the machine's)",
      [&](const std::string& text) { context.memory = read_bytes(text); });
  app.add_flag("--force", context.force, "Run even what is estimated to be out of reach");
  if (command != Command::list && command != Command::explain && command != Command::check &&
      command != Command::make) {
    add("--checkpoint", "FILE", "Keep the work in this file, and resume from it",
        [&](const std::string& text) {
          if (text.empty()) throw InputError("--checkpoint needs the name of a file");
          context.checkpoint = text;
        });
  }
  const bool optimises = command == Command::armies || command == Command::max || command == Command::min;
  if (optimises || command == Command::count)
    app.add_flag("--plan", arguments.only_plans, "Print each method's estimate, and run none of them");
  if (optimises) {
    add("--proof", "DIR", "Write the result and a certificate of its bound; - streams the certificate",
        [&](const std::string& text) {
          if (text.empty()) throw InputError("--proof needs the name of a folder");
          if (text == "-") {
            context.proof_stream = &std::cout;
          } else {
            context.proof_directory = text;
          }
        });
  }
}

void add_serve(CLI::App& app, Arguments& arguments) {
  CLI::App& serve = *app.add_subcommand("serve", "Serve the explorer page, on this machine alone.");
  serve.formatter(std::make_shared<ExamplesFirst>(serve_examples));
  serve.preparse_callback([&](std::size_t) { arguments.port = 8064; });
  serve
      .add_option_function<int>(
          "--port", [&](int port) { arguments.port = port; }, "The port (default 8064); 0 is any free one")
      ->type_name("P")
      ->check(CLI::Range(0, 65535));
  serve.add_option("--time", arguments.limits.seconds, "Limit for each request (default 60)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.1, 1e6));
  serve
      .add_option_function<std::string>(
          "--memory",
          [&](const std::string& text) { arguments.limits.bytes = static_cast<double>(read_bytes(text)); },
          "Limit for each request (default 1G)")
      ->type_name("SIZE");
  serve.add_option("--jobs", arguments.limits.jobs, "The most requests at once (default 4)")
      ->type_name("J")
      ->check(CLI::Range(1, 256));
}

void add_merge(CLI::App& app, Arguments& arguments) {
  CLI::App& merge = *app.add_subcommand("merge", "Give the answer from the results of --part runs.");
  merge.formatter(std::make_shared<ExamplesFirst>(merge_examples));
  merge.footer(std::string(exit_help));
  merge.add_option("FILE", arguments.part_files, "What the parts wrote, in any order; - is standard input")
      ->required();
  add_running(merge, std::nullopt, arguments);
}

void add_verify(CLI::App& app, Arguments& arguments) {
  CLI::App& verify = *app.add_subcommand("verify", "Check saved optima and their certificates.");
  verify.formatter(std::make_shared<ExamplesFirst>(verify_examples));
  verify.footer(std::string(verify_exit_help));
  verify
      .add_option("PATH", arguments.verified,
                  "Results, certificates and folders of them; - is a stream of certificates")
      ->required();
  verify.add_option("--format", arguments.format, "text or json")
      ->type_name("NAME")
      ->check(CLI::IsMember({"text", "json"}));
  verify
      .add_option_function<std::string>(
          "--time", [&](const std::string& text) { arguments.context.seconds = read_seconds(text); },
          "Limit for each certificate (default: none)")
      ->type_name("SECONDS");
  verify
      .add_option_function<std::string>(
          "--memory", [&](const std::string& text) { arguments.context.memory = read_bytes(text); },
          "Limit such as 4G (default: most of the machine's)")
      ->type_name("SIZE");
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("truce counts, lists and maximises placements of chess pieces, exactly.", "truce");
  app.formatter(std::make_shared<ExamplesFirst>(general_examples));
  app.footer("truce COMMAND --help gives more examples, and the options.");
  app.set_version_flag("--version", "truce " + std::string(version()));
  app.require_subcommand(1);
  for (const CommandHelp& help : command_help()) {
    CLI::App& command = *app.add_subcommand(std::string(name_of(help.command)), std::string(help.summary));
    command.formatter(std::make_shared<ExamplesFirst>(help.examples));
    command.footer(std::string(input_help) + std::string(exit_help));
    command.callback([&arguments, &help] { arguments.question.command = help.command; });
    add_question(command, help.command, arguments.question);
    add_running(command, help.command, arguments);
  }
  add_verify(app, arguments);
  add_merge(app, arguments);
  add_serve(app, arguments);
  const Words words = in_usual_words({argv + 1, argv + argc});
  std::optional<std::string> error;
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& done) {
    app.exit(done);
    return std::nullopt;
  } catch (const CLI::ParseError& failure) {
    error = fmt::format("{}; see truce {}--help", failure.what(),
                        words[0].starts_with('-') ? "" : words[0] + " ");
  }
  // CLI11 accepts `count 8 queens`, so its success does not settle the matter.
  if (const auto fault = usage_fault(app, words); fault || error) throw InputError(fault ? *fault : *error);

  if (arguments.port || !arguments.verified.empty()) return arguments;
  Question& question = arguments.question;
  if (question.command == Command::check && question.board.empty())
    std::swap(question.pieces, question.board);
  if (question.board.empty() && arguments.part_files.empty())
    throw InputError("a board or a file is required");
  if (arguments.output == "-") arguments.output.clear();
  if (arguments.format.empty() && is_named_as_bfile(arguments.output))
    std::cerr << "truce: " + arguments.output + " is written as text; for the OEIS, add --format bfile\n";
  arguments.format = format_of(arguments.output, arguments.format);
  return arguments;
}

}  // namespace truce::cli
