# These call private code.
foreach(target http_alt_svc_fuzz http_farewell_fuzz tls_bundle_fuzz)
    if(TARGET ${target})
        target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    endif()
endforeach()
