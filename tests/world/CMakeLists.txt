graze_test(world ../support/allocations.cpp allocation_test.cpp character_test.cpp control_test.cpp events_test.cpp queries_test.cpp response_test.cpp rest_test.cpp tunnelling_test.cpp)
