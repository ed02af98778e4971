# Copies of the provers, each with one rule made unsound, and under other names.
set(planted_text "")

function(plant file sound unsound)
  set(path ${PROJECT_SOURCE_DIR}/src/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(FIND "${text}" "${sound}" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "src/${file} no longer has '${sound}'; name another rule in tests/planted/CMakeLists.txt")
  endif()
  string(REPLACE "${sound}" "${unsound}" text "${text}")
  set(planted_text "${planted_text}${text}" PARENT_SCOPE)
endfunction()

macro(write_planted name)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt "${planted_text}")
  configure_file(${CMAKE_CURRENT_BINARY_DIR}/${name}.txt ${name}.cpp COPYONLY)
  list(APPEND planted_files ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set(planted_text "")
endmacro()

plant(armies/exact/separator.cpp "has_oversized_sets(beyond, slack + 1)" "has_oversized_sets(beyond, slack / 2)")
plant(armies/exact/cuts.cpp "*most > spare_ ?" "*most > spare_ / 2 ?")
plant(armies/exact/ferrers.cpp "prices_->left_from(event + 1)" "prices_->left_from(event + 1) * 3 / 4")
plant(armies/upper/routing.cpp "entering[parent[vertex]] += entering[vertex]" "entering[parent[vertex]] += 0")
plant(certify/covers.cpp "0L) >= size_) return" "0L) > size_) return")
plant(certify/formulas.cpp "cnf.fresh(std::stoul(line.substr(6)))" "for (const int variable : cnf.fresh(std::stoul(line.substr(6)))) if (variable < 12) cnf.add({-variable})")
write_planted(provers)

# Copies of the counting methods that work in residues or in words, each with a bound that is too low.
plant(engines/sweep/rows.cpp "crossings * std::max" "std::max")
plant(engines/sweep/sweep.cpp "bound = bound_on_counts(problem, *graph)" "bound = sqrt(bound_on_counts(problem, *graph))")
plant(engines/sweep/halves/halves.cpp "entry(bits, 0).get_ui()" "entry(bits, 0).get_ui() / 2")
plant(engines/tensor/count_by_tree.cpp "most_independent_sets(graph->neighbours))" "Integer(sqrt(ceilings.bound)))")
plant(count/rook/subsets.cpp "= bound_on_placements(matrix)" "= sqrt(sqrt(bound_on_placements(matrix)))")
plant(count/rules/general.cpp "weights.bits(sweep.formula->sites.size(), problem.total_size())" "1")
write_planted(counters)

add_executable(truce_planted planted_test.cpp short_bounds_test.cpp ${planted_files})
foreach(name attempt_separator attempt_cuts attempt_ferrers Routing strategies_by_cover by_tree by_drat
             by_formula plan_rows plan_sweep narrowest_spec spec_by_rows plan_halves schedule_for plan_tree
             plan_general_tree plan_subsets plan_general_sweep plan_general_search plan_general_sat
             plan_sweep_by_square plan_general_sweep_by_square)
  target_compile_definitions(truce_planted PRIVATE ${name}=planted_${name})
endforeach()
set_source_files_properties(${planted_files} PROPERTIES COMPILE_OPTIONS -w)
target_compile_options(truce_planted PRIVATE -O0)
target_include_directories(truce_planted PRIVATE ../../src ../..)
target_link_libraries(truce_planted PRIVATE truce::truce GTest::gtest_main fmt::fmt)
add_test(NAME planted COMMAND truce_planted)

# Copies of whole folders, which are linked ahead of the library's own. They have many faults, of which the variable
# planted_fault switches one on.
set(copies ${CMAKE_CURRENT_BINARY_DIR}/copies)
file(GLOB_RECURSE stale_copies ${copies}/*pp)

# The arguments are triples: a fault's number, a sound expression and an unsound one.
function(plant_switched file)
  set(path ${PROJECT_SOURCE_DIR}/src/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  while(ARGN)
    list(POP_FRONT ARGN number sound unsound)
    string(FIND "${text}" "${sound}" place)
    if(place EQUAL -1)
      message(FATAL_ERROR "src/${file} no longer has '${sound}'; name another rule in tests/planted/CMakeLists.txt")
    endif()
    string(REPLACE "${sound}" "(planted_fault == ${number} ? ${unsound} : ${sound})" text "${text}")
  endwhile()
  file(WRITE ${copies}/${file}.txt "${text}")
  configure_file(${copies}/${file}.txt ${copies}/${file} COPYONLY)
  list(REMOVE_ITEM stale_copies ${copies}/${file})
  set(stale_copies "${stale_copies}" PARENT_SCOPE)
endfunction()

plant_switched(ilp/presolve.cpp
  1 "each.weight > slack" "each.weight >= slack"
  2 "rows_[a].degree - rows_[b].degree" "rows_[a].degree - rows_[b].degree + 1"
  3 "charges_[negation(literal)] == 0" "true"
  4 "charges_[partner] <= charges_[literal]" "true"
  5 "net_charge(strong) > net_charge(weak)" "false"
  6 "serves_for(negation(weak), negation(strong))" "true"
  7 "std::ranges::any_of(uses_[weak], needs_one)" "true"
  8 "std::ranges::all_of(uses_[weak], is_met)" "true")
plant_switched(ilp/conflict_graph.cpp 9 "marks_[other] != stamp_" "other == literal")
plant_switched(ilp/flows.cpp
  10 "distance + potentials_[vertex] >= 0" "distance >= 0"
  11 "terms.size() != 2" "terms.size() < 2")
plant_switched(ilp/dual_bound.cpp
  12 "sum_.cheaper(pb::variable_of(literal))" "std::max(sum_.reduced_costs[literal], sum_.reduced_costs[literal + 1])"
  13 "scaled(cost) - sum_.bound" "(scaled(cost) - sum_.bound) / 4")
plant_switched(ilp/zero_half.cpp 14 "std::max(-multiple, 0L) - dropped" "std::max(-multiple, 0L)")
plant_switched(ilp/branch_and_cut.cpp 15 "orbits[variable] == orbits[pb::variable_of(literal)]" "true")
plant_switched(ilp/forest.cpp 34 "std::ranges::any_of(trees_, has_work)" "has_work(trees_[0])")

plant_switched(optimise/border.cpp
  16 "scale_ * (best - 1) - priced_" "scale_ * (best - 1) - priced_ - 1"
  17 "(priced_ + *cost + scale_ - 1)" "priced_ + *cost + scale_"
  18 "scale_ - weights[site]" "scale_ - weights[site] + 1")
plant_switched(pb/relaxed_diagram.cpp
  19 "static_cast<int>(rest <= left)" "static_cast<int>(rest < left)"
  20 "static_cast<int>(rests[1] <= left)" "static_cast<int>(rests[1] < left)")
plant_switched(pb/frontier_links.cpp
  21 "is_present && state[0] != 0" "false"
  22 "(ended & (ended - 1)) == 0" "true")
plant_switched(engines/bitsets/nogood_kernel.hpp
  23 "bare > node.left * most_covered_" "bare >= node.left * most_covered_"
  24 "spare == 0 && i < cliques.size()" "spare <= 1 && i < cliques.size()"
  25 "(is_sprung ? 0 : 1)" "1"
  26 "covers & child.once" "covers & child.once & child.bare")
plant_switched(engines/bitsets/attack_kernel.hpp
  27 "lacking > long{node.left} * levels_" "lacking >= long{node.left} * levels_")
plant_switched(engines/bitsets/unattacked_kernel.hpp
  35 "child.bare.size() >= wanted_.least" "child.bare.size() > wanted_.least"
  36 "long{node.left} * most_covered_" "long{node.left} * (most_covered_ - 1)")
plant_switched(engines/bitsets/tally_kernel.hpp
  44 "within(node, node.left, 0)" "within(node, node.left - 1, 0)"
  45 "(if_taken_.any() ? 1 : 0)" "0"
  46 "within(node, 0, node.left)" "within(node, 0, 0)")
plant_switched(count/rules/compositions.cpp 47 "more.most - later.least" "more.most - later.most")
plant_switched(rules/each.cpp 48 "std::ranges::binary_search(clues, apply(symmetry, board, square))" "true")
plant_switched(rules/regions.cpp 49 "pieces[image] != pieces[region_at[square]]" "false")
plant_switched(optimise/encoded.cpp 50 "part.least % 2 == 1" "part.least != 0")
plant_switched(engines/bitsets/tree.cpp
  28 "image == subset" "true"
  29 "std::popcount(subset) > left" "std::popcount(subset) >= left")
plant_switched(engines/bitsets/by_site.cpp 51 "1 + symmetries.size()" "1")
plant_switched(count/fixing.cpp
  52 "orbit_of(group, board, square)[0]" "board.size() - 1 - square"
  53 "problem.total_size() - 1" "std::max(0L, problem.total_size() - 2)")
plant_switched(engines/sweep/trellis.cpp 54 "by_site[1 + leaders[site]]" "by_site[1 + leaders[0]]")
plant_switched(engines/bitsets/counting.cpp 30 "std::max(1, j)" "1")
plant_switched(count/rules/components.cpp
  31 "(std::holds_alternative<Extremal>(rule) && !is_shared)" "true"
  32 "before + own < product.size()" "before == 0")
plant_switched(armies/moves/price_table.cpp 37 "2 * row >= board.rows" "2 * row >= board.rows - 2")
plant_switched(armies/moves/cheap_armies.cpp
  38 "filling > shared_.mirrored[filling]" "filling >= shared_.mirrored[filling]"
  39 "least + shares > shared_.limit" "least + 2 * shares > shared_.limit")
plant_switched(armies/bishops/priced_bounds.cpp
  40 "std::ranges::upper_bound(next, total)" "std::ranges::upper_bound(next, total - total / 50)"
  41 "armies / 2 * bound.whole" "armies / 2 * bound.whole * 21 / 20")
plant_switched(armies/bishops/bounds.cpp 55 "run % 2 * sign" "-run % 2")
plant_switched(armies/huge_boards.cpp 42 "1L * a.down * b.across > 1L * a.across * b.down" "true")
plant_switched(armies/lower/layout.cpp 43 "earlier - down" "earlier")
plant_switched(count/rules/walls.cpp 33 "std::ssize(images)" "static_cast<long>(group.order())")

# The copy of a file that no longer has a fault would hide the file itself.
if(stale_copies)
  file(REMOVE ${stale_copies})
endif()

# Another program of all the tests, on copies of these folders.
set(planted_files "")
foreach(folder optimise pb ilp engines/bitsets engines/sweep count armies rules)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "(kernel|clp).cpp$")
  list(TRANSFORM sources REPLACE "(.+)" "#include <\\1>\n")
  string(JOIN "" planted_text ${sources})
  string(PREPEND planted_text "extern int planted_fault;\n")
  string(MAKE_C_IDENTIFIER ${folder} name)
  write_planted(${name})
endforeach()
add_executable(truce_planted_engines optima_test.cpp ${planted_files})
set_source_files_properties(${planted_files} PROPERTIES COMPILE_OPTIONS -w)
target_compile_options(truce_planted_engines PRIVATE -O0)
target_include_directories(truce_planted_engines PRIVATE ${copies} ../../src ../..)
target_link_libraries(truce_planted_engines PRIVATE truce_test_objects FLINT::flint)
add_test(NAME planted.ilp COMMAND truce_planted_engines --gtest_filter=Planted.*)

# With each of these faults, the property test of that name must fail.
function(expect_to_fail test)
  foreach(fault IN LISTS ARGN)
    add_test(NAME planted.${fault} COMMAND truce_planted_engines --gtest_filter=${test})
    set_tests_properties(planted.${fault} PROPERTIES ENVIRONMENT "TRUCE_FAULT=${fault};TRUCE_SEED=1;TRUCE_CASES=1"
                         PASS_REGULAR_EXPRESSION "Falsifiable|: Failure")
  endforeach()
endfunction()

expect_to_fail(Optima.TheBorderNeverBoundsTooHigh 16 17 18 19 20)
expect_to_fail(Rules.TheSweepCountsConnectedSets 21 22)
expect_to_fail(Rules.BitsetsAndComponentsAgreeWithBruteForce 23 24 26 27 28 29 30 32 35 36)
expect_to_fail(Rules.EveryEngineCountsAsBruteForceDoes 25 31)
expect_to_fail(Rules.BlockersAsWallsAgreeWithBruteForce 33)
expect_to_fail(Optima.AForestFindsTheOptimumOnAnyThreads 34)
expect_to_fail(Kernel.TheSearchForCheapArmiesAgreesWithBruteForce 37 38 39)
expect_to_fail(Theorems.TheBestPricesDoNotRuleOutAStaircase 40 41)
expect_to_fail(Theorems.ThreeArmiesOfBishopsHaveTheBestStaircase 55)
expect_to_fail(Theorems.TheBoundsForHugeBoardsHoldOnSmallOnes 42)
expect_to_fail(Theorems.BlocksHaveTheSizeThatIsCounted 43)
expect_to_fail(Rules.TheTallyOnBitsetsAgreesWithBruteForce 44 45 46)
expect_to_fail(Rules.OpenGroupsAreTheUnionOfTheirSizes 47)
expect_to_fail(Rules.CluesAndCountsOfLinesKeepOnlyTheirOwnSymmetries 48 49)
expect_to_fail(Rules.OnlyOddDegreesMakeThePiecesEven 50)
expect_to_fail(BySquare.EveryMethodAgreesWithBruteForce 51 52 54)
expect_to_fail(BySquare.SquaresFarFromTheEdgesAreAlike 53)
