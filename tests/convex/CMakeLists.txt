graze_test(convex cast_test.cpp gap_test.cpp hull_test.cpp manifold_test.cpp pieces.cpp ray_test.cpp)

# Qhull is the independent answer for hulls, and for depths.
find_path(QHULL_INCLUDE_DIR libqhull_r/qhull_ra.h REQUIRED)
find_library(QHULL_LIBRARY qhull_r REQUIRED)
target_sources(test-convex PRIVATE qhull.cpp)
target_include_directories(test-convex SYSTEM PRIVATE ${QHULL_INCLUDE_DIR})
target_link_libraries(test-convex PRIVATE ${QHULL_LIBRARY})
