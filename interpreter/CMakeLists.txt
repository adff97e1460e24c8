# In order: each stage links only what lies before it.
add_subdirectory(source)
add_subdirectory(values)
add_subdirectory(layers)
add_subdirectory(graph)
add_subdirectory(compile)
add_subdirectory(eval)
add_subdirectory(umpire)
add_subdirectory(compare)
