weir_add_proto(protobuf_server ${CMAKE_CURRENT_LIST_DIR}/words.proto)
