find_package(GTest REQUIRED)
truce_find(RapidCheck::rapidcheck rapidcheck.h rapidcheck)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(truce_tests ${test_sources})
target_include_directories(truce_tests PRIVATE ../src)
target_precompile_headers(truce_tests PRIVATE ${common_headers} <gtest/gtest.h> <rapidcheck.h>)
target_link_libraries(truce_tests PRIVATE truce::truce GTest::gtest_main RapidCheck::rapidcheck Highway::hwy fmt::fmt)

include(GoogleTest)
gtest_discover_tests(truce_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# The first Python that has pytest. Debian's need not be the first on the path.
foreach(python python3 /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import pytest" RESULT_VARIABLE missing OUTPUT_QUIET ERROR_QUIET)
  if(NOT missing AND NOT test_python)
    set(test_python ${python})
  endif()
endforeach()
if(NOT test_python)
  message(FATAL_ERROR "The tests need Python 3 with pytest")
endif()

file(GLOB command_tests CONFIGURE_DEPENDS command/test_*.py)
foreach(file IN LISTS command_tests)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME command.${name} COMMAND ${test_python} -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(command.${name} PROPERTIES ENVIRONMENT TRUCE=$<TARGET_FILE:truce>)
endforeach()
