# Fails if any function in LIBRARY outside the avx2 namespace holds an AVX instruction, as it would then crash on an
# older processor.
execute_process(COMMAND ${OBJDUMP} -d --no-show-raw-insn ${LIBRARY} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "<[^>\n]+>:\n|:[ ]*\tv[a-z]+" marks "${listing}")
foreach(mark IN LISTS marks)
  if(mark MATCHES "^<")
    set(function ${mark})
  elseif(NOT function MATCHES "4avx2")
    message(FATAL_ERROR "AVX outside a kernel, in ${function}")
  endif()
endforeach()
