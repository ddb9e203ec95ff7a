# Warnings for everything that the project compiles.
function(graze_warnings target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8 $<$<BOOL:${GRAZE_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${GRAZE_WERROR}>:-Werror>)
  endif()
endfunction()

# Arithmetic exactly as written. These come after any flags that a game passes down, and so override them.
function(graze_exact_arithmetic target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
  endif()
endfunction()

function(graze_core_options target)
  graze_warnings(${target})
  graze_exact_arithmetic(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /GR- /wd4661) # World's members are instantiated file by file
  else()
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -Wconversion -Wno-sign-conversion)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers to a Windows stack as if it were aligned to 32 bytes, which it is not.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

# For code that takes far longer to optimise than to run. A build that is not optimised stays so.
# Not -O0: the linker may pick this target's copy of an inline function for everyone.
function(graze_light_optimisation target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
  endif()
endfunction()
