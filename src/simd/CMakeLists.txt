# Compiles each file once for every instruction set: as it is for the baseline, and through generated files for the
# others. The preprocessor decides which apply, so that universal binaries work. See dispatch.hpp.
function(graze_kernels target)
  foreach(file ${ARGN})
    get_filename_component(kernel ${file} ABSOLUTE)
    get_filename_component(name ${file} NAME_WE)
    target_sources(${target} PRIVATE ${kernel})
    set(applies_AVX2 "GRAZE_X64")
    set(applies_SCALAR "GRAZE_X64 || GRAZE_ARM64")
    foreach(isa AVX2 SCALAR)
      string(TOLOWER ${name}_${isa}.cpp copy)
      set(applies ${applies_${isa}})
      configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernel.cpp.in ${copy} @ONLY)
      target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${copy})
    endforeach()
  endforeach()
endfunction()

target_sources(graze PRIVATE dispatch.cpp)
