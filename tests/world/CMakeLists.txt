graze_test(world allocation_test.cpp batches_test.cpp burst_test.cpp glides_test.cpp
                 character_control_test.cpp character_crowd_test.cpp character_ground_test.cpp
                 character_push_test.cpp character_test.cpp control_test.cpp
                 convenience_test.cpp events_test.cpp parts_test.cpp surfaces_test.cpp
                 impulses_test.cpp loads_test.cpp materials_test.cpp
                 promises_test.cpp properties_test.cpp queries_test.cpp response_test.cpp rest_test.cpp seams_test.cpp
                 solids_test.cpp swarm_test.cpp tiles_test.cpp tunnelling_test.cpp turning_test.cpp
                 validator_test.cpp SHARDS 7)
target_link_libraries(test-world PRIVATE allocations)
