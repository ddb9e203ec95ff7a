target_sources(graze PRIVATE approach.cpp cast.cpp cast_turning.cpp convex.cpp gap.cpp general_gap.cpp hull.cpp orientation.cpp polytope.cpp quickhull.cpp ray.cpp support_map.cpp)
