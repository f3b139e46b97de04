if(TARGET tls_bundle_fuzz)
    target_include_directories(tls_bundle_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
