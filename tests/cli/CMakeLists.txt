foreach(name command scene demo resume pictures)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GRAZE=$<TARGET_FILE:graze_cli>)
endforeach()
