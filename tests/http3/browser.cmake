# Chromium is large and slow to start, so this is no part of `tests`: make dev T=http3_browser_check
if(TARGET weir_http3 AND TARGET http_server)
    add_custom_target(http3_browser_check USES_TERMINAL WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${CMAKE_COMMAND} -E env WEIR_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=tests
                ${WEIR_PYTHON} -m support.run_unittest tests/http3/browser.py)
    add_dependencies(http3_browser_check http_server)
endif()
