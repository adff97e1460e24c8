# Another project, which gets Adjutant from a git URL if it is given one, and otherwise from the system.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(URL)
  include(FetchContent)
  FetchContent_Declare(adjutant GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(adjutant)
else()
  find_package(adjutant 1 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE adjutant::adjutant)
