target_sources(graze PRIVATE bytes.cpp page_allocator.cpp pages.cpp version.cpp workers.cpp)
