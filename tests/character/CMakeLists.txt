graze_test(character corners_test.cpp rig.cpp slopes_test.cpp steps_test.cpp)
