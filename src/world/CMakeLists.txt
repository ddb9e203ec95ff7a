# Each room uses only those before it, and the step stands on top.
foreach(room store motion narrow dynamics characters persist api)
  add_subdirectory(${room})
endforeach()
target_sources(graze PRIVATE step.cpp)
