target_sources(graze PRIVATE
  candidates.cpp
  contacts.cpp
  detection.cpp
  narrow_phase.cpp
  refresh.cpp
)

# GCC clears a struct with a string instruction that takes longer to start than a pair of bodies takes to test.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set_source_files_properties(detection.cpp TARGET_DIRECTORY graze PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign")
endif()
