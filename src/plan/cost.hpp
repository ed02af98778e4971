// The cost model: what work is expected to take, and the rates from which every estimate is made.
#pragma once

#include <algorithm>

namespace truce {

class Run;

/// Estimates stop growing at this many things, so that their sums and products are still finite.
constexpr double countless = 1e100;

struct Cost {
  double seconds = 0;  ///< nominal ones (base/ticks.hpp), on one thread
  double bytes = 0;
  /// Whether the true cost may be far lower. That is so of a sweep whose states are only bounded, and of the
  /// SAT solver. It is not so of an estimate that counts or samples the steps.
  bool is_guess = false;

  /// The cost of work that no method can do. It is above any estimate.
  static constexpr Cost unreachable() { return {countless * countless}; }

  /// The cost of doing this and then that.
  Cost& operator+=(const Cost& other) {
    seconds += other.seconds;
    bytes = std::max(bytes, other.bytes);
    is_guess = is_guess || other.is_guess;
    return *this;
  }
};

/// Whether a cost is within the time and memory that may be spent without `--force`.
bool is_within_reach(const Cost& cost, const Run& run);

/// About the number of ways to choose at most `k` of `n`.
double subsets_up_to(double n, double k);

/// About the seconds that it takes to build and print a number of this many bits.
double big_number_seconds(double bits);

/// The seconds that one step of each kind takes on one Zen 3 core. bench/planner.cpp compares the counting
/// methods' estimates with their real times. Processes that share a question through `--part` must all choose
/// the same method, so these rates are never measured at run time. Changing one can change that choice, and
/// then work that was stored under the old choice is done again.
namespace seconds_per {

// Shared by several methods.
constexpr double square_scanned = 1e-8;
constexpr double link_built = 1e-7;  // of a site graph, or an entry of a matrix
constexpr double big_number = 1e-7;
constexpr double big_number_bit = 2e-9;  // times the bits to the power 1.2
constexpr double small_plan = 1e-4;      // planning and counting on one small board

// The methods of count/grid/, and formulas for strips.
constexpr double pairs_set_up = 5e-6;
constexpr double displacement_listed = 1e-7;
constexpr double box_term_read = 5e-8;
constexpr double box_term_product = 3e-8;
constexpr double box_of_a_sweep = 1e-5;
constexpr double removal_term = 5e-8;
constexpr double removal_cluster = 5e-9;
constexpr double interpolation_term = 1e-6;
constexpr double interpolation_sample = 1e-3;  // for a small board, apart from counting on it
constexpr double strip_square = 3e-6;
constexpr double strip_row_of_answer = 1e-6;
constexpr double recurrence_step = 1e-9;   // to derive a recurrence, times the cube of its order
constexpr double closed_form_step = 1e-6;  // to solve a recurrence, times the cube of its order

// Rook numbers.
constexpr double ferrers_term = 2e-8;
constexpr double ferrers_term_bit = 5e-12;
constexpr double subsets_prime = 2e-5;
constexpr double subsets_entry = 4e-10;
constexpr double glynn_term = 5e-10;
constexpr double glynn_factor = 6e-10;
constexpr double band_set_up = 1e-3;
constexpr double band_entry = 1e-6;

// The sweep.
constexpr double sweep_layer = 5e-7;
constexpr double short_state_built = 25e-9;  // one that fits in a word
constexpr double long_state_word_built = 60e-9;
constexpr double state_replayed = 1e-9;
constexpr double count_word_added = 3e-10;

// The sweep by rows.
constexpr double rows_set_up = 3e-3;
constexpr double row_bucket = 1e-6;
constexpr double row_move = 8e-9;
constexpr double row_move_far = 4e-8;  // into a bucket that is too large for the cache

// The sweep in halves.
constexpr double halves_state_listed = 6e-8;
constexpr double halves_guessed_step = 4e-11;  // for each state that the course guesses, and each prime
constexpr double halves_row = 2e-9;            // that is loaded, added or stored
constexpr double halves_far_row = 7e-9;        // the same, where the working rows are too many for the cache

// The searches.
constexpr double search_link = 3e-8;
constexpr double search_table_bit = 2e-11;
constexpr double search_root = 2e-6;
constexpr double search_node = 1.5e-8;
constexpr double search_word_tail = 1e-7;
constexpr double search_node_word = 5e-10;
constexpr double search_node_site = 1e-12;  // on a board too large to probe
constexpr double transversal_set_up = 5e-3;
constexpr double transversal_node = 4e-8;
constexpr double choice_step = 5e-9;  // among the largest sets of a bipartite graph
constexpr double queens_node = 7e-10;
constexpr double queens_part = 1e-6;
constexpr double walk_step = 3e-8;
constexpr double walk_step_neighbour = 2e-9;
constexpr double placement_checked = 1e-6;

// Contraction along a tree.
constexpr double tree_link = 3e-6;  // to find a first tree
constexpr double tree_move = 4e-8;  // of annealing
constexpr double tensor_step = 1e-6;
constexpr double tensor_product = 8e-10;
constexpr double tensor_entry = 3e-9;  // that a step reads or writes

// The general engines, and the methods for particular rules.
constexpr double propagation = 3e-9;  // a step of a propagator's work
constexpr double general_state = 3e-8;
constexpr double general_state_word = 3e-9;
constexpr double state_defined = 1e-8;  // for each defined variable of a step
constexpr double state_priced = 1.5e-7;
constexpr double prices_found = 2e-6;  // for each term
constexpr double repair_step = 2e-9;
constexpr double empty_lines_tried = 1e-7;
constexpr double window_listed = 1e-7;
constexpr double signed_term_word = 2e-9;

// Largest sets and armies.
constexpr double square_of_a_first_set = 2e-6;
constexpr double annealing_pass = 2e-5;
constexpr double annealing_pass_square = 3e-7;
constexpr double melting_step = 1e-7;  // times the squares to the power 1.5, to anneal from nothing
constexpr double square_recoloured = 3e-8;
constexpr double rival_evicted = 2e-9;
constexpr double line_recoloured = 4e-8;
constexpr double square_of_line_recoloured = 8e-9;
constexpr double block_tested = 3.3e-9;
constexpr double ferrers_price = 2e-8;
constexpr double crossing_set_up = 1e-4;
constexpr double crossing_square = 1e-11;  // for each colouring
constexpr double flow_square = 3e-8;       ///< for each colouring that `flows` tries
constexpr double line_sharing_step = 1e-8;
constexpr double order_of_armies = 1e-4;
constexpr double cut_step = 3e-8;  // times the squares to the power 1.5, for eight moves
constexpr double separator_node_word = 8e-8;
constexpr double sat_call = 1e-3;

}  // namespace seconds_per

}  // namespace truce
