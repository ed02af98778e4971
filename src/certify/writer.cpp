#include "certify/writer.hpp"

#include "truce/error.hpp"

namespace truce {

CertificateWriter::CertificateWriter(const CertificateHeader& header, std::string stem, std::ostream* stream)
    : header_(header), files_{std::move(stem)}, stream_(stream) {
  if (stream_ != nullptr) *stream_ << header_.words();
}

std::unique_ptr<AtomicGzipFile> CertificateWriter::new_file() const {
  if (stream_ != nullptr) return nullptr;
  auto file = std::make_unique<AtomicGzipFile>(files_.stem + ".cert.gz");
  file->stream() << header_.words();
  return file;
}

bool CertificateWriter::refute(RefutedValue target, const Evidence& evidence, Run& run) {
  constexpr const char* given_up = "\nabandoned\n";
  std::unique_ptr<AtomicGzipFile> file = new_file();
  std::ostream& out = file ? file->stream() : *stream_;
  out << "refute " << target.words() << ' ' << evidence.kind << '\n';
  try {
    if (!evidence.write(out, run)) {
      out << given_up;
      return false;
    }
  } catch (const Halt&) {
    out << given_up;
    throw;
  }
  kept_ = std::move(file);
  target_ = target;
  kind_ = evidence.kind;
  return true;
}

Certificate CertificateWriter::finish(const std::optional<Placement>& groups, bool is_complete,
                                      const std::string& stem) {
  if (!kept_ && is_complete) kept_ = new_file();
  const std::string ending = (groups ? header_.placement(*groups) : "") + "end\n";
  if (stream_ != nullptr && !(*stream_ << ending << std::flush))
    throw OutputError("cannot write the certificate to its stream");
  if (!is_complete) return {};
  if (kept_) {
    kept_->stream() << ending;
    std::vector<std::pair<AtomicFile*, const char*>> files{{&kept_->finish(), ".cert.gz"}};
    if (kind_ == "drat")
      files.insert(files.begin(), {{files_.formula.get(), ".cnf"}, {files_.refutation.get(), ".drat"}});
    for (const auto& [file, extension] : files) file->flush();  // so that a full disk replaces none
    for (const auto& [file, extension] : files) file->commit_as(stem + extension);
  }
  return {kind_.empty() ? "placement" : kind_, kept_ ? stem + ".cert.gz" : "-"};
}

}  // namespace truce
