include(stages.cmake)

add_subdirectory(base/source)
add_subdirectory(base/values)

add_subdirectory(${PROJECT_SOURCE_DIR}/grammar ${PROJECT_BINARY_DIR}/grammar)

add_subdirectory(analysis/layers)
add_subdirectory(analysis/graph)
add_subdirectory(analysis/compile)
add_subdirectory(analysis/game)

add_subdirectory(engines/eval)
add_subdirectory(engines/fast)
add_subdirectory(engines/odds)
add_subdirectory(engines/umpire)
add_subdirectory(engines/compare)
if(ADJUTANT_PROGRAM)
  add_subdirectory(engines/proof)
endif()

add_subdirectory(render/report)
if(ADJUTANT_PROGRAM)
  add_subdirectory(render/sheet)
  add_subdirectory(render/flat)

  add_subdirectory(service/author)
  add_subdirectory(service/form EXCLUDE_FROM_ALL)
  add_subdirectory(service/app)
endif()

add_subdirectory(hosts/api)
if(ADJUTANT_PROGRAM)
  add_subdirectory(hosts/cli)
  add_subdirectory(hosts/package)
endif()
