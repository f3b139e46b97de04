# The server that witness_test.py and the browser's check talk to.
weir_add_program(http_witness OPTIONAL OUTPUT tests/http_witness GROUP http_tests
                 SOURCES ${CMAKE_CURRENT_LIST_DIR}/programs/witness.c HELPERS example_common)
if(TARGET http_witness_test)
    add_dependencies(http_witness_test http_witness)
endif()
