weir_add_proto(grpc_greeter ${CMAKE_CURRENT_LIST_DIR}/greeter.proto)
