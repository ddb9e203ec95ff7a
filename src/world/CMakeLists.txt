target_sources(graze PRIVATE
  bodies.cpp
  candidates.cpp
  character_carry.cpp
  character_members.cpp
  character_move.cpp
  character_patch.cpp
  character_path.cpp
  character_state.cpp
  character_walk.cpp
  checkpoint.cpp
  checks.cpp
  collisions.cpp
  contacts.cpp
  crossing.cpp
  detection.cpp
  hash.cpp
  history.cpp
  history_members.cpp
  limits.cpp
  meeting.cpp
  motion.cpp
  pairs.cpp
  relax.cpp
  report.cpp
  response.cpp
  sets.cpp
  sleep.cpp
  snapshot_read.cpp
  snapshot_write.cpp
  solver.cpp
  solver_island.cpp
  step.cpp
  trace.cpp
  track.cpp
  world.cpp
  world_bodies.cpp
  world_contacts.cpp
  world_edits.cpp
  world_queries.cpp
  world_teleports.cpp
  world_unity.cpp
)

# GCC clears a struct with a string instruction that takes longer to start than a pair of bodies takes to test.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set_source_files_properties(detection.cpp TARGET_DIRECTORY graze PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign")
endif()
