target_sources(graze_io PRIVATE holes.cpp inspect.cpp report.cpp)
