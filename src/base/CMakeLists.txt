target_sources(graze PRIVATE assert.cpp bytes.cpp page_allocator.cpp pages.cpp version.cpp workers.cpp)
