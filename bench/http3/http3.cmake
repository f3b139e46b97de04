if(TARGET bench_http3_load)
    target_link_libraries(bench_http3_load PRIVATE bench_yardstick_helpers)
endif()
