if(NOT UNIX)
  message(FATAL_ERROR "graze-bench forks a process for each run, so it needs a POSIX system")
endif()

find_package(CLI11 2.1 REQUIRED)
find_package(fmt 8 REQUIRED)

add_executable(graze-bench contest.cpp map.cpp measure.cpp multiplayer.cpp outcome.cpp suite.cpp main.cpp)
target_link_libraries(graze-bench PRIVATE graze::io CLI11::CLI11 fmt::fmt)
graze_warnings(graze-bench)
graze_exact_arithmetic(graze-bench)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1) # slow to compile, and never timed

# Much of a peer is inline, so its driver is built as well as this processor allows. graze's is built alike.
include(CheckCXXSourceRuns)
check_cxx_source_runs("int main() { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"fma\")); }"
  GRAZE_HOST_HAS_AVX2)
set(driver_options $<$<CONFIG:Release,RelWithDebInfo>:-O3> "$<$<BOOL:${GRAZE_HOST_HAS_AVX2}>:-mavx2;-mfma>")

# A library for each driver, so that the flags that a peer asks for reach nothing else.
macro(graze_bench_driver name)
  file(GLOB driver_sources CONFIGURE_DEPENDS engines/${name}*.cpp)
  add_library(bench-${name} STATIC ${driver_sources})
  target_compile_options(bench-${name} PRIVATE ${driver_options})
  target_compile_features(bench-${name} PRIVATE cxx_std_20)
  target_include_directories(bench-${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(bench-${name} PRIVATE ${ARGN})
  graze_warnings(bench-${name})
  target_link_libraries(graze-bench PRIVATE bench-${name})
  list(APPEND drivers ${name})
endmacro()

graze_bench_driver(graze graze::graze)
graze_exact_arithmetic(bench-graze) # so that its inputs are the same on every processor

# Every peer is optional.
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
  graze_bench_driver(chipmunk ${CHIPMUNK_LIBRARY})
  target_include_directories(bench-chipmunk SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
endif()

find_package(Bullet QUIET)
if(BULLET_FOUND)
  graze_bench_driver(bullet ${BULLET_LIBRARIES})
  target_include_directories(bench-bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
endif()

find_package(embree 3 QUIET)
if(embree_FOUND)
  graze_bench_driver(embree embree)
endif()

find_package(box2d 3.2 QUIET)
if(box2d_FOUND)
  graze_bench_driver(box2d box2d::box2d)
endif()

find_package(box3d QUIET)
if(box3d_FOUND)
  graze_bench_driver(box3d box3d::box3d)
endif()

find_package(Jolt QUIET)
if(Jolt_FOUND)
  # Jolt's package picks its profiler and debug renderer by our build type, not by the one that it was built with.
  get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_builds STREQUAL "DISTRIBUTION")
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER jolt_definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions}")
  endif()
  graze_bench_driver(jolt Jolt::Jolt)
endif()

message(STATUS "graze-bench drives: ${drivers}")
list(TRANSFORM drivers APPEND "_engines()")
list(JOIN drivers "," calls)
set_source_files_properties(suite.cpp PROPERTIES COMPILE_DEFINITIONS "GRAZE_BENCH_ENGINES=${calls}")

if(GRAZE_TESTS)
  add_test(NAME bench-counts-agree COMMAND graze-bench --scale 0.01 --rounds 1
    --map ${PROJECT_SOURCE_DIR}/examples/arena/arena.obj)
endif()

add_executable(graze-shape-costs shape_costs.cpp ${PROJECT_SOURCE_DIR}/tests/support/shapes.cpp)
target_include_directories(graze-shape-costs PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(graze-shape-costs PRIVATE graze::graze)
graze_warnings(graze-shape-costs)

add_executable(graze-cliffs cliffs.cpp)
target_include_directories(graze-cliffs PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(graze-cliffs PRIVATE graze::graze fmt::fmt)
graze_warnings(graze-cliffs)

add_executable(graze-loading loading.cpp)
target_include_directories(graze-loading PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(graze-loading PRIVATE graze::io fmt::fmt)
graze_warnings(graze-loading)

add_executable(graze-streaming streaming.cpp)
target_include_directories(graze-streaming PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(graze-streaming PRIVATE graze::graze fmt::fmt)
graze_warnings(graze-streaming)
