# The peer that forges records is the fuzz target's too.
if(TARGET tls_records_test)
    target_sources(tls_records_test PRIVATE ${PROJECT_SOURCE_DIR}/fuzz/tls_forger.c ${PROJECT_SOURCE_DIR}/fuzz/tls_twins.c)
    target_include_directories(tls_records_test PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
endif()

# These peers are large and slow to start, so this is no part of `tests`: make dev T=tls_peers_check
if(TARGET tls_client AND TARGET http_server)
    add_custom_target(tls_peers_check USES_TERMINAL WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${CMAKE_COMMAND} -E env WEIR_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=tests
                ${WEIR_PYTHON} -m support.run_unittest tests/tls/heavy_peers.py)
    add_dependencies(tls_peers_check echo_server http_server tls_client)
endif()
if(WEIR_GCRYPT AND TARGET tls_stream_test)
    target_compile_definitions(tls_stream_test PRIVATE WEIR_WITH_GCRYPT)
endif()
