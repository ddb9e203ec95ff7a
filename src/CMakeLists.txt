add_library(graze)
add_library(graze::graze ALIAS graze)
target_compile_features(graze PUBLIC cxx_std_20)
target_include_directories(graze PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS GRAZE_VERSION="${PROJECT_VERSION}")
graze_core_options(graze)

find_package(Threads REQUIRED)
target_link_libraries(graze PRIVATE Threads::Threads)

# Each folder uses only those before it.
foreach(folder base math simd tree convex shape collide broad character world level draw)
  add_subdirectory(${folder})
endforeach()
