# find_package(truce) gives the target truce::truce.
if(NOT TARGET truce::truce)
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  truce_require_packages()
  include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
endif()
