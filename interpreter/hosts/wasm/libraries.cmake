# Under Emscripten, in place of the system's packages. The stages need only libraries that are all headers: the host
# stands in for utf8proc and Z3, and Boost for GMP.

set(ADJUTANT_HEADERS /usr/include CACHE PATH "Where the header-only libraries are installed")

# That folder also holds the system's C library, which must not be seen.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(folder CLI boost concepts fmt meta nlohmann range std tao)
  file(CREATE_LINK ${ADJUTANT_HEADERS}/${folder} ${PROJECT_BINARY_DIR}/include/${folder} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)

foreach(library Boost::boost CLI11::CLI11 PkgConfig::gmp PkgConfig::utf8proc Threads::Threads fmt::fmt
        nlohmann_json::nlohmann_json range-v3::range-v3 taocpp::pegtl)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
macro(find_package)
endmacro()
macro(pkg_check_modules)
endmacro()

add_compile_definitions(FMT_HEADER_ONLY)
# Debian's own libraries for it copy a byte at a time, and make ten calls to add a letter to a string. With these,
# copying is one instruction, and strings are compiled here.
add_compile_definitions(_LIBCPP_DISABLE_EXTERN_TEMPLATE)
add_compile_options(-mbulk-memory)
add_compile_options(-fwasm-exceptions -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
                    "SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/library_gaps.hpp")
