graze_test(io model_test.cpp queries_test.cpp scene_test.cpp text_test.cpp)
target_link_libraries(test-io PRIVATE graze::io)
