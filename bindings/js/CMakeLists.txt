# The engine as one WebAssembly module. `npm run build` configures this with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(graze_js LANGUAGES CXX)

set(GRAZE_C ON)
set(GRAZE_UNITY ON)
set(GRAZE_UNITY_CORE ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Whatever runs SIMD has the other two as well.
add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext)

add_subdirectory(../.. graze)
set_target_properties(graze graze_c_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# No JavaScript comes out of Emscripten: src/wasm/engine.ts loads the module itself.
add_executable(graze_module glue/memcpy.cpp glue/module.cpp)
set_target_properties(graze_module PROPERTIES OUTPUT_NAME graze SUFFIX .wasm)
target_link_libraries(graze_module PRIVATE graze_c_objects)
graze_core_options(graze_module)

# The module exports what TypeScript declares, so the linker drops the rest and objects to a name that is gone.
set(declared src/wasm/exports.ts src/wasm/glue.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declared})
foreach(file ${declared})
  file(STRINGS ${file} declarations REGEX "^  graze_")
  string(REGEX MATCHALL "graze_[a-z0-9_]+" names "${declarations}")
  list(APPEND exports ${names})
endforeach()
list(JOIN exports ",_" exports)
target_link_options(graze_module PRIVATE --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH
                    -sINITIAL_MEMORY=4MB -sTOTAL_STACK=2MB -sMAXIMUM_MEMORY=2GB
                    -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports})
# Emscripten does not know the import call_back. Any other that is missing stops the module from loading.
target_link_options(graze_module PRIVATE -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)

# For tests/determinism/compare.py, from the same objects as the package.
add_executable(determinism EXCLUDE_FROM_ALL ../../tests/determinism/main.cpp ../../tests/multiplayer/chaos.cpp)
set_target_properties(determinism PROPERTIES SUFFIX .wasm)
target_include_directories(determinism PRIVATE ../../tests)
target_link_libraries(determinism PRIVATE graze::graze)
graze_light_optimisation(determinism)
# Linking at -O0 skips Binaryen, which is slow; the package's own tests check what that makes.
target_link_options(determinism PRIVATE -O0 -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB)
