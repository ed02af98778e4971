// Parts, checkpoints and second opinions, held against plain runs.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <unistd.h>

#include <filesystem>
#include <sstream>

#include "run/checkpoint.hpp"
#include "run/parts.hpp"
#include "run/threads.hpp"
#include "run/work_log.hpp"
#include "support.hpp"

namespace truce::test {
namespace {

Question merged_from_parts(Question question, int parts) {
  std::vector<PartFile> files;
  for (int part = parts; part >= 1; --part) {
    question.part = fmt::format("{}/{}", part, parts);
    const Result result = only_result(question, 1 + part % 2);
    if (result.status() != Status::partial) throw std::logic_error("a part gave an answer");
    std::ostringstream out;
    make_writer("json", question, out)->add(result);
    files.push_back({question.part, out.str()});
  }
  return merge(files);
}

Question any_armies() {
  Question question = ask(Command::armies, any_piece(), "");
  set_any_board(question, {.most_squares = 25});
  question.colors = std::to_string(pick(2, 4));
  question.method = one_of({"", "separator", "sat"});
  return question;
}

// Often a forced method, which starts from nothing and so has to find the set as well as prove it.
Question any_max() {
  Question question = ask(Command::max, any_piece(), "");
  set_any_board(question, {.most_squares = 36});
  question.method = one_of({"", "branching", "sat"});
  return question;
}

struct TemporaryFile {
  const std::string path = std::filesystem::temp_directory_path() / fmt::format("truce-test-{}", getpid());
  ~TemporaryFile() { std::filesystem::remove(path); }
};

TEST(Parts, MergeToThePlainCount) {
  for_all(300, [] {
    Question question = any_count(16);
    std::vector<Integer> plain;
    question.method = one_of({"", "search", "walk", "sweep", "rook-board", "bitsets"});
    if (!counts_by(question.method, question, plain)) question.method.clear();
    RC_LOG() << show(question);
    RC_ASSERT(counts_of(merged_from_parts(question, pick(1, 5))) == counts_of(question));
  });
}

TEST(Parts, ShareALongSweepByPrimes) {
  for (const char* k : {"any", "each", "60"}) {
    Question question = ask(Command::count, "king", "3x70", k);
    question.connected = question.dominating = true;
    question.method = "general-sweep";
    EXPECT_EQ(counts_of(merged_from_parts(question, 3)), counts_of(question)) << k;
  }
}

TEST(Parts, MergeToThePlainArmies) {
  for_all(150, [] {
    Question question = any_armies();
    question.count = one_in(4);
    question.up_to_symmetry = question.count && one_in(2);
    RC_LOG() << show(question);
    const Result merged = only_result(merged_from_parts(question, pick(1, 5)));
    const Armies plain = std::get<Armies>(only_result(question).answer);
    RC_ASSERT(merged.status() == Status::proved);
    RC_ASSERT(std::get<Armies>(merged.answer).bounds->lower == plain.bounds->lower);
    RC_ASSERT(std::get<Armies>(merged.answer).count == plain.count);
  });
}

TEST(Parts, MergeToThePlainLargestSet) {
  for_all(150, [] {
    const Question question = any_max();
    RC_LOG() << show(question);
    const Result merged = only_result(merged_from_parts(question, pick(1, 5)));
    RC_ASSERT(merged.status() == Status::proved);
    RC_ASSERT(std::get<Largest>(merged.answer).bounds.lower ==
              std::get<Largest>(only_result(question).answer).bounds.lower);
  });
}

TEST(Parts, DoEachPieceOfAJobOnceAndLeaveNoneToTheMerge) {
  const Context context{.threads = 2};
  std::vector<std::atomic<int>> times(100);
  const auto sum = [&](WorkLog& work_log) {
    truce::Run run(context, {&work_log});
    return sum_parts(run, Fingerprint("test"), times.size(),
                     [&](std::size_t part) { return Sums{part * ++times[part]}; });
  };
  Records all;
  for (int part = 1; part <= 3; ++part) {
    WorkLog work_log({part, 3}, {}, "", "");
    EXPECT_THROW(sum(work_log), Deferred);
    all.join(Records::parse(work_log.take_recent().text()));
  }
  EXPECT_EQ(std::count(times.begin(), times.end(), 1), 100);
  WorkLog merging({0, 3}, all, "", "");
  EXPECT_EQ(sum(merging), Sums{4950});
  EXPECT_EQ(std::count(times.begin(), times.end(), 1), 100);
}

TEST(Parts, ThatGaveUpAreNotRecordedAsRefuted) {
  const Context context{.threads = 2};
  WorkLog work_log({}, {}, "", "");
  truce::Run run(context, {&work_log});
  EXPECT_TRUE(first_success(run, Fingerprint("test"), 10, [](const SearchPart& part) {
    while (part.index > 3 && !part.is_cancelled()) std::this_thread::yield();
    return part.index == 3;
  }));
  const JobRecord record = work_log.take_recent().jobs.begin()->second;
  EXPECT_EQ(record.done,
            (std::vector<bool>{true, true, true, false, false, false, false, false, false, false}));
}

TEST(DoubleCheck, AgreesOnCounts) {
  for_all(300, [] {
    Question question = any_count(16);
    question.double_check = true;
    RC_LOG() << show(question);
    const Result result = only_result(question);
    RC_ASSERT(result.double_check->agrees);
    RC_ASSERT(result.method == "pigeonhole" || result.double_check->method != result.method);
  });
}

TEST(DoubleCheck, AgreesOnArmies) {
  for_all(100, [] {
    Question question = any_armies();
    question.double_check = true;
    question.count = one_in(4);
    RC_LOG() << show(question);
    RC_ASSERT(only_result(question).double_check->agrees);
  });
}

TEST(DoubleCheck, AgreesOnLargestSets) {
  for_all(200, [] {
    Question question = any_max();
    question.double_check = true;
    RC_LOG() << show(question);
    const Result result = only_result(question);
    RC_ASSERT(result.double_check->agrees);
    RC_ASSERT(result.double_check->method != std::get<Largest>(result.answer).bounds.upper_source);
  });
}

TEST(DoubleCheck, CatchesACorruptedBoundOnASet) {
  const TemporaryFile file;
  const Context context{.checkpoint = file.path};
  Question question = ask(Command::max, "queen", "6");
  question.method = "branching";
  answer(question, context);
  const std::string bytes = read_checkpoint(file.path);
  const std::vector<std::string_view> fields = parse_checkpoint(bytes, "");
  Records records = Records::parse(fields[1]);
  for (auto& [key, notes] : records.notes) notes = {R"(1 "branching" 0 0 0 "branching" 1 0)"};
  write_checkpoint(file.path, {{fields[0], records.text()}});

  question.double_check = true;
  EXPECT_THROW(answer(question, context), InternalError);
}

// The inner loop's caller would take its results for finished work, and might save them.
TEST(Threads, AFailureInAnOuterLoopDoesNotCutAnInnerOneShort) {
  const Context context{.threads = 2};
  const truce::Run run(context);
  std::atomic<bool> has_begun = false;
  std::atomic<int> done = 0;
  const auto outer = [&](std::size_t i, int) {
    constexpr std::chrono::milliseconds moment(10);
    for (int turn = 0; i == 0 && !has_begun && turn < 100; ++turn) std::this_thread::sleep_for(moment);
    if (i == 0) throw Halt{"stop"};
    has_begun = true;
    std::this_thread::sleep_for(10 * moment);
    in_parallel(run, 8, [&](std::size_t, int) { ++done; });
  };
  EXPECT_THROW(in_parallel(run, 2, outer), Halt);
  EXPECT_EQ(done, has_begun ? 8 : 0);
}

TEST(DoubleCheck, CatchesACorruptedSum) {
  const TemporaryFile file;
  const Context context{.checkpoint = file.path};
  Question question = ask(Command::count, "queen", "14", "14");
  answer(question, context);
  const std::string bytes = read_checkpoint(file.path);
  const std::vector<std::string_view> fields = parse_checkpoint(bytes, "");
  Records records = Records::parse(fields[1]);
  for (auto& [key, record] : records.jobs) ++record.sums.at(0);
  write_checkpoint(file.path, {{fields[0], records.text()}});

  EXPECT_EQ(std::get<Count>(answer(question, context)[0].answer).value, 365596 + 1);
  question.double_check = true;
  EXPECT_THROW(answer(question, context), InternalError);
}

TEST(Rooks, SymmetricOnesFollowThePivotRecurrence) {
  for (const int factor : {1, 2}) {
    std::vector<Integer> a{1, factor};
    for (int n = 2; n <= 5001; ++n) a.emplace_back(factor * (a[n - 1] + (n - 1) * a[n - 2]));
    for (const int n : {2, 3, 51, 100, 3999, 4000, 5001}) {
      Question question = ask(Command::count, "rook", std::to_string(factor * n));
      question.symmetric = factor == 1 ? "diagonal" : "both-diagonals";
      question.double_check = true;
      EXPECT_EQ(counts_of(question, 2), std::vector{a[n]}) << n;
    }
  }
}

}  // namespace
}  // namespace truce::test
