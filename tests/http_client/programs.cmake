weir_add_program(http_client_requests OPTIONAL OUTPUT tests/http_client_requests GROUP http_client_servers_test
                 SOURCES ${PROJECT_SOURCE_DIR}/tests/http_client/programs/requests.c HELPERS example_common)

# The same test with 100,000 requests in each run. It takes minutes: make dev T=http_client_check
if(TARGET http_client_requests)
    add_custom_target(http_client_check USES_TERMINAL WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${CMAKE_COMMAND} -E env WEIR_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=tests REQUESTS=100000
                ${WEIR_PYTHON} -m support.run_unittest tests/http_client/servers_test.py)
    add_dependencies(http_client_check http_client_servers_test)
endif()
