target_sources(graze PRIVATE assert.cpp bytes.cpp memory.cpp pool.cpp threads.cpp version.cpp workers.cpp)
