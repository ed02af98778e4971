// The command `verify`: checks saved results against their certificates. The verifier judges each certificate
// alone. This file finds the certificates, works out what each result claims (an Assertion), and compares
// that claim with the certificates for the same question.

#include "truce/verify.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <iterator>
#include <map>
#include <sstream>

#include "api/certifier.hpp"
#include "api/saved_check.hpp"
#include "question/saved.hpp"
#include "syntax/text.hpp"
#include "verifier/verifier.hpp"
#include "write/writers.hpp"

namespace truce {
namespace {

// What a saved result claims, in the terms of a certificate.
struct Assertion {
  std::string subject;
  std::string question;
  bool is_least = false;
  std::optional<RefutedValue> target{};  // unset if it claims only a placement
  std::optional<long> reached{};

  [[nodiscard]] bool is_better(long a, long b) const { return is_least ? a < b : a > b; }
  [[nodiscard]] bool follows_from(const verifier::Finding& finding) const {
    return finding.is_impossible ||
           (target->value && finding.refuted && !is_better(*finding.refuted, *target->value));
  }
  [[nodiscard]] bool is_beaten_by(const verifier::Finding& finding) const {
    return target && finding.reached && (!target->value || !is_better(*target->value, *finding.reached));
  }
};

void require_that(bool holds, const std::string& otherwise) {
  if (!holds) throw InputError(otherwise);
}

// A reader may rely on any key of a result, so each must follow from the question, bounds and placement.
void require_consistent(const SavedResult& saved, const Board& board) {
  const Question& question = saved.question;
  require_that(Indices(*saved.request).has(saved.indices()),
               "its n is not one that its question asks for, or its m or k is not");
  require_that(saved.rows == board.rows && saved.columns == board.columns,
               "its rows and columns are not those of its question");
  require_that(saved.geometry == board.kind(), "its geometry is not that of its question");
  const bool is_proved = saved.lower == saved.upper;
  require_that(saved.status == (is_proved ? "proved" : "bounded") ||
                   (is_proved && question.count && !saved.has_count && saved.status == "stopped"),
               "its status does not follow from its bounds");
  long pieces = 0;
  for (const std::vector<Square>& group : saved.placement.value_or(Placement())) pieces += std::ssize(group);
  const bool counts_pieces = saved.request->measure == Measure::pieces;
  require_that(
      !saved.k || (counts_pieces ? saved.k == saved.lower && saved.k == saved.upper : saved.k == pieces),
      "its k is not that of its answer");
  require_that(
      saved.cells.empty() || (saved.placement && saved.cells == cells_in_json(*saved.placement, board)),
      "its cells are not those of its placement");
  require_that(question.part.empty(), "it has bounds, and its question is only a part");
  require_that(!saved.colors || question.command == Command::armies, "it has colors, which only armies have");
  if (saved.has_count || (saved.verdict + saved.expected + question.expect).empty()) return;
  require_that(!question.expect.empty(), "it has a verdict, and its question expects nothing");
  Variables variables = saved.indices();
  if (saved.colors) variables['c'] = *saved.colors;
  const Claim claim = ClaimReader(*saved.request).at(variables);
  const Bounds bounds{saved.lower.value_or(0), saved.upper.value_or(0)};
  const Verdict verdict = claim.verdict(saved.lower ? &bounds : nullptr, saved.fits == false);
  require_that(saved.expected == claim.text && saved.verdict == name_of(verdict),
               "its verdict does not follow from its bounds");
}

// Throws InputError or Rejection if the result is wrong in itself, and Halt if it cannot have a certificate.
Assertion assertion_of(const SavedResult& saved) {
  const Question& question = saved.question;
  const bool is_armies = question.command == Command::armies;
  if ((!is_armies && question.command != Command::max && question.command != Command::min) || question.list)
    throw Halt{"only the bounds of armies, max and min have certificates"};
  if (!saved.lower && !saved.upper && !saved.fits) throw Halt{"it claims nothing"};
  const bool is_least = question.command == Command::min;
  const std::optional<long> reached = is_least ? saved.upper : saved.lower;
  std::optional<CertificateHeader> header;
  std::optional<Placement> groups = saved.placement;
  std::string subject;
  Board board;
  if (is_armies) {
    const ArmiesReader reader(saved.request);
    board = reader.board_at(saved.indices());
    const MixedArmies mixed = mixed_armies_of(saved, reader, board);
    header.emplace(mixed);
    Variables variables = saved.indices();
    variables['c'] = mixed.armies();
    subject = describe(*saved.request, {board, variables});
    if (groups && std::ssize(*groups) == mixed.armies())
      groups = mixed.with_size(std::max(0L, reached.value_or(0))).by_group(*groups);
  } else {
    const QueryReader reader(saved.request);
    const Instance asked = reader.at(saved.indices());
    board = asked.query.problem.board;
    header = header_of(asked, *saved.request);
    subject = reader.describe(asked, saved.indices());
  }
  const bool has_bounds = header->has_value() && saved.fits != false;
  require_that(saved.lower.has_value() == has_bounds && saved.upper.has_value() == has_bounds &&
                   groups.has_value() == (saved.fits != false),
               "its bounds and its placement are not those of an answer to its question");
  if (groups) {
    const Check check = std::get<Check>(check_saved(saved).answer);
    require_that(check.passed, check.faults.empty() ? "its placement breaks the rules" : check.faults[0]);
  }
  require_consistent(saved, board);
  std::istringstream own(header->words() + (groups ? header->placement(*groups) : "") + "end");
  const verifier::Finding finding = verifier::verify(own, "", ScopedLimits::poll);
  require_that(!has_bounds || finding.reached == reached,
               "its placement does not have the value that it claims");
  Assertion assertion{subject, finding.question, is_least, {}, finding.reached};
  if (saved.fits == false) assertion.target = RefutedValue();
  if (has_bounds)
    assertion.target = RefutedValue{is_least ? std::max(*saved.lower, -(1L << 62)) - 1
                                             : std::min(*saved.upper, 1L << 62) + 1};
  return assertion;
}

namespace fs = std::filesystem;
using enum Verification::Outcome;

// The path without the ending of a certificate, or nothing if it has none.
std::optional<std::string> stem_of_certificate(const std::string& path) {
  for (const std::string_view ending : {".cert.gz", ".cert"}) {
    if (path.ends_with(ending)) return path.substr(0, path.size() - ending.size());
  }
  return path == "-" ? std::optional("") : std::nullopt;
}

std::vector<std::string> files_at(const std::string& path) try {
  if (path == "-" || (fs::exists(path) && !fs::is_directory(path))) return {path};
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    const fs::path extension = entry.path().extension();
    if (!entry.is_directory() &&
        (stem_of_certificate(entry.path()) || extension == ".json" || extension == ".jsonl"))
      files.push_back(entry.path());
  }
  if (files.empty()) throw InputError(path + " holds no results or certificates");
  std::ranges::sort(files);
  return files;
} catch (const fs::filesystem_error& error) {
  throw InputError(fmt::format("cannot read {}: {}", path, error.code().message()));
}

class Audit {
 public:
  Audit(const Context& context, const std::function<void(const Verification&)>& sink)
      : context_(context), sink_(sink) {}

  // Each file is verified once, even if several paths lead to it.
  void read_certificates(const std::string& path) {
    const auto [file, is_new] = files_.try_emplace(key_of(path), CertificateFile{path});
    if (!is_new) return;
    file->second.failure = guarded(path, [&, &findings = file->second.findings] {
      GzipReader reader(path);
      if (reader.stream().peek() == '{')
        throw InputError("it starts as a result does, not a certificate; give a result as a .json file");
      do {
        const Run run(context_);
        const ScopedLimits limits(&run);
        findings.push_back(
            {verifier::verify(reader.stream(), stem_of_certificate(path).value_or(""), ScopedLimits::poll)});
      } while (!(reader.stream() >> std::ws).eof());
    });
    if (file->second.failure) sink_(*file->second.failure);
  }

  void read_results(const std::string& path) {
    std::vector<SavedResult> results;
    const std::optional<Verification> failure = guarded(path, [&] {
      GzipReader reader(path);
      std::string bytes;
      for (std::istreambuf_iterator<char> byte(reader.stream()), end;
           byte != end && bytes.size() <= most_file_bytes; ++byte)
        bytes += *byte;
      results = read_saved(decode_file(bytes, path), path);
      if (results.empty()) throw InputError("it is empty");
    });
    if (failure) return sink_(*failure);
    for (const SavedResult& saved : results) {
      const std::string place = results.size() > 1 ? fmt::format("{}, line {}", path, saved.line) : path;
      Assertion assertion;
      const std::optional<Verification> fault = guarded(place, [&] { assertion = assertion_of(saved); });
      sink_(fault ? *fault : judged(assertion, saved, path, place));
    }
  }

  void report_lone_certificates() const {
    for (const auto& [key, file] : files_) {
      for (const auto& [finding, is_used] : file.findings) {
        if (!is_used && !file.failure)
          sink_({finding.is_complete ? verified : uncertified, file.path, finding.question, finding.summary});
      }
    }
  }

 private:
  struct CertificateFile {
    struct Entry {
      verifier::Finding finding;
      bool is_used = false;
    };
    std::string path;
    std::vector<Entry> findings{};
    std::optional<Verification> failure{};
  };

  static std::string key_of(const std::string& path) {
    std::error_code ignored;
    return path == "-" ? path : fs::weakly_canonical(fs::absolute(path, ignored), ignored).string();
  }

  // Runs the work under the limits, and returns a report if the work fails or is stopped.
  [[nodiscard]] std::optional<Verification> guarded(const std::string& path,
                                                    const std::function<void()>& work) const try {
    const std::optional<std::string> reason = why_stopped(Run(context_), work);
    return reason ? std::optional(Verification{uncertified, path, "", *reason}) : std::nullopt;
  } catch (const InputError& error) {
    return Verification{wrong, path, "", error.what()};
  } catch (const verifier::Rejection& rejection) {
    return Verification{wrong, path, "", rejection.what()};
  }

  // A folder of proofs may have been moved, so the file is sought beside the result first.
  const CertificateFile* own_certificate(const SavedResult& saved, const fs::path& path) {
    const fs::path named = saved.certificate.file.empty() || saved.certificate.file == "-"
                               ? path.stem().string() + ".cert.gz"
                               : saved.certificate.file;
    for (const fs::path& candidate : {path.parent_path() / named.filename(), path.parent_path() / named,
                                      fs::path(saved.certificate.file)}) {
      std::error_code ignored;
      if (!fs::is_regular_file(candidate, ignored)) continue;
      read_certificates(candidate);
      return &files_.at(key_of(candidate));
    }
    return nullptr;
  }

  Verification judged(const Assertion& assertion, const SavedResult& saved, const std::string& path,
                      const std::string& place) {
    const CertificateFile* own = own_certificate(saved, path);
    const auto verdict = [&](Verification::Outcome outcome, const std::string& finding) {
      return Verification{outcome, place, assertion.subject, finding};
    };
    std::vector<const verifier::Finding*> findings;
    for (auto& [key, file] : files_) {
      for (auto& [finding, is_used] : file.findings) {
        if (file.failure || finding.question != assertion.question) continue;
        is_used = true;
        findings.push_back(&finding);
      }
    }
    for (const verifier::Finding* finding : findings) {
      if (assertion.is_beaten_by(*finding))
        return verdict(wrong, "its bound is false, since " + finding->summary);
    }
    if (own != nullptr && own->failure)
      return verdict(own->failure->outcome, "its certificate " + own->path + " was not accepted");
    const bool names_one = own != nullptr && !saved.certificate.file.empty();
    if (names_one && own->findings[0].finding.question != assertion.question)
      return verdict(wrong, "its certificate " + own->path + " is about another question");
    const std::string& kind = saved.certificate.kind;
    const auto is_of_that_kind = [&](const verifier::Finding* finding) { return finding->kind == kind; };
    if (names_one ? own->findings[0].finding.kind != kind
                  : !kind.empty() && !findings.empty() && std::ranges::none_of(findings, is_of_that_kind))
      return verdict(wrong, fmt::format("its certificate is not of the kind {}", in_quotes(kind)));
    const auto shown = [&](const std::string& finding) {
      return saved.has_count ? verdict(uncertified, finding + "; but a count has no certificate")
                             : verdict(verified, finding);
    };
    if (!assertion.target) return shown("its placement keeps the rules");
    for (const verifier::Finding* finding : findings) {
      if (assertion.follows_from(*finding)) return shown(finding->summary);
    }
    if (names_one)
      return verdict(wrong, "its certificate shows only that " + own->findings[0].finding.summary);
    return verdict(uncertified, fmt::format("{}its bound has no certificate",
                                            assertion.reached ? "its placement keeps the rules, but " : ""));
  }

  const Context& context_;
  const std::function<void(const Verification&)>& sink_;
  std::map<std::string, CertificateFile> files_;
};

}  // namespace

// Standard input is read first, since the program that writes to it may be writing the other files too.
void verify(const std::vector<std::string>& paths, const Context& context,
            const std::function<void(const Verification&)>& sink) {
  if (paths.empty()) throw InputError("verify needs a result, a certificate or a folder");
  Audit audit(context, sink);
  if (std::ranges::count(paths, "-") > 0) audit.read_certificates("-");
  std::vector<std::string> files;
  for (const std::string& path : paths) std::ranges::move(files_at(path), std::back_inserter(files));
  for (const std::string& file : files) {
    if (stem_of_certificate(file)) audit.read_certificates(file);
  }
  for (const std::string& file : files) {
    if (!stem_of_certificate(file)) audit.read_results(file);
  }
  audit.report_lone_certificates();
}

std::vector<Verification> verify(const std::vector<std::string>& paths, const Context& context) {
  std::vector<Verification> all;
  verify(paths, context, [&](const Verification& verification) { all.push_back(verification); });
  return all;
}

}  // namespace truce
