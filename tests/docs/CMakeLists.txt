file(GLOB pages ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} ${PROJECT_SOURCE_DIR}/README.md)
execute_process(COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/extract.py ${CMAKE_CURRENT_BINARY_DIR}
                COMMAND_ERROR_IS_FATAL ANY)

graze_test(docs docs_test.cpp)
target_include_directories(test-docs PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test-docs PRIVATE graze::io)
set_tests_properties(docs PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
configure_file(cave.tmx cave.tmx COPYONLY)

add_test(NAME docs-links COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/links_test.py)
