# Chromium is large and slow to start, so this is no part of `tests`: make dev T=browser_check
if(TARGET websocket_chat AND TARGET http_server)
    add_custom_target(browser_check USES_TERMINAL WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${CMAKE_COMMAND} -E env WEIR_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=tests
                ${WEIR_PYTHON} -m support.run_unittest tests/websocket/browser.py)
    add_dependencies(browser_check websocket_chat http_server http_witness)
endif()
