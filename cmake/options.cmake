# Warnings for everything that the project compiles.
function(graze_warnings target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8 $<$<BOOL:${GRAZE_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${GRAZE_WERROR}>:-Werror>)
    # GCC takes kernels and the files of a unity build for headers, and warns about their unnamed namespaces.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    # And it remarks on changes to the calling convention in versions too old to build graze.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-psabi>)
  endif()
endfunction()

# Arithmetic exactly as written. These come after any flags that a game passes down, and so override them.
function(graze_exact_arithmetic target)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang) # which warns that they do, by a name that depends on its version
    target_compile_options(${target} PRIVATE -Wno-unknown-warning-option -Wno-overriding-option -Wno-overriding-t-option)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
    # To clang-cl that still allows fusing a product with a sum.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
  endif()
endfunction()

function(graze_core_options target)
  graze_warnings(${target})
  graze_exact_arithmetic(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /GR-)
  else()
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -Wconversion -Wno-sign-conversion)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    # GCC clears a struct with a string instruction that takes longer to start than a pair of bodies takes to test.
    target_compile_options(${target} PRIVATE "-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign"
                           "-mmemcpy-strategy=vector_loop:512:noalign,libcall:-1:noalign")
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers to a Windows stack as if it were aligned to 32 bytes, which it is not.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

# For code that takes far longer to optimise than to run. A build that is not optimised stays so.
# Not -O0: the linker may pick this target's copy of an inline function for everyone.
function(graze_light_optimisation target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GRAZE_UNITY} UNITY_BUILD_BATCH_SIZE 20)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
  endif()
endfunction()

# A static library may end up in a plug-in, so it is position-independent. Calls within it stay direct either way.
function(graze_library target)
  get_target_property(type ${target} TYPE)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  if(type STREQUAL STATIC_LIBRARY)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  else()
    # The C++ interface is kept for source, not for binaries, so each minor version has a name of its own.
    set_target_properties(${target} PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON VERSION ${PROJECT_VERSION}
                          SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  endif()
endfunction()

function(graze_strict_c target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  graze_warnings(${target})
endfunction()
