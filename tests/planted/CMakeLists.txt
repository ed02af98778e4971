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
plant(count/rules/general.cpp "weights.bits(encoded->sites.size(), problem.total_size())" "1")
write_planted(counters)

add_executable(truce_planted planted_test.cpp short_bounds_test.cpp ${planted_files})
foreach(name attempt_separator attempt_cuts attempt_ferrers Routing strategies_by_cover by_tree by_drat
             by_formula plan_rows plan_sweep narrowest_spec spec_by_rows plan_halves schedule_for plan_tree
             plan_general_tree plan_subsets plan_general_sweep plan_general_search plan_general_sat)
  target_compile_definitions(truce_planted PRIVATE ${name}=planted_${name})
endforeach()
set_source_files_properties(${planted_files} PROPERTIES COMPILE_OPTIONS -w)
target_compile_options(truce_planted PRIVATE -O0)
target_include_directories(truce_planted PRIVATE ../../src ../..)
target_link_libraries(truce_planted PRIVATE truce::truce GTest::gtest_main fmt::fmt)
add_test(NAME planted COMMAND truce_planted)

# A copy of ilp/ with many faults, of which the variable planted_fault switches one on. It is linked ahead of the
# library's own.
function(plant_switched file)
  set(path ${PROJECT_SOURCE_DIR}/src/ilp/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  while(ARGN)
    list(POP_FRONT ARGN number sound unsound)
    string(FIND "${text}" "${sound}" place)
    if(place EQUAL -1)
      message(FATAL_ERROR "src/ilp/${file} no longer has '${sound}'; name another rule in tests/planted/CMakeLists.txt")
    endif()
    string(REPLACE "${sound}" "(planted_fault == ${number} ? ${unsound} : ${sound})" text "${text}")
  endwhile()
  set(planted_text "${planted_text}${text}" PARENT_SCOPE)
endfunction()

set(planted_text "extern int planted_fault;\n")
plant_switched(presolve.cpp
  1 "each.weight > slack" "each.weight >= slack"
  2 "rows_[a].degree - rows_[b].degree" "rows_[a].degree - rows_[b].degree + 1"
  3 "charges_[negation(literal)] == 0" "true"
  4 "charges_[partner] <= charges_[literal]" "true"
  5 "net_charge(strong) > net_charge(weak)" "false"
  6 "serves_for(negation(weak), negation(strong))" "true"
  7 "std::ranges::any_of(uses_[weak], needs_one)" "true"
  8 "std::ranges::all_of(uses_[weak], is_met)" "true")
plant_switched(conflict_graph.cpp 9 "marks_[other] != stamp_" "other == literal")
plant_switched(flows.cpp
  10 "distance + potentials_[vertex] >= 0" "distance >= 0"
  11 "terms.size() != 2" "terms.size() < 2")
plant_switched(dual_bound.cpp
  12 "std::min(if_true, if_false)" "std::max(if_true, if_false)"
  13 "scaled(cost) - bound_" "(scaled(cost) - bound_) / 4")
plant_switched(zero_half.cpp 14 "std::max(-multiple, 0L) - dropped" "std::max(-multiple, 0L)")
plant_switched(branch_and_cut.cpp 15 "orbits[variable] == orbits[pb::variable_of(literal)]" "true")
plant_switched(tightened.cpp)
plant_switched(symmetry.cpp)
plant_switched(tree_log.cpp)
set(planted_files "")
write_planted(ilp)
add_executable(truce_planted_ilp optima_test.cpp ${planted_files})
set_source_files_properties(${planted_files} PROPERTIES COMPILE_OPTIONS -w)
target_compile_options(truce_planted_ilp PRIVATE -O0)
target_include_directories(truce_planted_ilp PRIVATE ../../src ../..)
target_link_libraries(truce_planted_ilp PRIVATE truce::truce GTest::gtest_main fmt::fmt)
add_test(NAME planted.ilp COMMAND truce_planted_ilp)
