if(TARGET grpc_interop_test)
    target_compile_definitions(grpc_interop_test PRIVATE PYTHON="${WEIR_PYTHON}")
endif()
