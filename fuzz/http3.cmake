# The target stands in for these calls of weir-quic, so that it needs no handshake and can split input anywhere.
if(TARGET http3_fuzz)
    foreach(call set_protocol close open_stream stream_id input_length make_control_stream reset stop_sending
                 set_stall_timeout)
        target_link_options(http3_fuzz PRIVATE LINKER:--wrap=weir_quic_${call})
    endforeach()
endif()
