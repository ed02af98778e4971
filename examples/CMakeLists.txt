cmake_minimum_required(VERSION 3.22)
project(founding_problems LANGUAGES CXX)

find_package(truce REQUIRED)
add_executable(founding_problems founding_problems.cpp)
target_link_libraries(founding_problems PRIVATE truce::truce)
