graze_test(tree box_tree_fault_test.cpp box_tree_test.cpp triangle_tree_test.cpp)
target_link_libraries(test-tree PRIVATE allocations)
