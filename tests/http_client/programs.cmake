weir_add_program(http_client_requests OPTIONAL OUTPUT tests/http_client_requests GROUP http_client_servers_test
                 SOURCES ${PROJECT_SOURCE_DIR}/tests/http_client/programs/requests.c HELPERS example_common)
