# The allocator of the command and its benchmarks. A sanitizer brings its own, and the library leaves it to its host.
add_library(adjutant_heap INTERFACE)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_package(mimalloc REQUIRED)
  target_sources(adjutant_heap INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/large_pages.cpp)
  target_link_libraries(adjutant_heap INTERFACE mimalloc)
endif()
