graze_test(multiplayer ../support/allocations.cpp chaos.cpp history_test.cpp rollback_test.cpp snapshot_test.cpp)
