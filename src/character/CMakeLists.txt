target_sources(graze PRIVATE controller.cpp corners.cpp flight.cpp glide.cpp ledge.cpp overlap.cpp support.cpp
                             surroundings.cpp walk.cpp)
