# The soak mostly sleeps, so it is not among the tests: scripts/kernels runs it.
weir_add_program(soak OPTIONAL OUTPUT tests/soak GROUP tests SOURCES ${PROJECT_SOURCE_DIR}/tests/kernels/soak.c
                 HELPERS support_test_helpers)
if(TARGET soak)
    target_include_directories(soak PRIVATE tests)
endif()
