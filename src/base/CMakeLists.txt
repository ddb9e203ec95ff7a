target_sources(graze PRIVATE bytes.cpp pages.cpp version.cpp workers.cpp)
