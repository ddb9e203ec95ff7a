graze_test(simd simd_test.cpp)
graze_kernels(test-simd probe_kernel.cpp)
set_target_properties(test-simd PROPERTIES UNITY_BUILD OFF)

if(CMAKE_OBJDUMP AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64
   AND NOT CMAKE_CXX_FLAGS MATCHES "-march|-mavx")
  add_test(NAME avx-stays-in-kernels
           COMMAND ${CMAKE_COMMAND} -DOBJDUMP=${CMAKE_OBJDUMP} -DLIBRARY=$<TARGET_FILE:graze>
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/avx_stays_in_kernels.cmake)
  set_tests_properties(avx-stays-in-kernels PROPERTIES LABELS build)
endif()
