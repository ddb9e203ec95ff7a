# What the wheel holds besides its Python. A wheel cannot hold links, so the library has one plain name.
install(FILES $<TARGET_FILE:graze_c> DESTINATION graze RENAME libgraze_c${CMAKE_SHARED_LIBRARY_SUFFIX})
if(TARGET graze_cli)
  install(PROGRAMS $<TARGET_FILE:graze_cli> DESTINATION graze/bin)
endif()
