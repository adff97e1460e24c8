# The library for other programs. Its users see only the public header.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(adjutant STATIC ${sources})
add_library(adjutant::adjutant ALIAS adjutant)
target_include_directories(adjutant PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(adjutant PUBLIC cxx_std_17)
target_link_libraries(adjutant PRIVATE adjutant_asking adjutant_disk)
adjutant_keep_order()
