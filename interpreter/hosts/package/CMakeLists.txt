# What `cmake --install` and CPack put on a system. The games, the library's modules and the browser engine are
# inside the program; the copies under share/ are for people to read and to start from.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The manual page and the completions are written from the program's own table of commands.
add_executable(adjutant_describe describe.cpp completions.cpp manual_page.cpp)
target_link_libraries(adjutant_describe PRIVATE adjutant_commands)
set_target_properties(adjutant_describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(adjutant_describe PRIVATE -O0)
add_custom_command(
  OUTPUT adjutant.1 adjutant.bash _adjutant adjutant.fish
  COMMAND adjutant_describe
  DEPENDS adjutant_describe
  COMMENT "Writing the manual page and the shell completions")

# Other programs get one archive, which holds the library and every stage beneath it.
add_library(adjutant_archive STATIC)
set_target_properties(adjutant_archive PROPERTIES OUTPUT_NAME adjutant LINKER_LANGUAGE CXX)
set(stages adjutant)
set(gathered "")
while(stages)
  list(POP_FRONT stages stage)
  list(APPEND gathered ${stage})
  target_sources(adjutant_archive PRIVATE $<TARGET_OBJECTS:${stage}>)
  add_dependencies(adjutant_archive ${stage})
  get_target_property(beneath ${stage} LINK_LIBRARIES)
  list(FILTER beneath INCLUDE REGEX "^adjutant_")
  list(APPEND stages ${beneath})
  list(REMOVE_ITEM stages ${gathered})
endwhile()

add_custom_target(adjutant_package ALL DEPENDS adjutant.1)
add_dependencies(adjutant_package adjutant_cli adjutant_archive)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/adjutant)
configure_package_config_file(adjutant-config.cmake.in adjutant-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(adjutant-config-version.cmake COMPATIBILITY SameMajorVersion)

if(NOT ADJUTANT_ENGINE)
  install(CODE [[message(WARNING "This build has no browser engine, so `adjutant app` will not work. "
                                 "Install Emscripten, and configure with -DADJUTANT_ENGINE=ON.")]])
endif()
set(made ${CMAKE_CURRENT_BINARY_DIR})
install(TARGETS adjutant_cli adjutant_archive)
install(DIRECTORY ../api/include/adjutant TYPE INCLUDE)
install(FILES ${made}/adjutant-config.cmake ${made}/adjutant-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/rules ${PROJECT_SOURCE_DIR}/stdlib DESTINATION ${CMAKE_INSTALL_DATADIR}/adjutant)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/NOTICES TYPE DOC RENAME copyright)
install(FILES ${made}/adjutant.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/adjutant.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME adjutant)
install(FILES ${made}/adjutant.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks in one folder under /usr and in the other elsewhere.
install(FILES ${made}/_adjutant DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${made}/_adjutant DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME adjutant-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_VENDOR "The Adjutant project")
set(CPACK_PACKAGE_CONTACT "The Adjutant project")
set(CPACK_PACKAGE_DESCRIPTION "Write errata and house rules over a game, get rulings with their reasons and
exact odds, and see what each change really does.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The program loads this itself, so it is not found among what it links.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libz3-4)
# To link another program against the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libgmp-dev, libutf8proc-dev")
include(CPack)
