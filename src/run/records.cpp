#include "run/records.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "truce/error.hpp"

namespace truce {
namespace {

using Json = nlohmann::json;

constexpr std::string_view hex_digits = "0123456789abcdef";

// Writes the flags in hexadecimal, four to a digit, with the first of the four in the lowest bit.
std::string text_of(const std::vector<bool>& done) {
  std::string text((done.size() + 3) / 4, 0);
  for (std::size_t part = 0; part < done.size(); ++part) text[part / 4] |= done[part] ? 1 << part % 4 : 0;
  for (char& digit : text) digit = hex_digits[digit];
  return text;
}

JobRecord job_record_of(const Json& json) {
  const auto parts = json.at("parts").get<std::size_t>();
  const auto done = json.at("done").get<std::string>();
  if (parts > 4 * done.size() || done.find_first_not_of(hex_digits) != std::string::npos) {
    throw InputError("its list of finished parts is damaged");
  }
  JobRecord record;
  for (std::size_t part = 0; part < parts; ++part) {
    record.done.push_back((hex_digits.find(done[part / 4]) >> part % 4 & 1) != 0);
  }
  for (const Json& sum : json.at("sums")) {
    if (record.sums.emplace_back().set_str(sum.get<std::string>(), 16) != 0)
      throw InputError("a sum is damaged");
  }
  return record;
}

// Combines two processes' records of one job. Usually they did different parts of it, and their sums are
// added. But a job that was not shared out may have been done in full by both, and must count only once.
void join_jobs(JobRecord& ours, const JobRecord& theirs) {
  if (ours.done.size() != theirs.done.size()) throw InputError("it divides the work in another way");
  if (ours.done == theirs.done) {
    if (ours.sums != theirs.sums)
      throw InputError("it and another part have different results for the same work");
    return;
  }
  if (theirs.is_complete()) ours = theirs;
  if (ours.is_complete()) return;
  const bool is_sum = !ours.sums.empty() || !theirs.sums.empty();
  for (std::size_t part = 0; part < ours.done.size(); ++part) {
    if (is_sum && ours.done[part] && theirs.done[part])
      throw InputError("it repeats the work of another part");
    ours.done[part] = ours.done[part] || theirs.done[part];
  }
  add_to(ours.sums, theirs.sums);
}

}  // namespace

void add_to(Sums& total, const Sums& term, const mpz_class& weight) {
  if (total.size() < term.size()) total.resize(term.size());
  for (std::size_t i = 0; i < term.size(); ++i) total[i] += weight * term[i];
}

bool JobRecord::is_complete() const {
  return std::find(done.begin(), done.end(), false) == done.end();
}

Records Records::parse(std::string_view text) try {
  const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) {
    return depth < 8 ? true : throw InputError("its work is nested too deeply");
  };
  const Json json = Json::parse(text, is_shallow);
  Records records;
  for (const auto& item : json.at("accounts").items()) records.jobs[item.key()] = job_record_of(item.value());
  json.at("notes").get_to(records.notes);
  return records;
} catch (const Json::exception&) {
  throw InputError("its record of work is damaged");
}

std::string Records::text() const {
  Json json{{"accounts", Json::object()}, {"notes", notes}};
  for (const auto& [key, record] : jobs) {
    Json sums = Json::array();
    for (const mpz_class& sum : record.sums) sums.push_back(sum.get_str(16));
    json["accounts"][key] = {{"parts", record.done.size()}, {"done", text_of(record.done)}, {"sums", sums}};
  }
  return json.dump();
}

void Records::join(const Records& other) {
  for (const auto& [key, record] : other.jobs) {
    if (const auto [ours, is_new] = jobs.try_emplace(key, record); !is_new) join_jobs(ours->second, record);
  }
  for (const auto& [key, texts] : other.notes)
    notes[key].insert(notes[key].end(), texts.begin(), texts.end());
}

}  // namespace truce
