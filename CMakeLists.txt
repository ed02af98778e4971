cmake_minimum_required(VERSION 3.22)
project(truce VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "An exact engine for chess-piece placement problems")

option(TRUCE_TESTS "Build the tests" OFF)
option(TRUCE_PYTHON "Build the Python module" OFF)
option(TRUCE_FUZZERS "Build the libFuzzer targets among them" OFF)
option(TRUCE_PLANTED "Build the provers with planted faults among them" ON)
option(TRUCE_UNITY "Compile the library as a few large files" ON)
option(TRUCE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
include(cmake/build-dependencies.cmake)
truce_require_packages()
include(cmake/embed.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${TRUCE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 raises these falsely inside std::string, std::vector and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
  # The compiler need not collect its own garbage below 1 GB.
  add_compile_options(--param=ggc-min-heapsize=1000000)
endif()
if(NOT TRUCE_WERROR AND fmt_VERSION VERSION_LESS 11)
  # Checking format strings takes a tenth of a build, so it is left to those that treat warnings as errors.
  add_compile_definitions(FMT_CONSTEVAL=)
endif()
# This obeys `#pragma omp simd`, and links nothing.
add_compile_options(-fopenmp-simd)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Every x86-64 processor since 2008 counts bits. All wider instructions are chosen at run time.
  add_compile_options(-mpopcnt)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|host|serve)/[^/]*$")
truce_embed(${PROJECT_BINARY_DIR}/embedded.cpp)

# No inner loop is in the cold files, and they compile a quarter sooner with less optimisation. Long lists and tables, and
# files of many graphs, spend their time in the exceptions.
set(cold_files "/src/(api|certify|explain|files|formula|question|request|rules|run/records|syntax|write)[/.]")
set(exceptions "/(small_graphs|(bfile|fen|json|table|text|verification)_writer|markup|text_board).cpp")
set(TRUCE_COLD_FLAGS -O1 CACHE STRING "The optimisation of code that has no inner loop")
set(cold_optimisation $<$<CONFIG:Release>:${TRUCE_COLD_FLAGS}>)
set(cold_sources ${library_sources})
list(FILTER cold_sources INCLUDE REGEX ${cold_files})
list(FILTER cold_sources EXCLUDE REGEX ${exceptions})
set(hot_sources ${library_sources})
list(REMOVE_ITEM hot_sources ${cold_sources})
set(kernels ${library_sources})
list(FILTER kernels INCLUDE REGEX "kernel.cpp$")
if(TRUCE_UNITY)
  set(highway_kernels ${kernels})
  list(FILTER highway_kernels EXCLUDE REGEX narrow_queens)
  list(TRANSFORM highway_kernels REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE kernel_includes)
  string(JOIN "" kernel_includes ${kernel_includes})
  set(all_kernels ${PROJECT_BINARY_DIR}/kernels.cpp)
  configure_file(cmake/kernels.cpp.in ${all_kernels} @ONLY)
  list(REMOVE_ITEM hot_sources ${highway_kernels})
  list(PREPEND hot_sources ${all_kernels})
endif()
# Kernels are optimised in every build: GCC 12 cannot compile newer Highway's sums of lanes otherwise.
set_source_files_properties(${kernels} ${all_kernels} PROPERTIES COMPILE_OPTIONS -O2)
# Of the files that are compiled alone, the longest starts first, so that no core is left idle at the end.
list(PREPEND hot_sources ${PROJECT_SOURCE_DIR}/src/engines/bitsets/bitsets.cpp)
list(REMOVE_DUPLICATES hot_sources)

file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.cpp)
# Inlined into its callers, the allocator makes GCC warn that new and free do not match.
set_source_files_properties(src/host/allocator.cpp src/host/arithmetic_allocator.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# As a target of its own, the command's code need not wait for the server to be linked. It is declared before the
# library, so that Ninja does not leave its one long file to be compiled last and alone.
add_library(truce_command OBJECT ${command_sources} src/host/allocator.cpp src/host/arithmetic_allocator.cpp)
target_include_directories(truce_command PRIVATE src)
target_compile_options(truce_command PRIVATE ${cold_optimisation})
target_link_libraries(truce_command PUBLIC truce::truce FLINT::flint CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

add_library(truce_cold OBJECT ${cold_sources})
target_compile_options(truce_cold PRIVATE ${cold_optimisation})
# The verifier is given no include path, so it can use nothing of the engine's.
file(GLOB verifier_sources CONFIGURE_DEPENDS verifier/*.cpp)
list(FILTER verifier_sources EXCLUDE REGEX "/main.cpp$")
add_library(truce_verifier OBJECT ${verifier_sources})
set_target_properties(truce_verifier PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD_BATCH_SIZE 0)
add_executable(truce-verify verifier/main.cpp $<TARGET_OBJECTS:truce_verifier>)

add_library(truce_library STATIC ${hot_sources} ${PROJECT_BINARY_DIR}/embedded.cpp $<TARGET_OBJECTS:truce_cold>
            $<TARGET_OBJECTS:truce_verifier>)
add_library(truce::truce ALIAS truce_library)
set_target_properties(truce_library PROPERTIES OUTPUT_NAME truce EXPORT_NAME truce)

# Nearly every file needs these headers, and parsing them once halves a first build. With <immintrin.h> among them,
# GCC 12 can crash.
set(common_headers <algorithm> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric>
    <optional> <random> <set> <span> <string> <variant> <vector> <gmpxx.h> <fmt/format.h>)

foreach(target truce_library truce_cold)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                        VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ${TRUCE_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src .)
  target_compile_definitions(${target} PRIVATE TRUCE_VERSION="${PROJECT_VERSION}"
                             HWY_IS_DEBUG_BUILD=0 "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
  target_link_libraries(${target}
    PUBLIC GMP::gmpxx
    PRIVATE FLINT::flint CaDiCaL::cadical Coin::clp TBB::tbb Unicode::icu nauty::nauty zlib::zlib $<BUILD_INTERFACE:Highway::hwy> fmt::fmt Threads::Threads
            $<BUILD_INTERFACE:xxHash::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  target_precompile_headers(${target} PRIVATE ${common_headers})
endforeach()

# Each of these groups of folders is compiled as one file, since much of a small file's time goes on shared templates.
# Larger groups would need over 2 GB. The programs of tests/planted replace the groups of the first line, each as a whole.
set(unity_groups "armies" "count|sweep|bitsets" "optimise|pb|ilp" "rules"
    "search|tensor|sets|domination|heuristics|estimate|puzzles|enumerate"
    "base|run|geometry|model|check|sat|plan|api|write|explain|certify" "files|question|syntax|request|formula|run/records")
foreach(source IN LISTS library_sources)
  foreach(group IN LISTS unity_groups)
    # The kernels have a file of their own. The headers of nauty and Clp define many short names, so they stand alone.
    if(NOT source MATCHES "(kernel|nauty|clp).cpp$" AND source MATCHES "/src/(engines/)?(${group})[/.]")
      string(MAKE_C_IDENTIFIER ${group} name)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
    endif()
  endforeach()
  # A set of two words is written a word at a time, and a vector load of it would then have to wait.
  if(source MATCHES "bitsets.cpp$")
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;$<$<CXX_COMPILER_ID:GNU>:-fpeel-loops>")
    if(CMAKE_CXX_FLAGS_RELEASE MATCHES sanitize) # its inlined loops would take minutes to compile
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -O0)
    endif()
  endif()
endforeach()

add_executable(truce)
target_link_libraries(truce PRIVATE truce_command)

add_executable(truce-serve src/serve/server.cpp)
target_include_directories(truce-serve PRIVATE src)
target_compile_options(truce-serve PRIVATE ${cold_optimisation})
target_link_libraries(truce-serve PRIVATE truce::truce fmt::fmt httplib::httplib)
add_dependencies(truce truce-serve)

add_custom_target(benches)
foreach(bench planner bandwidth by_hand)
  add_executable(${bench}_bench EXCLUDE_FROM_ALL bench/${bench}.cpp)
  target_include_directories(${bench}_bench PRIVATE src)
  target_link_libraries(${bench}_bench PRIVATE truce::truce fmt::fmt)
  add_dependencies(benches ${bench}_bench truce)
endforeach()
target_compile_options(by_hand_bench PRIVATE -O3 -march=native)

if(TRUCE_PYTHON)
  add_subdirectory(python)
endif()
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()
if(TRUCE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
