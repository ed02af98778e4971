#include "certify/header.hpp"

#include <algorithm>
#include <numeric>

#include "base/sort_by.hpp"
#include "check/checked_placement.hpp"
#include "optimise/evidence_words.hpp"
#include "run/run.hpp"

namespace truce {
namespace {

std::string frame_words(const Frame& frame) {
  std::string text = fmt::format("sides {} ;", fmt::join(frame.sides, " "));
  for (std::size_t axis = 0; axis < frame.sides.size(); ++axis) {
    if (axis + 1 == frame.sides.size() ? frame.seams.joins_columns : frame.seams.joins_rows)
      text += fmt::format(" joined {}", axis);
  }
  if (frame.is_twisted) text += " twisted";
  if (frame.edges == nullptr) return text;
  std::vector<int> ends;
  for (int vertex = 0; vertex < std::ssize(*frame.edges); ++vertex) {
    for (const int other : (*frame.edges)[vertex]) {
      if (vertex < other) ends.insert(ends.end(), {vertex, other});
    }
  }
  return text + " edges " + list_of(ends);
}

std::string board_words(const Board& board) {
  const std::optional<Frame> frame = board.frame();
  if (!frame) throw Halt{fmt::format("a certificate has no words for the {}", board.name())};
  std::string text = frame_words(*frame);
  for (const auto& [word, terrain] :
       {std::pair("holes", Terrain::hole), {"walls", Terrain::wall}, {"outside", Terrain::outside}}) {
    std::vector<int> squares;
    for (int square = 0; square < board.size(); ++square) {
      if (board.at(square) == terrain) squares.push_back(square);
    }
    if (!squares.empty()) text += fmt::format(" {} {}", word, list_of(squares));
  }
  return text + '\n';
}

std::string limit_words(long limit, long unlimited) {
  return limit == unlimited ? "any" : std::to_string(limit);
}

std::string piece_words(const Piece& piece, const Board& board) {
  if (board.frame()->edges != nullptr && !piece.is_blocker()) return "piece plain 1 1\n";
  constexpr const char* gaits[] = {"plain", "hop", "lame"};
  std::string text = "piece";
  for (const Move& move : piece.moves()) {
    text += fmt::format(" {} {} {}", gaits[static_cast<int>(move.gait)],
                        limit_words(move.range, Move::unlimited), fmt::join(board.changes_in(move), " "));
  }
  return text + '\n';
}

std::string limited(std::string_view rule, const Amounts& amounts, const std::string& rest = "") {
  std::vector<std::string> parts;
  for (const Interval part : amounts.parts())
    parts.push_back(fmt::format("{} {}", part.least, limit_words(part.most, Interval::unlimited)));
  return fmt::format("{} {}{}\n", rule, fmt::join(parts, " or "), rest);
}

struct RuleWords {
  const Board& board;
  std::function<std::string(const Noun&)> noun_words;

  [[nodiscard]] std::string sentence(std::string_view start, const Each& rule) const {
    return limited(
        fmt::format("{} {} {}", start, noun_words(rule.subject), rule.is_passive ? "attacked-by" : "attacks"),
        rule.amounts, " " + noun_words(rule.object));
  }

  std::string operator()(const Each& rule) const {
    if (rule.is_cover())
      return limited(rule.subject.has_every_piece ? "all-covered" : "covered", rule.amounts);
    if (rule.is_degree()) return limited("victims", rule.amounts);
    if (rule.is_unattacked()) return limited("unattacked", *rule.tally);
    if (!rule.clues.empty()) return limited("clues", rule.amounts, " " + list_of(rule.clues));
    return rule.tally ? "" : sentence("each", rule);  // any other tally is only measured
  }
  std::string operator()(const PairCount& rule) const { return limited("pairs", rule.pairs); }
  std::string operator()(const Clique&) const { return "clique\n"; }
  std::string operator()(const Connected&) const { return "connected\n"; }
  std::string operator()(const GroupSizes&) const { return ""; }  // stated with the groups
  std::string operator()(const Apart&) const { return "apart\n"; }
  std::string operator()(const Extremal& rule) const {
    return std::string(rule.is_minimal ? "minimal\n" : "") + (rule.is_maximal ? "maximal\n" : "");
  }
  std::string operator()(const Quota& rule) const {
    std::string text;
    for (const auto& [amount, squares] : rule.lines(board))
      text += limited("quota", amount, " " + list_of(squares));
    return text;
  }
  std::string operator()(const Regions& rule) const {
    std::string text;
    for (const auto& [amount, squares] : rule.quotas())
      text += limited("quota", amount, " " + list_of(squares));
    return text;
  }
};

}  // namespace

CertificateHeader::CertificateHeader(Problem problem) : problem_(std::move(problem)) {
  if (!problem_.board.is_small(most_squares))
    throw Halt{fmt::format("certificates have a limit of {} squares", most_squares)};
}

CertificateHeader::CertificateHeader(const Query& query, const Placement& counted, const ObjectiveSpec& spec)
    : CertificateHeader(query.problem) {
  const std::vector<long> fixed = problem_.sizes_in(counted);
  const auto* open = find_rule<GroupSizes>(problem_.rules);
  std::vector<int> all;
  for (int group = 0; group < std::ssize(problem_.pieces); ++group) {
    const std::string size = has_total() ? "any"
                             : std::ranges::count(spec.open_groups, group) > 0
                                 ? "open"
                                 : std::to_string(problem_.sizes[group] + fixed[group]);
    groups_.push_back({problem_.pieces[group], 0, size, {}});
    all.push_back(group);
    if (open == nullptr || open->sizes[group].is_any()) continue;
    const auto [least, most] = open->sizes[group];
    const long pins = std::ssize(counted[group]);
    sizes_ += limited("sizes", Interval{least + pins, most == Interval::unlimited ? most : most + pins},
                      " " + list_of({group}));
  }
  if (has_total() && spec.open_groups.empty()) {
    const long total = problem_.sizes[0] + fixed[0];
    sizes_ += limited("sizes", Interval{total, total}, " " + list_of(all));
  }
  for (const FixedPiece& placed : problem_.board.fixed) {
    if (std::ranges::count(groups_, placed.piece, &StatedGroup::piece) == 0)
      groups_.push_back({placed.piece, 0, "fixed", {}});
    std::ranges::find(groups_, placed.piece, &StatedGroup::piece)->pins.push_back(placed.square);
  }
  if (query.all_attacking) {
    problem_.attacks = {0, Interval::unlimited};
    problem_.rules.emplace_back(Clique{});
  }
  state(spec);
}

CertificateHeader::CertificateHeader(const MixedArmies& mixed) : CertificateHeader(mixed.problem) {
  const auto& apart = std::get<Apart>(problem_.rules[0]);
  for (int group = 0; group < std::ssize(problem_.pieces); ++group) {
    const bool is_open = std::ranges::count(mixed.open_groups, group) > 0;
    groups_.push_back({problem_.pieces[group], apart.army_of[group],
                       is_open ? "open" : std::to_string(problem_.sizes[group]), apart.pinned[group]});
  }
  state({Sense::most, mixed.open_groups.empty() ? Measure::nothing : Measure::pieces});
}

void CertificateHeader::state(const ObjectiveSpec& spec) {
  // Every field is named, so that a new one cannot be forgotten.
  const auto& [board, pieces, sizes, size_mode, attacks, xray, symmetry, modulus, rules, weights,
               is_pointwise] = problem_;
  words_ = "truce-certificate 1\n" + board_words(board);
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const StatedGroup& group = groups_[i];
    if (i == 0 || group.piece != groups_[i - 1].piece) words_ += piece_words(group.piece, board);
    words_ += fmt::format("group {} {} {}\n", group.army, group.size, list_of_squares(group.pins));
  }
  words_ += sizes_;
  if (!attacks.is_any()) words_ += limited("pairs", Interval(attacks));
  const RuleWords rule_words{board, [this](const Noun& noun) {
                               std::vector<int> members;
                               for (int i = 0; i < std::ssize(groups_); ++i) {
                                 if (noun.has(groups_[i].piece, i < std::ssize(problem_.pieces) ? i : -1))
                                   members.push_back(i);
                               }
                               return (noun.has_empty ? "empty " : "") + list_of(members);
                             }};
  for (const Rule& rule : rules) words_ += std::visit(rule_words, rule);
  if (xray) words_ += "xray\n";
  if (covers_holes(rules)) words_ += "cover-holes\n";
  for (const Symmetry& required : symmetry.members()) {
    if (!required.is_identity()) words_ += "unchanged " + images_under(required, board) + '\n';
  }
  constexpr const char* measures[] = {"pieces", "weight", "unattacked", "pairs", "nothing"};
  const std::string aim = spec.sense == Sense::most ? "aim most" : "aim least";
  has_value_ = spec.measure != Measure::nothing;
  if (spec.measure == Measure::sentence) {
    words_ += rule_words.sentence(aim + " subjects", sentence_of(spec.measure, rules).value());
    return;
  }
  const bool is_of_total = spec.measure == Measure::pieces && has_total();
  words_ += fmt::format("{} {}", aim, is_of_total ? "total" : measures[static_cast<int>(spec.measure)]);
  for (std::size_t i = 0; spec.measure == Measure::weight && i < weights.size(); ++i)
    words_ += " " + weights[i].get_str();
  words_ += '\n';
}

std::string CertificateHeader::list_of_squares(const std::vector<Square>& squares) const {
  std::vector<int> indices;
  for (const Square square : squares) indices.push_back(problem_.board.index(square));
  std::ranges::sort(indices);
  return list_of(indices);
}

std::string CertificateHeader::placement(const Placement& groups) const {
  std::string text = "placement";
  for (std::size_t i = 0; i < groups_.size(); ++i)
    text += " " + list_of_squares(i < groups.size() ? groups[i] : groups_[i].pins);
  return text + '\n';
}

// Of the declared symmetries, the verifier keeps those that its formula has. It reads the squares from the
// centre outwards, since a choice near the centre constrains the most.
std::string CertificateHeader::symmetries() const {
  constexpr int most_squares_to_compare = 400;
  const Board& board = problem_.board;
  if (board.size() > most_squares_to_compare) return "";
  std::vector<int> order(board.size());
  std::vector<int> groups(groups_.size());
  std::iota(order.begin(), order.end(), 0);
  std::iota(groups.begin(), groups.end(), 0);
  sort_by(order, [&](int square) { return distance_from_centre(board, square); });
  std::string text = "order " + list_of(order) + '\n';
  const auto declare = [&](const Symmetry& symmetry) {
    text += fmt::format("symmetry {} {}\n", images_under(symmetry, board), list_of(groups));
  };
  const Group group = symmetries_of(problem_, Among::few);
  for (const Symmetry& symmetry : group.members()) {
    if (!symmetry.is_identity()) declare(symmetry);
  }
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (groups_[i].piece != groups_[i - 1].piece || groups_[i].size != groups_[i - 1].size) continue;
    std::swap(groups[i], groups[i - 1]);
    declare(Symmetry());
    std::swap(groups[i], groups[i - 1]);
  }
  return text;
}

}  // namespace truce
