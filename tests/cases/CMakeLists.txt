# Reference answers and scenes, put to the built command.
foreach(cases reference.jsonl hard-queries.jsonl scenes)
  get_filename_component(name ${cases} NAME_WE)
  add_test(NAME cases-${name}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check.py $<TARGET_FILE:graze_cli>
                   ${CMAKE_CURRENT_SOURCE_DIR}/${cases})
endforeach()
