// Holds the portfolio's choice against the clock. Each question runs on one thread as truce chooses, and then
// by each other method that makes an offer, for at most as long.
#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "request/options.hpp"
#include "truce/truce.hpp"

namespace {

using truce::Question;

struct Timed {
  truce::Result result;
  double seconds;
};

Timed timed(const Question& question, double limit) {
  const auto start = std::chrono::steady_clock::now();
  truce::Result result = truce::answer(question, {.threads = 1, .seconds = limit}).at(0);
  return {std::move(result), std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
}

void report(Question question) {
  const std::string words = truce::command_line(question).substr(std::string_view("truce count ").size());
  std::vector<truce::Offer> offers;
  truce::answer(question, {.on_offers = [&](const std::string&, const auto& made) { offers = made; }});
  const Timed chosen = timed(question, 0);
  Timed best = chosen;
  for (const truce::Offer& offer : offers) {
    question.method = offer.method;
    const Timed forced = timed(question, best.seconds);
    if (forced.result.status() == truce::Status::proved && forced.seconds < best.seconds) best = forced;
  }
  fmt::print("| `{}` | {} | {:.2g} | {:.2g} | {} | {:.1f} |\n", words, chosen.result.method,
             offers.at(0).seconds, chosen.seconds, best.result.method, chosen.seconds / best.seconds);
  std::fflush(stdout);
}

}  // namespace

int main() {
  fmt::print(
      "\n### The choice of method\n\n| Count | Chosen | Estimate | Seconds | Quickest | Ratio |\n"
      "| --- | --- | --- | --- | --- | --- |\n");
  for (const Question& question : std::vector<Question>{
           {.pieces = "knight", .board = "16", .k = "any"},
           {.pieces = "king", .board = "28", .k = "any"},
           {.pieces = "knight", .board = "13", .k = "each"},
           {.pieces = "camel", .board = "14", .k = "any"},
           {.pieces = "king", .board = "14", .wrap = "torus", .k = "any"},
           {.pieces = "knight", .board = "12", .k = "6"},
           {.pieces = "knight", .board = "10^9", .k = "9"},
           {.pieces = "king", .board = "10^9", .k = "22"},
           {.pieces = "knight", .board = "8", .k = "8", .attacks = "2"},
           {.pieces = "queen", .board = "14", .k = "14"},
           {.pieces = "queen", .board = "17", .k = "17"},
           {.pieces = "queen", .board = "12", .k = "8"},
           {.pieces = "queen", .board = "18", .k = "18", .symmetric = "half-turn"},
           {.pieces = "queen", .board = "7", .k = "5", .attacks = "3"},
           {.pieces = "bishop", .board = "9", .k = "9", .attacks = "1"},
           {.pieces = "queen", .board = "8", .k = "9", .attacks = "1"},
           {.pieces = "king", .board = "32", .k = "any"},
           {.pieces = "knight", .board = "14", .k = "14"},
           {.pieces = "queen", .board = "13", .k = "any"},
           {.pieces = "queen", .board = "19", .k = "6"},
           {.pieces = "queen", .board = "19", .wrap = "torus", .k = "19"},
           {.pieces = "queen", .board = "44", .k = "44", .symmetric = "quarter-turn"},
           {.pieces = "semiqueen", .board = "15", .k = "15"},
           {.pieces = "empress", .board = "17", .k = "17"},
           {.pieces = "betza:sRvR6B6", .board = "14", .k = "14"},
           {.pieces = "bishop", .board = "16x19", .k = "14"},
           {.pieces = "rook", .board = "10^6", .k = "10^6", .symmetric = "diagonal"},
           {.pieces = "king=2,queen=2,bishop=2,knight=1", .board = "8"},
       }) {
    report(question);
  }
}
