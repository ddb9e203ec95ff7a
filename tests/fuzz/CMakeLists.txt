# With GRAZE_FUZZ a target is a libFuzzer program, which `./dev fuzz NAME SECONDS` runs. Otherwise it is a quick test
# that replays the seeds and some mutants of them, and any files that it is given.
add_library(fuzz-support OBJECT support.cpp mutate.cpp)
target_compile_features(fuzz-support PUBLIC cxx_std_20)
target_compile_definitions(fuzz-support PRIVATE GRAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(GRAZE_FUZZ)
  target_sources(fuzz-support PRIVATE libfuzzer.cpp)
  target_link_options(fuzz-support PUBLIC -fsanitize=fuzzer)
else()
  target_sources(fuzz-support PRIVATE replay.cpp)
endif()
graze_warnings(fuzz-support)
graze_light_optimisation(fuzz-support)

# NAME.cpp defines what target.hpp declares. Further arguments are libraries.
function(graze_fuzzer name)
  add_executable(fuzz-${name} ${name}.cpp)
  target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz-${name} PRIVATE fuzz-support graze::graze ${ARGN})
  graze_warnings(fuzz-${name})
  graze_exact_arithmetic(fuzz-${name})
  graze_light_optimisation(fuzz-${name})
  if(NOT GRAZE_FUZZ)
    add_test(NAME fuzz-${name} COMMAND fuzz-${name})
  endif()
endfunction()

graze_fuzzer(baked)

if(GRAZE_IO)
  graze_fuzzer(ldtk graze::io)
  graze_fuzzer(scene graze::io)
  graze_fuzzer(tiled graze::io)
endif()
