target_sources(graze PRIVATE bytes.cpp version.cpp workers.cpp)
