target_sources(resp_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/examples/kv_server/resp.c)
