<abi-corpus version='2.1' architecture='elf-amd-x86_64'>
  <elf-variable-symbols>
    <elf-symbol name='a_weir_address' size='116' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_address_string' size='128' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_adopt_options' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_attribute' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_attribute_value' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_backoff_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_buf' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_bytes' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_call_options' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_calls_options' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_carrier_options' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_channel_options' size='88' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_channelset_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_chunked_writer_options' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_client_options' size='112' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_client_pool_options' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_composite' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_connection_limit_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_credentials' size='12' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_datagram' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_datagram_batch' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_delimiter_options' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_dns_options' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_embedded_options' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_endpoint' size='372' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_error' size='256' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_executor_options' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_executor_stats' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_file_range' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_fixed_options' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_future_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_group_options' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_grpc_call_options' size='112' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_grpc_head' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_grpc_method' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_grpc_server_options' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_grpc_status' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_handler' size='176' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_handover_options' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http2_options' size='96' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http3_options' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_access_log_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_aggregator_options' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_client_options' size='144' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_codec_options' size='104' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_compressor_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_cookies' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_cors_options' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_date' size='30' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_decompressor_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_dialer' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_edit' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_event' size='88' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_event_cursor' size='2056' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_event_decoder_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_events_options' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_exchange_options' size='120' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_fetch_options' size='128' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_field' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_fields' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_files_options' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_filter' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_form_options' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_form_part' size='88' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_framer' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_group' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_limiter_options' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_multiplexer' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_outcome' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_proxy_options' size='88' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_request' size='184' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_response' size='112' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_route' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_router_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_set_cookie' size='128' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_site_options' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_summary' size='96' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_timeouts' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_upstreams_options' size='96' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_http_url' size='104' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_idle_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_idle_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_initializer_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_ip_filter_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_length_decoder_options' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_length_prepender_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_line_encoder_options' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_line_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_local_options' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_logging_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_loop_slot' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_loop_stats' size='304' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_metric_options' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_mqtt_client_options' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_mqtt_codec_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_mqtt_filter' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_mqtt_login' size='88' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_mqtt_packet' size='96' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_mqtt_property' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_mqtt_session_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_msg' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_msg_queue' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_msg_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_newest_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_packer_options' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_pcap_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_peer_wait' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_pool_class_stats' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_pool_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_pool_stats' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_process_options' size='96' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_proxy_protocol_options' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_proxy_sender_options' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_proxy_tlv' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_quic_client_options' size='128' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_quic_closure' size='256' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_quic_info' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_quic_options' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_quic_protocol' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_quic_server_options' size='160' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_rate_options' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_reader' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_recycler' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_redis_client_options' size='80' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_redis_codec_options' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_redis_command' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_redis_value' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_resolution' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_resolver' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_server_options' size='136' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_sim_datagram_link' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_sim_host_options' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_sim_options' size='104' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_slot' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_socket_options' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_socks5_server_options' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_source_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_stage' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_timeout_options' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_tls_client_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_tls_detector_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_tls_info' size='1568' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_tls_options' size='224' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_tls_quic_options' size='80' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_tls_secret' size='52' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_tunnel_options' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_udp_options' size='112' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_udp_peers_options' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_utf8' size='3' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_varint_decoder_options' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_watchdog_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_websocket_message' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_websocket_options' size='104' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_zlib_decoder_options' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_weir_zlib_encoder_options' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_BACKPRESSURE_DEFAULT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_BACKPRESSURE_OFF' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_BACKPRESSURE_ON' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_BE16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_BE24' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_BE32' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_BE64' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_BYTE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_DRAIN_CLOSING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_DRAIN_FINISHING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_EAGAIN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_EBOUNDS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ECANCELED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ECLOSED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ECN_CE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ECN_ECT0' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ECN_ECT1' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ECN_NONE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_EEXIST' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_EINVAL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ENOENT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ENOMEM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ENOTSUP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_EOVERFLOW' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_EPROTO' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ERESOLVE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ESHED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ESTALLED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ETHREAD' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ETIMEDOUT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ETLS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ETOOLONG' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ETRUNCATED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ETYPE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_ABORTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_ALREADY_EXISTS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_CANCELLED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_DATA_LOSS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_DEADLINE_EXCEEDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_FAILED_PRECONDITION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_INTERNAL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_INVALID_ARGUMENT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_NOT_FOUND' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_OK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_OUT_OF_RANGE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_PERMISSION_DENIED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_RESOURCE_EXHAUSTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_UNAUTHENTICATED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_UNAVAILABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_UNIMPLEMENTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_GRPC_UNKNOWN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_CANCEL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_COMPRESSION_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_CONNECT_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_ENHANCE_YOUR_CALM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_FLOW_CONTROL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_FRAME_SIZE_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_HTTP_1_1_REQUIRED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_INADEQUATE_SECURITY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_INTERNAL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_NO_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_PROTOCOL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_REFUSED_STREAM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_SETTINGS_TIMEOUT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP2_STREAM_CLOSED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_CLOSED_CRITICAL_STREAM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_CONNECT_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_EXCESSIVE_LOAD' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_FRAME_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_FRAME_UNEXPECTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_GENERAL_PROTOCOL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_ID_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_INTERNAL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_MESSAGE_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_MISSING_SETTINGS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_NO_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_REQUEST_CANCELLED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_REQUEST_INCOMPLETE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_REQUEST_REJECTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_SETTINGS_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_STREAM_CREATION_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP3_VERSION_FALLBACK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_CONNECTING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_CONSISTENT_HASH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_DATE_LEN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_DONE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_ENDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_FORWARDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_FORWARDED_BOTH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_FORWARDED_NONE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_HANDSHAKING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_HEAD_DUE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_IN_BODY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_LEAST_BUSY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_MAX_NOTES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_QUEUED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_RECEIVING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_ROUND_ROBIN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_SAME_SITE_LAX' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_SAME_SITE_NONE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_SAME_SITE_STRICT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_SAME_SITE_UNSTATED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_SENDING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_WAITING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_HTTP_X_FORWARDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IDLE_ALL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IDLE_READER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IDLE_WRITER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IO_AUTO' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IO_DEFAULT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IO_EMBEDDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IO_EPOLL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IO_EPOLL_LT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IO_POLL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IO_SIM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_IO_URING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LAG_BUCKETS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LE16' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LE24' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LE32' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LE64' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LEAKS_COMPLETE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LEAKS_DEFAULT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LEAKS_OFF' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LEAKS_SAMPLED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LOG_DEBUG' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LOG_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LOG_INFO' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_LOG_WARNING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_METRIC_COUNTER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_METRIC_GAUGE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_METRIC_HISTOGRAM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_ADMINISTRATIVE_ACTION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_ASSIGNED_CLIENT_ID' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_AUTH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_AUTHENTICATION_DATA' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_AUTHENTICATION_METHOD' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_BAD_AUTHENTICATION_METHOD' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_BAD_CREDENTIALS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_BANNED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_CONNACK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_CONNECT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_CONNECTION_RATE_EXCEEDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_CONTENT_TYPE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_CONTINUE_AUTHENTICATION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_CORRELATION_DATA' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_DISCONNECT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_DISCONNECT_WITH_WILL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_FAILURE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_ID_IN_USE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_ID_NOT_FOUND' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_IMPLEMENTATION_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_INVALID_CLIENT_ID' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_INVALID_FILTER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_INVALID_PAYLOAD_FORMAT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_INVALID_TOPIC' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_INVALID_TOPIC_ALIAS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_KEEP_ALIVE_TIMEOUT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_MALFORMED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_MAXIMUM_CONNECT_TIME' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_MAXIMUM_PACKET_SIZE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_MAXIMUM_QOS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_MAX_LEVELS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_MESSAGE_EXPIRY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_NOT_AUTHORIZED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_NO_SUBSCRIBERS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_NO_SUBSCRIPTION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PACKET_TOO_LARGE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PAYLOAD_FORMAT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PINGREQ' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PINGRESP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PROTOCOL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PUBACK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PUBCOMP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PUBLISH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PUBREC' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_PUBREL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_QOS_UNSUPPORTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_QUOTA_EXCEEDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RATE_TOO_HIGH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_REASON_STRING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_REAUTHENTICATE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RECEIVE_MAXIMUM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_REQUEST_PROBLEM_INFORMATION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_REQUEST_RESPONSE_INFORMATION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RESPONSE_INFORMATION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RESPONSE_TOPIC' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RETAINED_ALWAYS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RETAINED_IF_NEW' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RETAINED_NEVER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RETAIN_AVAILABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_RETAIN_UNSUPPORTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SERVER_BUSY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SERVER_KEEP_ALIVE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SERVER_MOVED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SERVER_REFERENCE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SERVER_UNAVAILABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SESSION_EXPIRY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SESSION_TAKEN_OVER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SHARING_AVAILABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SHARING_UNSUPPORTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SHUTTING_DOWN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SUBACK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SUBSCRIBE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SUBSCRIPTION_ID' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SUBSCRIPTION_IDS_UNSUPPORTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_SUCCESS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_TOPIC_ALIAS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_TOPIC_ALIAS_MAXIMUM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_UNSUBACK' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_UNSUBSCRIBE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_UNSUPPORTED_VERSION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_USER_PROPERTY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_USE_ANOTHER_SERVER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_V311' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_V5' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_WILDCARDS_AVAILABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_WILDCARDS_UNSUPPORTED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_MQTT_WILL_DELAY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_NUMBER_MAX_BYTES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_PEER_WAIT_SAMPLES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_PENDING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_PROXY_TLV_ALPN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_PROXY_TLV_AUTHORITY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_PROXY_TLV_UNIQUE_ID' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_QUIC_ONE_WAY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_QUIC_TWO_WAY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_READABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_ARRAY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_BIG_NUMBER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_BOOLEAN' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_DOUBLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_INTEGER' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_MAP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_MAX_DEPTH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_NULL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_PUSH' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_SET' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_STATUS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_STRING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_REDIS_VERBATIM' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_ALL_FAULTS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_BAD_DATAGRAMS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_CRASHES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_FAULT_POINTS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_FREEZES' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_LONG_TURNS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_ONE_WAY_PARTITIONS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_PARTITIONS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_REFUSALS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_RESETS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SIM_STALLS' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SLOW_DROP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_SLOW_SKIP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_TLS_CLIENT_AUTH_NONE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_TLS_CLIENT_AUTH_OPTIONAL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_TLS_CLIENT_AUTH_REQUIRED' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_TLS_LEVEL_APPLICATION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_TLS_LEVEL_HANDSHAKE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_TLS_LEVEL_INITIAL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_VARINT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_ABNORMAL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_BINARY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_CLOSE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_GOING_AWAY' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_INTERNAL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_INVALID_DATA' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_NORMAL' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_NO_CODE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_PING' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_POLICY_VIOLATION' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_PONG' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_PROTOCOL_ERROR' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_TEXT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_TOO_LARGE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WEBSOCKET_UNSUPPORTED_DATA' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_WRITABLE' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ZLIB_FORMAT_DETECT' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ZLIB_FORMAT_GZIP' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ZLIB_FORMAT_RAW' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='the_WEIR_ZLIB_FORMAT_ZLIB' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='&lt;stdin&gt;' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='8' id='46cc7b8c'>
      <subrange length='1' type-id='f0981eeb' id='52f813b4'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='16' id='86c49187'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='24' id='8ac6d66a'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='32' id='4ad33d9d'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='40' id='86d5daa8'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='48' id='86cf1ee3'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='56' id='8ad163c6'>
      <subrange length='7' type-id='f0981eeb' id='16fc326e'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='64' id='4addcaf9'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='8192' id='b54ce520'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='864' id='44dbe8dc'>
      <subrange length='108' type-id='f0981eeb' id='81aa42b4'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1024' id='e3204322'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='112' id='f01a039e'>
      <subrange length='14' type-id='f0981eeb' id='48882d96'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='16384' id='41bf80f3'>
      <subrange length='2048' type-id='f0981eeb' id='e5323efb'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1976' id='a0d5c1c4'>
      <subrange length='247' type-id='f0981eeb' id='c659a2cc'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2016' id='116ad34e'>
      <subrange length='252' type-id='f0981eeb' id='36eeb456'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2032' id='cd65eb14'>
      <subrange length='254' type-id='f0981eeb' id='72ea959c'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='240' id='d2e20a8c'>
      <subrange length='30' type-id='f0981eeb' id='6a6183a4'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='of_WEIR_BACKPRESSURE_DEFAULT' id='e3f4a9f0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_BACKPRESSURE_DEFAULT' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_BACKPRESSURE_OFF' id='d8bf6e54'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_BACKPRESSURE_OFF' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_BACKPRESSURE_ON' id='ac661002'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_BACKPRESSURE_ON' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_BE16' id='7f6fd5b8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_BE16' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_BE24' id='836d9d6d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_BE24' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_BE32' id='fb6a88be'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_BE32' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_BE64' id='f3774819'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_BE64' value='8'/>
    </enum-decl>
    <enum-decl name='of_WEIR_BYTE' id='9b740d7c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_BYTE' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_DRAIN_CLOSING' id='eb11cee0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_DRAIN_CLOSING' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_DRAIN_FINISHING' id='78e0bb0a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_DRAIN_FINISHING' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_EAGAIN' id='c5472a1b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_EAGAIN' value='-11'/>
    </enum-decl>
    <enum-decl name='of_WEIR_EBOUNDS' id='9f7c73ec'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_EBOUNDS' value='-5006'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ECANCELED' id='54eaf986'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ECANCELED' value='-125'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ECLOSED' id='dba5c0b9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ECLOSED' value='-5001'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ECN_CE' id='9e864fad'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ECN_CE' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ECN_ECT0' id='316cdafd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ECN_ECT0' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ECN_ECT1' id='306cd96a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ECN_ECT1' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ECN_NONE' id='185d6e43'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ECN_NONE' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_EEXIST' id='a0681338'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_EEXIST' value='-17'/>
    </enum-decl>
    <enum-decl name='of_WEIR_EINVAL' id='3af39bb9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_EINVAL' value='-22'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ENOENT' id='13ee9b8b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ENOENT' value='-2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ENOMEM' id='939de60b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ENOMEM' value='-12'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ENOTSUP' id='195309a2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ENOTSUP' value='-95'/>
    </enum-decl>
    <enum-decl name='of_WEIR_EOVERFLOW' id='10b8f4b7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_EOVERFLOW' value='-5002'/>
    </enum-decl>
    <enum-decl name='of_WEIR_EPROTO' id='80533f25'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_EPROTO' value='-71'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ERESOLVE' id='68ed5127'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ERESOLVE' value='-5009'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ESHED' id='eec987e3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ESHED' value='-5011'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ESTALLED' id='3b8aade4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ESTALLED' value='-5003'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ETHREAD' id='3d9fa1dd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ETHREAD' value='-5008'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ETIMEDOUT' id='4ec56050'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ETIMEDOUT' value='-110'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ETLS' id='5b807e06'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ETLS' value='-5010'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ETOOLONG' id='794a3763'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ETOOLONG' value='-5004'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ETRUNCATED' id='8a3d6f25'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ETRUNCATED' value='-5005'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ETYPE' id='d36397a1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ETYPE' value='-5007'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_ABORTED' id='e00e35ae'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_ABORTED' value='10'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_ALREADY_EXISTS' id='6892dcbe'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_ALREADY_EXISTS' value='6'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_CANCELLED' id='1363c1fa'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_CANCELLED' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_DATA_LOSS' id='7d884dbb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_DATA_LOSS' value='15'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_DEADLINE_EXCEEDED' id='b9d78785'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_DEADLINE_EXCEEDED' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_FAILED_PRECONDITION' id='1b65b799'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_FAILED_PRECONDITION' value='9'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_INTERNAL' id='6d8de1c2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_INTERNAL' value='13'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_INVALID_ARGUMENT' id='9fd758c4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_INVALID_ARGUMENT' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_NOT_FOUND' id='f25f0cab'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_NOT_FOUND' value='5'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_OK' id='e6abde6d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_OK' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_OUT_OF_RANGE' id='da838325'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_OUT_OF_RANGE' value='11'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_PERMISSION_DENIED' id='96e81d1a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_PERMISSION_DENIED' value='7'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_RESOURCE_EXHAUSTED' id='aa3f72e3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_RESOURCE_EXHAUSTED' value='8'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_UNAUTHENTICATED' id='95b65f57'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_UNAUTHENTICATED' value='16'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_UNAVAILABLE' id='ac0019d7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_UNAVAILABLE' value='14'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_UNIMPLEMENTED' id='d7189cc4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_UNIMPLEMENTED' value='12'/>
    </enum-decl>
    <enum-decl name='of_WEIR_GRPC_UNKNOWN' id='7e271f53'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_GRPC_UNKNOWN' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_CANCEL' id='4143ef9f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_CANCEL' value='8'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_COMPRESSION_ERROR' id='09a0822c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_COMPRESSION_ERROR' value='9'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_CONNECT_ERROR' id='c0efea08'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_CONNECT_ERROR' value='10'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_ENHANCE_YOUR_CALM' id='6a088ef1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_ENHANCE_YOUR_CALM' value='11'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_FLOW_CONTROL_ERROR' id='dd0d0a66'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_FLOW_CONTROL_ERROR' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_FRAME_SIZE_ERROR' id='13251d2b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_FRAME_SIZE_ERROR' value='6'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_HTTP_1_1_REQUIRED' id='a66f7093'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_HTTP_1_1_REQUIRED' value='13'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_INADEQUATE_SECURITY' id='0a50fc03'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_INADEQUATE_SECURITY' value='12'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_INTERNAL_ERROR' id='07f68585'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_INTERNAL_ERROR' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_NO_ERROR' id='a04da113'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_NO_ERROR' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_PROTOCOL_ERROR' id='7b917564'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_PROTOCOL_ERROR' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_REFUSED_STREAM' id='8128cb90'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_REFUSED_STREAM' value='7'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_SETTINGS_TIMEOUT' id='e33588a4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_SETTINGS_TIMEOUT' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP2_STREAM_CLOSED' id='012574fe'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP2_STREAM_CLOSED' value='5'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_CLOSED_CRITICAL_STREAM' id='50b6c7d5'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_CLOSED_CRITICAL_STREAM' value='260'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_CONNECT_ERROR' id='8ab3b78b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_CONNECT_ERROR' value='271'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_EXCESSIVE_LOAD' id='c4ecae5c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_EXCESSIVE_LOAD' value='263'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_FRAME_ERROR' id='f9ff1a38'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_FRAME_ERROR' value='262'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_FRAME_UNEXPECTED' id='57e8e941'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_FRAME_UNEXPECTED' value='261'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_GENERAL_PROTOCOL_ERROR' id='a4afe320'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_GENERAL_PROTOCOL_ERROR' value='257'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_ID_ERROR' id='af142478'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_ID_ERROR' value='264'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_INTERNAL_ERROR' id='cdc6ee94'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_INTERNAL_ERROR' value='258'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_MESSAGE_ERROR' id='8c2f4fd6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_MESSAGE_ERROR' value='270'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_MISSING_SETTINGS' id='6738b678'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_MISSING_SETTINGS' value='266'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_NO_ERROR' id='f7566efe'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_NO_ERROR' value='256'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR' id='9dda92e3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR' value='514'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED' id='3a890da2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED' value='512'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR' id='c4022b77'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR' value='513'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_REQUEST_CANCELLED' id='9ca5a845'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_REQUEST_CANCELLED' value='268'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_REQUEST_INCOMPLETE' id='9d1170ba'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_REQUEST_INCOMPLETE' value='269'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_REQUEST_REJECTED' id='6aa08e30'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_REQUEST_REJECTED' value='267'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_SETTINGS_ERROR' id='fd150718'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_SETTINGS_ERROR' value='265'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_STREAM_CREATION_ERROR' id='b1d50915'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_STREAM_CREATION_ERROR' value='259'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP3_VERSION_FALLBACK' id='1aea03ef'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP3_VERSION_FALLBACK' value='272'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_CONNECTING' id='d1954b51'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_CONNECTING' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_CONSISTENT_HASH' id='8a5547e0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_CONSISTENT_HASH' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_DATE_LEN' id='1a970b9f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_DATE_LEN' value='29'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_DONE' id='bdbe731f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_DONE' value='6'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_ENDED' id='cd088cc1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_ENDED' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_FORWARDED' id='1a67ce19'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_FORWARDED' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_FORWARDED_BOTH' id='faff2f69'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_FORWARDED_BOTH' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_FORWARDED_NONE' id='097926e8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_FORWARDED_NONE' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_HANDSHAKING' id='52d71f37'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_HANDSHAKING' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_HEAD_DUE' id='4da72380'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_HEAD_DUE' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_IN_BODY' id='ab2405fd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_IN_BODY' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_LEAST_BUSY' id='1b4d0d24'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_LEAST_BUSY' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_MAX_NOTES' id='411a3a71'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_MAX_NOTES' value='16'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_QUEUED' id='a5d77de2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_QUEUED' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_RECEIVING' id='677b5cdb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_RECEIVING' value='5'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_ROUND_ROBIN' id='ce38fb06'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_ROUND_ROBIN' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_SAME_SITE_LAX' id='e7106a07'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_SAME_SITE_LAX' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_SAME_SITE_NONE' id='ce059504'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_SAME_SITE_NONE' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_SAME_SITE_STRICT' id='9cd8ca4f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_SAME_SITE_STRICT' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_SAME_SITE_UNSTATED' id='7cf53a6e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_SAME_SITE_UNSTATED' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_SENDING' id='28d60adb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_SENDING' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_WAITING' id='307a6596'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_WAITING' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_HTTP_X_FORWARDED' id='73740f06'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_HTTP_X_FORWARDED' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IDLE_ALL' id='6c7643dc'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IDLE_ALL' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IDLE_READER' id='c716b63e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IDLE_READER' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IDLE_WRITER' id='4a600b62'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IDLE_WRITER' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IO_AUTO' id='37ebf660'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IO_AUTO' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IO_DEFAULT' id='973e0bec'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IO_DEFAULT' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IO_EMBEDDED' id='ced15b29'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IO_EMBEDDED' value='7'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IO_EPOLL' id='9eb47a03'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IO_EPOLL' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IO_EPOLL_LT' id='d2813714'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IO_EPOLL_LT' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IO_POLL' id='1156298a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IO_POLL' value='5'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IO_SIM' id='9fa370ca'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IO_SIM' value='6'/>
    </enum-decl>
    <enum-decl name='of_WEIR_IO_URING' id='3f2c4e20'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_IO_URING' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LAG_BUCKETS' id='47b6056e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LAG_BUCKETS' value='20'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LE16' id='4c7930a2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LE16' value='18'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LE24' id='dc80cf17'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LE24' value='19'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LE32' id='d07e7d9c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LE32' value='20'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LE64' id='4c8a79c3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LE64' value='24'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LEAKS_COMPLETE' id='7ac794d8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LEAKS_COMPLETE' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LEAKS_DEFAULT' id='1be1c57c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LEAKS_DEFAULT' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LEAKS_OFF' id='7def2028'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LEAKS_OFF' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LEAKS_SAMPLED' id='87cdba1f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LEAKS_SAMPLED' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LOG_DEBUG' id='a3d29994'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LOG_DEBUG' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LOG_ERROR' id='cece663d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LOG_ERROR' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LOG_INFO' id='06691141'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LOG_INFO' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_LOG_WARNING' id='ef23660b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_LOG_WARNING' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_METRIC_COUNTER' id='1fab9ab9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_METRIC_COUNTER' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_METRIC_GAUGE' id='5ee8206e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_METRIC_GAUGE' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_METRIC_HISTOGRAM' id='272e108f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_METRIC_HISTOGRAM' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_ADMINISTRATIVE_ACTION' id='d873baaa'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_ADMINISTRATIVE_ACTION' value='152'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_ASSIGNED_CLIENT_ID' id='474c7993'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_ASSIGNED_CLIENT_ID' value='18'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_AUTH' id='283ae23f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_AUTH' value='15'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_AUTHENTICATION_DATA' id='b91f257a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_AUTHENTICATION_DATA' value='22'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_AUTHENTICATION_METHOD' id='4f5b9357'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_AUTHENTICATION_METHOD' value='21'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_BAD_AUTHENTICATION_METHOD' id='93c441b7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_BAD_AUTHENTICATION_METHOD' value='140'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_BAD_CREDENTIALS' id='9b5cd401'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_BAD_CREDENTIALS' value='134'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_BANNED' id='795ea0a9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_BANNED' value='138'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_CONNACK' id='e0274640'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_CONNACK' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_CONNECT' id='7cc90849'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_CONNECT' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_CONNECTION_RATE_EXCEEDED' id='8e93357c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_CONNECTION_RATE_EXCEEDED' value='159'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_CONTENT_TYPE' id='096cedcf'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_CONTENT_TYPE' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_CONTINUE_AUTHENTICATION' id='ac79b6ed'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_CONTINUE_AUTHENTICATION' value='24'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_CORRELATION_DATA' id='47885108'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_CORRELATION_DATA' value='9'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_DISCONNECT' id='45ee1d1b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_DISCONNECT' value='14'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_DISCONNECT_WITH_WILL' id='0fff9891'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_DISCONNECT_WITH_WILL' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_FAILURE' id='32944361'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_FAILURE' value='128'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_ID_IN_USE' id='41b3380a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_ID_IN_USE' value='145'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_ID_NOT_FOUND' id='69fc9929'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_ID_NOT_FOUND' value='146'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_IMPLEMENTATION_ERROR' id='03b9c85e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_IMPLEMENTATION_ERROR' value='131'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_INVALID_CLIENT_ID' id='77006966'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_INVALID_CLIENT_ID' value='133'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_INVALID_FILTER' id='97ffd2bf'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_INVALID_FILTER' value='143'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_INVALID_PAYLOAD_FORMAT' id='f396ea85'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_INVALID_PAYLOAD_FORMAT' value='153'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_INVALID_TOPIC' id='0125ec5c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_INVALID_TOPIC' value='144'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_INVALID_TOPIC_ALIAS' id='a6bf7d6b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_INVALID_TOPIC_ALIAS' value='148'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_KEEP_ALIVE_TIMEOUT' id='8ad57aa6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_KEEP_ALIVE_TIMEOUT' value='141'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_MALFORMED' id='34c0eb86'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_MALFORMED' value='129'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_MAXIMUM_CONNECT_TIME' id='d2c6f7b4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_MAXIMUM_CONNECT_TIME' value='160'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_MAXIMUM_PACKET_SIZE' id='bd02a1ae'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_MAXIMUM_PACKET_SIZE' value='39'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_MAXIMUM_QOS' id='4823e13b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_MAXIMUM_QOS' value='36'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_MAX_LEVELS' id='d937b339'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_MAX_LEVELS' value='128'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_MESSAGE_EXPIRY' id='98693b22'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_MESSAGE_EXPIRY' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_NOT_AUTHORIZED' id='0351b372'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_NOT_AUTHORIZED' value='135'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_NO_SUBSCRIBERS' id='b4610ade'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_NO_SUBSCRIBERS' value='16'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_NO_SUBSCRIPTION' id='4d17c792'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_NO_SUBSCRIPTION' value='17'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PACKET_TOO_LARGE' id='a728122c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PACKET_TOO_LARGE' value='149'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PAYLOAD_FORMAT' id='347275ad'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PAYLOAD_FORMAT' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PINGREQ' id='f921f497'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PINGREQ' value='12'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PINGRESP' id='43794a17'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PINGRESP' value='13'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PROTOCOL_ERROR' id='205f49b8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PROTOCOL_ERROR' value='130'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PUBACK' id='33a53e7d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PUBACK' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PUBCOMP' id='4d793dcb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PUBCOMP' value='7'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PUBLISH' id='061b0d58'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PUBLISH' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PUBREC' id='ab71b522'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PUBREC' value='5'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_PUBREL' id='ae71b9db'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_PUBREL' value='6'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_QOS_UNSUPPORTED' id='2ad8a91a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_QOS_UNSUPPORTED' value='155'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_QUOTA_EXCEEDED' id='4b14a0f9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_QUOTA_EXCEEDED' value='151'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RATE_TOO_HIGH' id='e0249c93'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RATE_TOO_HIGH' value='150'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_REASON_STRING' id='cfe8779b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_REASON_STRING' value='31'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_REAUTHENTICATE' id='786756ed'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_REAUTHENTICATE' value='25'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RECEIVE_MAXIMUM' id='448c256f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RECEIVE_MAXIMUM' value='33'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED' id='61beeabd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED' value='147'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_REQUEST_PROBLEM_INFORMATION' id='1fad9f07'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_REQUEST_PROBLEM_INFORMATION' value='23'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_REQUEST_RESPONSE_INFORMATION' id='c2cac951'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_REQUEST_RESPONSE_INFORMATION' value='25'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RESPONSE_INFORMATION' id='cc985567'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RESPONSE_INFORMATION' value='26'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RESPONSE_TOPIC' id='5106d3be'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RESPONSE_TOPIC' value='8'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RETAINED_ALWAYS' id='c0115f63'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RETAINED_ALWAYS' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RETAINED_IF_NEW' id='0d466a04'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RETAINED_IF_NEW' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RETAINED_NEVER' id='977b4560'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RETAINED_NEVER' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RETAIN_AVAILABLE' id='93e43e54'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RETAIN_AVAILABLE' value='37'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_RETAIN_UNSUPPORTED' id='57e718c4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_RETAIN_UNSUPPORTED' value='154'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SERVER_BUSY' id='89ac2caa'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SERVER_BUSY' value='137'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SERVER_KEEP_ALIVE' id='48f0dc2c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SERVER_KEEP_ALIVE' value='19'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SERVER_MOVED' id='c0eb0b4e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SERVER_MOVED' value='157'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SERVER_REFERENCE' id='e58aa134'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SERVER_REFERENCE' value='28'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SERVER_UNAVAILABLE' id='c3dd75f3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SERVER_UNAVAILABLE' value='136'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SESSION_EXPIRY' id='67efa773'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SESSION_EXPIRY' value='17'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SESSION_TAKEN_OVER' id='b88c698a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SESSION_TAKEN_OVER' value='142'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SHARING_AVAILABLE' id='d8dfa017'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SHARING_AVAILABLE' value='42'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SHARING_UNSUPPORTED' id='07c71813'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SHARING_UNSUPPORTED' value='158'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SHUTTING_DOWN' id='e7793d6c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SHUTTING_DOWN' value='139'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SUBACK' id='569926e2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SUBACK' value='9'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SUBSCRIBE' id='88dba5b3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SUBSCRIBE' value='8'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SUBSCRIPTION_ID' id='fe88b194'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SUBSCRIPTION_ID' value='11'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE' id='c3665445'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE' value='41'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SUBSCRIPTION_IDS_UNSUPPORTED' id='e3334641'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SUBSCRIPTION_IDS_UNSUPPORTED' value='161'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_SUCCESS' id='b43ac0c0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_SUCCESS' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_TOPIC_ALIAS' id='3c9c0d13'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_TOPIC_ALIAS' value='35'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_TOPIC_ALIAS_MAXIMUM' id='01872b2a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_TOPIC_ALIAS_MAXIMUM' value='34'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_UNSUBACK' id='b52adad9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_UNSUBACK' value='11'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_UNSUBSCRIBE' id='f0d1b326'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_UNSUBSCRIBE' value='10'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_UNSUPPORTED_VERSION' id='3ba1619f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_UNSUPPORTED_VERSION' value='132'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_USER_PROPERTY' id='5e55c656'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_USER_PROPERTY' value='38'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_USE_ANOTHER_SERVER' id='b3695d12'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_USE_ANOTHER_SERVER' value='156'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_V311' id='8bc2d624'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_V311' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_V5' id='78e01d44'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_V5' value='5'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_WILDCARDS_AVAILABLE' id='f8d67f6c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_WILDCARDS_AVAILABLE' value='40'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_WILDCARDS_UNSUPPORTED' id='75bb860c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_WILDCARDS_UNSUPPORTED' value='162'/>
    </enum-decl>
    <enum-decl name='of_WEIR_MQTT_WILL_DELAY' id='18b598c9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_MQTT_WILL_DELAY' value='24'/>
    </enum-decl>
    <enum-decl name='of_WEIR_NUMBER_MAX_BYTES' id='567f1912'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_NUMBER_MAX_BYTES' value='10'/>
    </enum-decl>
    <enum-decl name='of_WEIR_PEER_WAIT_SAMPLES' id='9b280c32'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_PEER_WAIT_SAMPLES' value='8'/>
    </enum-decl>
    <enum-decl name='of_WEIR_PENDING' id='c56d48d9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_PENDING' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_PROXY_TLV_ALPN' id='32a917f7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_PROXY_TLV_ALPN' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_PROXY_TLV_AUTHORITY' id='eca63af9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_PROXY_TLV_AUTHORITY' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_PROXY_TLV_UNIQUE_ID' id='6e1e1b69'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_PROXY_TLV_UNIQUE_ID' value='5'/>
    </enum-decl>
    <enum-decl name='of_WEIR_QUIC_ONE_WAY' id='00df769f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_QUIC_ONE_WAY' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_QUIC_TWO_WAY' id='5e8ee9b9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_QUIC_TWO_WAY' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_READABLE' id='97ad3462'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_READABLE' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_ARRAY' id='a4aeabaf'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_ARRAY' value='42'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_BIG_NUMBER' id='a86c52d0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_BIG_NUMBER' value='40'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_BOOLEAN' id='c89e4d2e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_BOOLEAN' value='35'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_DOUBLE' id='b4473fcb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_DOUBLE' value='44'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_ERROR' id='bec12890'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_ERROR' value='45'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_INTEGER' id='e949f330'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_INTEGER' value='58'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_MAP' id='27a7fba0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_MAP' value='37'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_MAX_DEPTH' id='3776892a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_MAX_DEPTH' value='32'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_NULL' id='5f750c17'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_NULL' value='95'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_PUSH' id='4749ce4e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_PUSH' value='62'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_SET' id='81dd779e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_SET' value='126'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_STATUS' id='66000048'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_STATUS' value='43'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_STRING' id='a0e13cd7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_STRING' value='36'/>
    </enum-decl>
    <enum-decl name='of_WEIR_REDIS_VERBATIM' id='e0d35d7c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_REDIS_VERBATIM' value='61'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_ALL_FAULTS' id='40c2b633'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_ALL_FAULTS' value='63'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_BAD_DATAGRAMS' id='23f3fa7a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_BAD_DATAGRAMS' value='32'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_CRASHES' id='d825ec1d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_CRASHES' value='16'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_FAULT_POINTS' id='f714f43c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_FAULT_POINTS' value='512'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_FREEZES' id='c091c13a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_FREEZES' value='64'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_LONG_TURNS' id='d4d048e3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_LONG_TURNS' value='128'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_ONE_WAY_PARTITIONS' id='1c03b528'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_ONE_WAY_PARTITIONS' value='256'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_PARTITIONS' id='c54a4efd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_PARTITIONS' value='8'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_REFUSALS' id='f529d8e3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_REFUSALS' value='4'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_RESETS' id='5773fc6e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_RESETS' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SIM_STALLS' id='9195a091'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SIM_STALLS' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SLOW_DROP' id='4c61ad8d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SLOW_DROP' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_SLOW_SKIP' id='5c77eb97'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_SLOW_SKIP' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_TLS_CLIENT_AUTH_NONE' id='a9bf2a8d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_TLS_CLIENT_AUTH_NONE' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_TLS_CLIENT_AUTH_OPTIONAL' id='335638eb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_TLS_CLIENT_AUTH_OPTIONAL' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_TLS_CLIENT_AUTH_REQUIRED' id='2d43aa16'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_TLS_CLIENT_AUTH_REQUIRED' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_TLS_LEVEL_APPLICATION' id='6e9e8fe3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_TLS_LEVEL_APPLICATION' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_TLS_LEVEL_HANDSHAKE' id='f70ac074'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_TLS_LEVEL_HANDSHAKE' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_TLS_LEVEL_INITIAL' id='042a7cf1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_TLS_LEVEL_INITIAL' value='0'/>
    </enum-decl>
    <enum-decl name='of_WEIR_VARINT' id='d8287e3c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_VARINT' value='42'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_ABNORMAL' id='f92871ae'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_ABNORMAL' value='1006'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_BINARY' id='7e538f33'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_BINARY' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_CLOSE' id='6bc3ea3e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_CLOSE' value='8'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_GOING_AWAY' id='e942ef5b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_GOING_AWAY' value='1001'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_INTERNAL_ERROR' id='f2f2f616'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_INTERNAL_ERROR' value='1011'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_INVALID_DATA' id='a338be32'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_INVALID_DATA' value='1007'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_NORMAL' id='4a216df1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_NORMAL' value='1000'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_NO_CODE' id='fd53ca87'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_NO_CODE' value='1005'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_PING' id='9dc0923a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_PING' value='9'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_POLICY_VIOLATION' id='1592701c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_POLICY_VIOLATION' value='1008'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_PONG' id='3062feb8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_PONG' value='10'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_PROTOCOL_ERROR' id='9bcdd0b7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_PROTOCOL_ERROR' value='1002'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_TEXT' id='f62b0e49'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_TEXT' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_TOO_LARGE' id='162c1964'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_TOO_LARGE' value='1009'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WEBSOCKET_UNSUPPORTED_DATA' id='03aa8d6e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WEBSOCKET_UNSUPPORTED_DATA' value='1003'/>
    </enum-decl>
    <enum-decl name='of_WEIR_WRITABLE' id='28782d42'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_WRITABLE' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ZLIB_FORMAT_DETECT' id='4687b647'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ZLIB_FORMAT_DETECT' value='3'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ZLIB_FORMAT_GZIP' id='56ebe56c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ZLIB_FORMAT_GZIP' value='1'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ZLIB_FORMAT_RAW' id='7bce09ce'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ZLIB_FORMAT_RAW' value='2'/>
    </enum-decl>
    <enum-decl name='of_WEIR_ZLIB_FORMAT_ZLIB' id='387a6855'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='value_of_WEIR_ZLIB_FORMAT_ZLIB' value='0'/>
    </enum-decl>
    <enum-decl name='weir_backpressure' id='d9e599b4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_BACKPRESSURE_DEFAULT' value='0'/>
      <enumerator name='WEIR_BACKPRESSURE_ON' value='1'/>
      <enumerator name='WEIR_BACKPRESSURE_OFF' value='2'/>
    </enum-decl>
    <enum-decl name='weir_ecn' id='c742bbf2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_ECN_NONE' value='0'/>
      <enumerator name='WEIR_ECN_ECT1' value='1'/>
      <enumerator name='WEIR_ECN_ECT0' value='2'/>
      <enumerator name='WEIR_ECN_CE' value='3'/>
    </enum-decl>
    <enum-decl name='weir_grpc_code' id='4fc66124'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_GRPC_OK' value='0'/>
      <enumerator name='WEIR_GRPC_CANCELLED' value='1'/>
      <enumerator name='WEIR_GRPC_UNKNOWN' value='2'/>
      <enumerator name='WEIR_GRPC_INVALID_ARGUMENT' value='3'/>
      <enumerator name='WEIR_GRPC_DEADLINE_EXCEEDED' value='4'/>
      <enumerator name='WEIR_GRPC_NOT_FOUND' value='5'/>
      <enumerator name='WEIR_GRPC_ALREADY_EXISTS' value='6'/>
      <enumerator name='WEIR_GRPC_PERMISSION_DENIED' value='7'/>
      <enumerator name='WEIR_GRPC_RESOURCE_EXHAUSTED' value='8'/>
      <enumerator name='WEIR_GRPC_FAILED_PRECONDITION' value='9'/>
      <enumerator name='WEIR_GRPC_ABORTED' value='10'/>
      <enumerator name='WEIR_GRPC_OUT_OF_RANGE' value='11'/>
      <enumerator name='WEIR_GRPC_UNIMPLEMENTED' value='12'/>
      <enumerator name='WEIR_GRPC_INTERNAL' value='13'/>
      <enumerator name='WEIR_GRPC_UNAVAILABLE' value='14'/>
      <enumerator name='WEIR_GRPC_DATA_LOSS' value='15'/>
      <enumerator name='WEIR_GRPC_UNAUTHENTICATED' value='16'/>
    </enum-decl>
    <enum-decl name='weir_http_balance' id='a3a538bf'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_HTTP_ROUND_ROBIN' value='0'/>
      <enumerator name='WEIR_HTTP_LEAST_BUSY' value='1'/>
      <enumerator name='WEIR_HTTP_CONSISTENT_HASH' value='2'/>
    </enum-decl>
    <enum-decl name='weir_http_forwarding' id='75c04e2a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_HTTP_X_FORWARDED' value='0'/>
      <enumerator name='WEIR_HTTP_FORWARDED' value='1'/>
      <enumerator name='WEIR_HTTP_FORWARDED_BOTH' value='2'/>
      <enumerator name='WEIR_HTTP_FORWARDED_NONE' value='3'/>
    </enum-decl>
    <enum-decl name='weir_http_phase' id='06804c0c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_HTTP_QUEUED' value='0'/>
      <enumerator name='WEIR_HTTP_CONNECTING' value='1'/>
      <enumerator name='WEIR_HTTP_HANDSHAKING' value='2'/>
      <enumerator name='WEIR_HTTP_SENDING' value='3'/>
      <enumerator name='WEIR_HTTP_WAITING' value='4'/>
      <enumerator name='WEIR_HTTP_RECEIVING' value='5'/>
      <enumerator name='WEIR_HTTP_DONE' value='6'/>
    </enum-decl>
    <enum-decl name='weir_http_same_site' id='ff51d21b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_HTTP_SAME_SITE_UNSTATED' value='0'/>
      <enumerator name='WEIR_HTTP_SAME_SITE_STRICT' value='1'/>
      <enumerator name='WEIR_HTTP_SAME_SITE_LAX' value='2'/>
      <enumerator name='WEIR_HTTP_SAME_SITE_NONE' value='3'/>
    </enum-decl>
    <enum-decl name='weir_idle_kind' id='aa63eb11'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_IDLE_READER' value='0'/>
      <enumerator name='WEIR_IDLE_WRITER' value='1'/>
      <enumerator name='WEIR_IDLE_ALL' value='2'/>
    </enum-decl>
    <enum-decl name='weir_io' id='dcc14de0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_IO_DEFAULT' value='0'/>
      <enumerator name='WEIR_IO_AUTO' value='1'/>
      <enumerator name='WEIR_IO_EPOLL' value='2'/>
      <enumerator name='WEIR_IO_EPOLL_LT' value='3'/>
      <enumerator name='WEIR_IO_URING' value='4'/>
      <enumerator name='WEIR_IO_POLL' value='5'/>
      <enumerator name='WEIR_IO_SIM' value='6'/>
      <enumerator name='WEIR_IO_EMBEDDED' value='7'/>
    </enum-decl>
    <enum-decl name='weir_leak_detection' id='c1df706f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_LEAKS_DEFAULT' value='0'/>
      <enumerator name='WEIR_LEAKS_OFF' value='1'/>
      <enumerator name='WEIR_LEAKS_SAMPLED' value='2'/>
      <enumerator name='WEIR_LEAKS_COMPLETE' value='3'/>
    </enum-decl>
    <enum-decl name='weir_log_level' id='fe7d4663'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_LOG_DEBUG' value='0'/>
      <enumerator name='WEIR_LOG_INFO' value='1'/>
      <enumerator name='WEIR_LOG_WARNING' value='2'/>
      <enumerator name='WEIR_LOG_ERROR' value='3'/>
    </enum-decl>
    <enum-decl name='weir_metric_kind' id='e1b733c3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_METRIC_COUNTER' value='0'/>
      <enumerator name='WEIR_METRIC_GAUGE' value='1'/>
      <enumerator name='WEIR_METRIC_HISTOGRAM' value='2'/>
    </enum-decl>
    <enum-decl name='weir_mqtt_kind' id='df088441'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_MQTT_CONNECT' value='1'/>
      <enumerator name='WEIR_MQTT_CONNACK' value='2'/>
      <enumerator name='WEIR_MQTT_PUBLISH' value='3'/>
      <enumerator name='WEIR_MQTT_PUBACK' value='4'/>
      <enumerator name='WEIR_MQTT_PUBREC' value='5'/>
      <enumerator name='WEIR_MQTT_PUBREL' value='6'/>
      <enumerator name='WEIR_MQTT_PUBCOMP' value='7'/>
      <enumerator name='WEIR_MQTT_SUBSCRIBE' value='8'/>
      <enumerator name='WEIR_MQTT_SUBACK' value='9'/>
      <enumerator name='WEIR_MQTT_UNSUBSCRIBE' value='10'/>
      <enumerator name='WEIR_MQTT_UNSUBACK' value='11'/>
      <enumerator name='WEIR_MQTT_PINGREQ' value='12'/>
      <enumerator name='WEIR_MQTT_PINGRESP' value='13'/>
      <enumerator name='WEIR_MQTT_DISCONNECT' value='14'/>
      <enumerator name='WEIR_MQTT_AUTH' value='15'/>
    </enum-decl>
    <enum-decl name='weir_mqtt_property_id' id='484e03fa'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_MQTT_PAYLOAD_FORMAT' value='1'/>
      <enumerator name='WEIR_MQTT_MESSAGE_EXPIRY' value='2'/>
      <enumerator name='WEIR_MQTT_CONTENT_TYPE' value='3'/>
      <enumerator name='WEIR_MQTT_RESPONSE_TOPIC' value='8'/>
      <enumerator name='WEIR_MQTT_CORRELATION_DATA' value='9'/>
      <enumerator name='WEIR_MQTT_SUBSCRIPTION_ID' value='11'/>
      <enumerator name='WEIR_MQTT_SESSION_EXPIRY' value='17'/>
      <enumerator name='WEIR_MQTT_ASSIGNED_CLIENT_ID' value='18'/>
      <enumerator name='WEIR_MQTT_SERVER_KEEP_ALIVE' value='19'/>
      <enumerator name='WEIR_MQTT_AUTHENTICATION_METHOD' value='21'/>
      <enumerator name='WEIR_MQTT_AUTHENTICATION_DATA' value='22'/>
      <enumerator name='WEIR_MQTT_REQUEST_PROBLEM_INFORMATION' value='23'/>
      <enumerator name='WEIR_MQTT_WILL_DELAY' value='24'/>
      <enumerator name='WEIR_MQTT_REQUEST_RESPONSE_INFORMATION' value='25'/>
      <enumerator name='WEIR_MQTT_RESPONSE_INFORMATION' value='26'/>
      <enumerator name='WEIR_MQTT_SERVER_REFERENCE' value='28'/>
      <enumerator name='WEIR_MQTT_REASON_STRING' value='31'/>
      <enumerator name='WEIR_MQTT_RECEIVE_MAXIMUM' value='33'/>
      <enumerator name='WEIR_MQTT_TOPIC_ALIAS_MAXIMUM' value='34'/>
      <enumerator name='WEIR_MQTT_TOPIC_ALIAS' value='35'/>
      <enumerator name='WEIR_MQTT_MAXIMUM_QOS' value='36'/>
      <enumerator name='WEIR_MQTT_RETAIN_AVAILABLE' value='37'/>
      <enumerator name='WEIR_MQTT_USER_PROPERTY' value='38'/>
      <enumerator name='WEIR_MQTT_MAXIMUM_PACKET_SIZE' value='39'/>
      <enumerator name='WEIR_MQTT_WILDCARDS_AVAILABLE' value='40'/>
      <enumerator name='WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE' value='41'/>
      <enumerator name='WEIR_MQTT_SHARING_AVAILABLE' value='42'/>
    </enum-decl>
    <enum-decl name='weir_mqtt_retained' id='15f45f83'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_MQTT_RETAINED_ALWAYS' value='0'/>
      <enumerator name='WEIR_MQTT_RETAINED_IF_NEW' value='1'/>
      <enumerator name='WEIR_MQTT_RETAINED_NEVER' value='2'/>
    </enum-decl>
    <enum-decl name='weir_redis_kind' id='a3fc75c2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_REDIS_NULL' value='95'/>
      <enumerator name='WEIR_REDIS_STRING' value='36'/>
      <enumerator name='WEIR_REDIS_STATUS' value='43'/>
      <enumerator name='WEIR_REDIS_ERROR' value='45'/>
      <enumerator name='WEIR_REDIS_INTEGER' value='58'/>
      <enumerator name='WEIR_REDIS_BOOLEAN' value='35'/>
      <enumerator name='WEIR_REDIS_DOUBLE' value='44'/>
      <enumerator name='WEIR_REDIS_BIG_NUMBER' value='40'/>
      <enumerator name='WEIR_REDIS_VERBATIM' value='61'/>
      <enumerator name='WEIR_REDIS_ARRAY' value='42'/>
      <enumerator name='WEIR_REDIS_MAP' value='37'/>
      <enumerator name='WEIR_REDIS_SET' value='126'/>
      <enumerator name='WEIR_REDIS_PUSH' value='62'/>
    </enum-decl>
    <enum-decl name='weir_slow_policy' id='fc82f6a4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_SLOW_DROP' value='0'/>
      <enumerator name='WEIR_SLOW_SKIP' value='1'/>
    </enum-decl>
    <enum-decl name='weir_tls_client_auth' id='f02c7274'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_TLS_CLIENT_AUTH_NONE' value='0'/>
      <enumerator name='WEIR_TLS_CLIENT_AUTH_OPTIONAL' value='1'/>
      <enumerator name='WEIR_TLS_CLIENT_AUTH_REQUIRED' value='2'/>
    </enum-decl>
    <enum-decl name='weir_tls_level' id='d4aea114'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_TLS_LEVEL_INITIAL' value='0'/>
      <enumerator name='WEIR_TLS_LEVEL_HANDSHAKE' value='1'/>
      <enumerator name='WEIR_TLS_LEVEL_APPLICATION' value='2'/>
    </enum-decl>
    <enum-decl name='weir_websocket_kind' id='ba18f4c6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_WEBSOCKET_TEXT' value='1'/>
      <enumerator name='WEIR_WEBSOCKET_BINARY' value='2'/>
      <enumerator name='WEIR_WEBSOCKET_CLOSE' value='8'/>
      <enumerator name='WEIR_WEBSOCKET_PING' value='9'/>
      <enumerator name='WEIR_WEBSOCKET_PONG' value='10'/>
    </enum-decl>
    <enum-decl name='weir_zlib_format' id='a8437769'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_ZLIB_FORMAT_ZLIB' value='0'/>
      <enumerator name='WEIR_ZLIB_FORMAT_GZIP' value='1'/>
      <enumerator name='WEIR_ZLIB_FORMAT_RAW' value='2'/>
      <enumerator name='WEIR_ZLIB_FORMAT_DETECT' value='3'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='in6_addr' size-in-bits='128' is-struct='yes' visibility='default' id='f6ed712a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__in6_u' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='in_addr' size-in-bits='32' is-struct='yes' visibility='default' id='34f03654'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='s_addr' type-id='f8234714' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='sockaddr' size-in-bits='128' is-struct='yes' visibility='default' id='5221b18a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sa_family' type-id='376fda66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='sa_data' type-id='f01a039e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='sockaddr_in' size-in-bits='128' is-struct='yes' visibility='default' id='ce2f4af4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sin_family' type-id='376fda66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='sin_port' type-id='306989bc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='sin_addr' type-id='34f03654' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sin_zero' type-id='491d0410' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='sockaddr_in6' size-in-bits='224' is-struct='yes' visibility='default' id='5672af66'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sin6_family' type-id='376fda66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='sin6_port' type-id='306989bc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='sin6_flowinfo' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sin6_addr' type-id='f6ed712a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='sin6_scope_id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='sockaddr_un' size-in-bits='880' is-struct='yes' visibility='default' id='ae60b560'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sun_family' type-id='376fda66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='sun_path' type-id='44dbe8dc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_address' size-in-bits='928' is-struct='yes' visibility='default' id='e1f74771'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='len' type-id='6b2697b0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='as' type-id='ac5ab596' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_address_string' size-in-bits='1024' is-struct='yes' visibility='default' id='b691dc43'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='e3204322' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_adopt_options' size-in-bits='320' is-struct='yes' visibility='default' id='f348d38e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_attribute' size-in-bits='192' is-struct='yes' visibility='default' id='1651b9e9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='release' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_attribute_value' size-in-bits='128' is-struct='yes' visibility='default' id='8650224b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='6667a686' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_backoff_options' size-in-bits='256' is-struct='yes' visibility='default' id='174afd24'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first_delay_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_delay_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stable_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_buf' size-in-bits='384' is-struct='yes' visibility='default' id='56b620fc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bytes' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='room' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='pool' type-id='03d42579' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_bytes' size-in-bits='192' is-struct='yes' visibility='default' id='10a633f6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='len' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='block' type-id='e593bd0a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_call_options' size-in-bits='320' is-struct='yes' visibility='default' id='b5417f5a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='done' type-id='9c4424aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_calls_options' size-in-bits='384' is-struct='yes' visibility='default' id='90882bfd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='is_answer' type-id='9318d7e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_calls' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='by_id' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_carrier_options' size-in-bits='384' is-struct='yes' visibility='default' id='ca14f3dc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='parent' type-id='e5294d58' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='outlasts_drain' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_channel_options' size-in-bits='704' is-struct='yes' visibility='default' id='38983cab'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='high_water_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='low_water_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_output_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_undecoded_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='stall_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='linger_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='pool' type-id='03d42579' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='backpressure' type-id='7dda2f28' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='manual_flush' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='552'>
        <var-decl name='outlasts_drain' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='560'>
        <var-decl name='passes_descriptors' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='568'>
        <var-decl name='reserved' type-id='46cc7b8c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_memory_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='max_unsent_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_channelset_options' size-in-bits='256' is-struct='yes' visibility='default' id='ad364a6b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='slow_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_backlog_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='slow' type-id='f1ecb168' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reserved' type-id='4ad33d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_chunked_writer_options' size-in-bits='128' is-struct='yes' visibility='default' id='3b0fd3c0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='chunk_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_client_options' size-in-bits='896' is-struct='yes' visibility='default' id='3fcf43e9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='done' type-id='39f8091c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='loop' type-id='369fbb99' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='group' type-id='25e8a9f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='socket' type-id='5c75e82a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='local_address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='resolver' type-id='2edbef78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='race_delay_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_client_pool_options' size-in-bits='512' is-struct='yes' visibility='default' id='8657f9c6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='client' type-id='e181b3d4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_connections' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_waiters' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='acquire_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='idle_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='backoff' type-id='5ea8ed25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='closed' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_composite' size-in-bits='384' is-struct='yes' visibility='default' id='c2772956'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='parts' type-id='ec6f7bfc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='len' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pool' type-id='03d42579' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='table' type-id='e593bd0a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='room' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_connection_limit_options' size-in-bits='192' is-struct='yes' visibility='default' id='9e85ac66'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_connections' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_per_address' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_credentials' size-in-bits='96' is-struct='yes' visibility='default' id='a4ce106b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pid' type-id='587f89d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='uid' type-id='354978ed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='gid' type-id='2bb2b96f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_datagram' size-in-bits='384' is-struct='yes' visibility='default' id='4392a8fc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bytes' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='peer' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='local' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='truncated' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_datagram_batch' size-in-bits='512' is-struct='yes' visibility='default' id='44c7479f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='peer' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='local' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='segment_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='ecn' type-id='475d2e86' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='truncated' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='488'>
        <var-decl name='reserved' type-id='8ac6d66a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_delimiter_options' size-in-bits='320' is-struct='yes' visibility='default' id='65526dfd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='delimiters' type-id='e4f7a9db' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='keep_delimiter' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='264'>
        <var-decl name='report_at_end' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='272'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_dns_options' size-in-bits='512' is-struct='yes' visibility='default' id='8b3bc77f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='servers' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tries' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_lookups' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_cached_names' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_ttl_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='negative_ttl_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_embedded_options' size-in-bits='384' is-struct='yes' visibility='default' id='d8382314'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='beside' type-id='57edc609' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_endpoint' size-in-bits='2976' is-struct='yes' visibility='default' id='08086a06'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='address' type-id='bff505e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='host' type-id='cd65eb14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2960'>
        <var-decl name='port' type-id='149c6638' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_error' size-in-bits='2048' is-struct='yes' visibility='default' id='8ffdfbeb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='message' type-id='116ad34e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_executor_options' size-in-bits='448' is-struct='yes' visibility='default' id='59ee6da7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='threads' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_jobs' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='thread_started' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='thread_stopping' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_executor_stats' size-in-bits='384' is-struct='yes' visibility='default' id='dadfc02e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='threads' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='running_jobs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='queued_jobs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='completed_jobs' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='refused_jobs' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_file_range' size-in-bits='192' is-struct='yes' visibility='default' id='958885f3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='file' type-id='a6640a5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='len' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_fixed_options' size-in-bits='128' is-struct='yes' visibility='default' id='76e44dee'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frame_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_future_options' size-in-bits='192' is-struct='yes' visibility='default' id='b9c35bc9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='destroy' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_group_options' size-in-bits='576' is-struct='yes' visibility='default' id='060cc6fb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='loops' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pool' type-id='03d42579' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_tasks' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='chooser' type-id='daeb5f8a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='io' type-id='11524784' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='pin_threads' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='488'>
        <var-decl name='no_thread' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='496'>
        <var-decl name='reserved' type-id='86c49187' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='memory_budget_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_grpc_call_options' size-in-bits='896' is-struct='yes' visibility='default' id='a6780bd5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='url' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='metadata' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='done' type-id='931f993e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='owner' type-id='d8bf9f1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='max_message_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='silence_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='gzip' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='840'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_grpc_head' size-in-bits='512' is-struct='yes' visibility='default' id='7fc924ba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='method' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='metadata' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='gzip' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='456'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_grpc_method' size-in-bits='384' is-struct='yes' visibility='default' id='bfcb9a19'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='answer' type-id='bba0ca70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='executor' type-id='08459684' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_grpc_server_options' size-in-bits='384' is-struct='yes' visibility='default' id='36e685ba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='methods' type-id='a9475e52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='health' type-id='a81825b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_message_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='silence_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_grpc_status' size-in-bits='448' is-struct='yes' visibility='default' id='1f39f60a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='message' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='metadata' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='code' type-id='0a432b80' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='reserved' type-id='4ad33d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_handler' size-in-bits='1408' is-struct='yes' visibility='default' id='7e2d4015'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='state_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='added' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='active' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='read_complete' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='writability' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='resume' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='timer' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='inactive' type-id='1735832f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='removed' type-id='1735832f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='read' type-id='8a7c2281' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='decode' type-id='5093b6cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='decode_last' type-id='5093b6cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='input_end' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='event' type-id='8a7c2281' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='error' type-id='564c5c5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='write' type-id='8a7c2281' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='flush' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='shutdown' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='close' type-id='21047d20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='describe' type-id='3aa063bf' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_handover_options' size-in-bits='448' is-struct='yes' visibility='default' id='1e1a1765'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='servers' type-id='c7889729' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='argv' type-id='f319fae0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='done' type-id='302c56de' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='udp_channels' type-id='e90073d3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http2_options' size-in-bits='768' is-struct='yes' visibility='default' id='07062afa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='codec' type-id='9448feee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_streams' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='window_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_continuations' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_resets_per_second' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_control_frames' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='stall_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='websocket' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='712'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http3_options' size-in-bits='512' is-struct='yes' visibility='default' id='067f883d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='codec' type-id='9448feee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tls' type-id='44e4f16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='quic' type-id='3ff3fcc7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='websocket' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='456'>
        <var-decl name='waits_for_port' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='464'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_access_log_options' size-in-bits='256' is-struct='yes' visibility='default' id='9e0c98fa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_queued_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='json' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_aggregator_options' size-in-bits='128' is-struct='yes' visibility='default' id='6c534ba8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_body_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_client_options' size-in-bits='1152' is-struct='yes' visibility='default' id='ff24777a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='loop' type-id='369fbb99' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='group' type-id='25e8a9f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tls' type-id='44e4f170' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='resolver' type-id='2edbef78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='codec' type-id='9448feee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='multiplexer' type-id='da953396' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_connections' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_waiters' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='connect_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='silence_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='idle_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='prior_knowledge' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='776'>
        <var-decl name='proxy_from_environment' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='784'>
        <var-decl name='http3_first' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='792'>
        <var-decl name='reserved' type-id='86d5daa8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='socket' type-id='5c75e82a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='proxy' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='no_proxy' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='probe_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='http3' type-id='03acebfe' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_codec_options' size-in-bits='832' is-struct='yes' visibility='default' id='bd17fd4f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_line_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_header_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_trailer_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='head_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='body_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='idle_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='server' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='manual_continue' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='520'>
        <var-decl name='abort_on_half_close' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='528'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='alt_svc' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='on_summary' type-id='180747d4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='summary_arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='half_close_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_compressor_options' size-in-bits='256' is-struct='yes' visibility='default' id='88357580'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='min_body_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='level' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='zstd' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='168'>
        <var-decl name='brotli' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='176'>
        <var-decl name='reserved' type-id='86c49187' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='types' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_cookies' size-in-bits='320' is-struct='yes' visibility='default' id='c38c5693'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='fields' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rest' type-id='65f1ff23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_cors_options' size-in-bits='448' is-struct='yes' visibility='default' id='2b3cd770'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='origins' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='methods' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='headers' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='exposed' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_age_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='credentials' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_date' size-in-bits='240' is-struct='yes' visibility='default' id='febc0920'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='d2e20a8c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_decompressor_options' size-in-bits='192' is-struct='yes' visibility='default' id='3c75f3eb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_body_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='zstd' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='brotli' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='144'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_dialer' size-in-bits='448' is-struct='yes' visibility='default' id='06a8dec1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='multiplexer' type-id='008a3508' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='connect' type-id='12fe33f6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_edit' size-in-bits='256' is-struct='yes' visibility='default' id='10a6ca40'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='fields' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='copy' type-id='e593bd0a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='texts' type-id='e593bd0a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_event' size-in-bits='704' is-struct='yes' visibility='default' id='ff0584dc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='data' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='id' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='reserved' type-id='4addcaf9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_event_cursor' size-in-bits='16448' is-struct='yes' visibility='default' id='61a36893'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='retry_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='last_id' type-id='41bf80f3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_event_decoder_options' size-in-bits='192' is-struct='yes' visibility='default' id='2c938d22'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_event_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cursor' type-id='29e91a23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_events_options' size-in-bits='320' is-struct='yes' visibility='default' id='e4823b68'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fields' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='heartbeat_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='retry_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_exchange_options' size-in-bits='960' is-struct='yes' visibility='default' id='e74e0d84'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='url' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_replay_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='owner' type-id='d8bf9f1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='tls_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='connect_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='silence_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='max_redirects' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='max_tries' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='version' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='idempotent' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='936'>
        <var-decl name='reserved' type-id='8ac6d66a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_fetch_options' size-in-bits='1024' is-struct='yes' visibility='default' id='013f9121'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='url' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='request' type-id='aaf463a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='done' type-id='ae73411d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_body_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='outcome' type-id='d2644566' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='owner' type-id='d8bf9f1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='tls_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='connect_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='silence_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='max_redirects' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='max_tries' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='version' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='idempotent' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1000'>
        <var-decl name='reserved' type-id='8ac6d66a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_field' size-in-bits='384' is-struct='yes' visibility='default' id='8b1ef378'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='value' type-id='65f1ff23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_fields' size-in-bits='128' is-struct='yes' visibility='default' id='0cb89a51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='f63daa97' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_files_options' size-in-bits='320' is-struct='yes' visibility='default' id='ce03f2da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='root' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='index' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cache_control' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='dot_files' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='264'>
        <var-decl name='precompressed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='272'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_filter' size-in-bits='128' is-struct='yes' visibility='default' id='1abfce26'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='ff69229c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_form_options' size-in-bits='576' is-struct='yes' visibility='default' id='09e9f573'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='begin' type-id='d320cd35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data' type-id='d5cc3d8d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='end' type-id='d320cd35' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_body_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_part_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_parts' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_head_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_form_part' size-in-bits='704' is-struct='yes' visibility='default' id='1f9ddc5a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='file_name' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='content_type' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='is_file' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_framer' size-in-bits='448' is-struct='yes' visibility='default' id='dde4fa89'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='send_head' type-id='8a3d0522' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='send_piece' type-id='8466c919' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='send_end' type-id='e1e824ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='take' type-id='43f1ac42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='refuse' type-id='e6180f34' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='version' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='reserved' type-id='4ad33d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_group' size-in-bits='448' is-struct='yes' visibility='default' id='42764e37'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='host' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='prefix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='filters' type-id='ce4aec47' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='filter_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='routes' type-id='1ed80fbc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='route_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_limiter_options' size-in-bits='448' is-struct='yes' visibility='default' id='b9c0c1b1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='requests' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='period_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='burst' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_keys' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='key' type-id='4b1de7af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_multiplexer' size-in-bits='320' is-struct='yes' visibility='default' id='b9311137'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='alpn' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='start' type-id='cdfdc6a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='open_stream' type-id='969dbc46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_outcome' size-in-bits='320' is-struct='yes' visibility='default' id='2db4fa70'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='url' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tries' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='redirects' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='phase' type-id='7f579508' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='maybe_processed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='296'>
        <var-decl name='safe_to_repeat' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='304'>
        <var-decl name='reserved' type-id='86c49187' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_proxy_options' size-in-bits='704' is-struct='yes' visibility='default' id='5c8309c9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='upstreams' type-id='0187825c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='choose' type-id='9ba1c885' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='edit_request' type-id='cabc540b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='edit_response' type-id='0a37ac05' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='silence_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_replay_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_tries' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='forwarding' type-id='863311f6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='trusts_client' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='680'>
        <var-decl name='reserved' type-id='8ac6d66a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_request' size-in-bits='1472' is-struct='yes' visibility='default' id='252b8c7d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='method' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='target' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='scheme' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='authority' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='fields' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='content_length' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='body' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='trailers' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='route' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='version' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1440'>
        <var-decl name='bodiless' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1448'>
        <var-decl name='reserved' type-id='46cc7b8c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1456'>
        <var-decl name='never_indexed' type-id='149c6638' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_response' size-in-bits='896' is-struct='yes' visibility='default' id='717ae5a3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='status' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='version' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reason' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='fields' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='content_length' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='body' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='trailers' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='bodiless' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='840'>
        <var-decl name='reserved' type-id='86d5daa8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='880'>
        <var-decl name='never_indexed' type-id='149c6638' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_route' size-in-bits='576' is-struct='yes' visibility='default' id='777d0609'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='method' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='answer' type-id='ff69229c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='executor' type-id='08459684' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='lasting' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='520'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_router_options' size-in-bits='256' is-struct='yes' visibility='default' id='a97052b4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='routes' type-id='1ed80fbc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_body_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_set_cookie' size-in-bits='1024' is-struct='yes' visibility='default' id='4894a15b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='value' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='domain' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='path' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='max_age_seconds' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='expires_seconds' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='same_site' type-id='4f232127' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='secure' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1000'>
        <var-decl name='http_only' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1008'>
        <var-decl name='partitioned' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1016'>
        <var-decl name='reserved' type-id='46cc7b8c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_site_options' size-in-bits='448' is-struct='yes' visibility='default' id='948c0f5e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='groups' type-id='7a750532' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='group_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_body_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='filter_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='release' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_stream' size-in-bits='640' is-struct='yes' visibility='default' id='9daac93c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='ctx' type-id='d8bf9f1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='framer' type-id='06566902' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='options' type-id='9448feee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_client' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='is_secure' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='takes_websocket' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='216'>
        <var-decl name='reading' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='writing' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='sent_end' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='240'>
        <var-decl name='is_tunnel' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='248'>
        <var-decl name='awaits_upgrade' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cuts_request' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='264'>
        <var-decl name='continue_due' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='272'>
        <var-decl name='unwanted_request' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='280'>
        <var-decl name='drops_body' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='drops_trailers' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='296'>
        <var-decl name='method' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='304'>
        <var-decl name='told_to_drain' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='312'>
        <var-decl name='reserved' type-id='86d5daa8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='never_indexed_in' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='368'>
        <var-decl name='never_indexed_out' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='expected_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='promised_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='body_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='stall_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_summary' size-in-bits='768' is-struct='yes' visibility='default' id='aac6172c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='request' type-id='aaf463a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='peer' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='route' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='notes' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='began_wall_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='duration_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='request_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='response_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='why' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='status' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='error' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_timeouts' size-in-bits='192' is-struct='yes' visibility='default' id='bd5b4724'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='body_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stall_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_upstreams_options' size-in-bits='768' is-struct='yes' visibility='default' id='d5dc931f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='urls' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='client' type-id='8416dc97' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tls_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_failures' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='rest_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='check_path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='check_loop' type-id='369fbb99' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='check_interval_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='retry_burst' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='retry_percent' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='balance' type-id='2a951b3b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='reserved' type-id='4ad33d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_url' size-in-bits='832' is-struct='yes' visibility='default' id='92757f9d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='scheme' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='authority' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='host' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='target' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='port' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='784'>
        <var-decl name='secure' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_idle_info' size-in-bits='64' is-struct='yes' visibility='default' id='2b945d2a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='2af84605' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='first' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_idle_options' size-in-bits='256' is-struct='yes' visibility='default' id='6b85cb3c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reader_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='writer_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='all_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_initializer_options' size-in-bits='192' is-struct='yes' visibility='default' id='4d816a14'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_ip_filter_options' size-in-bits='192' is-struct='yes' visibility='default' id='6ca8c5ac'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allow' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='deny' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_length_decoder_options' size-in-bits='448' is-struct='yes' visibility='default' id='990faff1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='field_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='adjust_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='strip_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='little_endian' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='report_at_end' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='400'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_length_prepender_options' size-in-bits='256' is-struct='yes' visibility='default' id='d9fac002'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='field_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='adjust_bytes' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='inclusive' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='little_endian' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_line_encoder_options' size-in-bits='128' is-struct='yes' visibility='default' id='b669fd87'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bare_lf' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='72'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_line_options' size-in-bits='192' is-struct='yes' visibility='default' id='8b2be72c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='keep_ending' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='report_at_end' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='144'>
        <var-decl name='allow_unterminated' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='152'>
        <var-decl name='reserved' type-id='86d5daa8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_local_options' size-in-bits='512' is-struct='yes' visibility='default' id='3c989003'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='done' type-id='39f8091c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='loop' type-id='369fbb99' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='group' type-id='25e8a9f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_logging_options' size-in-bits='192' is-struct='yes' visibility='default' id='33e00451'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_dump_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='level' type-id='ead3428f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='no_dump' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='168'>
        <var-decl name='reserved' type-id='8ac6d66a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_loop_slot' size-in-bits='128' is-struct='yes' visibility='default' id='3db41dee'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_loop_stats' size-in-bits='2432' is-struct='yes' visibility='default' id='821f2c09'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='connections' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='connections_opened' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='received_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='sent_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='events' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='queued_tasks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='tasks_run' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='timers' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='poller_rebuilds' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='busy_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='cpu_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='current_turn_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='lag' type-id='38ce06c2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='yields' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='held_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='budget_pauses' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='shed_at_limit' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='shed_at_budget' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_metric_options' size-in-bits='512' is-struct='yes' visibility='default' id='1aa8f22e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='help' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='labels' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bounds' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='bound_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_series' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='kind' type-id='b040b3e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='reserved' type-id='4ad33d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_mqtt_client_options' size-in-bits='576' is-struct='yes' visibility='default' id='acfdcfbc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='client' type-id='e181b3d4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='login' type-id='e77418aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='properties' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='session' type-id='983c2a94' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='codec' type-id='b76d5494' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='backoff' type-id='5ea8ed25' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_mqtt_codec_options' size-in-bits='192' is-struct='yes' visibility='default' id='f6c7c2e1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_packet_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='connect_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_mqtt_filter' size-in-bits='256' is-struct='yes' visibility='default' id='7ad3f6f4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='retained' type-id='a74aa1bf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='qos' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='no_local' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='240'>
        <var-decl name='retain_as_published' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_mqtt_login' size-in-bits='704' is-struct='yes' visibility='default' id='577e3baf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='client_id' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='password' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='will' type-id='60143613' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='keep_alive_seconds' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='656'>
        <var-decl name='version' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='664'>
        <var-decl name='clean_start' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_mqtt_packet' size-in-bits='768' is-struct='yes' visibility='default' id='cb1d3e02'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='a09368b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='id' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='48'>
        <var-decl name='qos' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='56'>
        <var-decl name='reason' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='retain' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='72'>
        <var-decl name='duplicate' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='80'>
        <var-decl name='session_present' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='topic' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='payload' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='properties' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='login' type-id='e77418ab' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_mqtt_property' size-in-bits='448' is-struct='yes' visibility='default' id='b307d1ef'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='56c7bece' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='number' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='65f1ff23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_mqtt_session_options' size-in-bits='192' is-struct='yes' visibility='default' id='eb7f7d07'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_in_flight' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_queued_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_msg' size-in-bits='128' is-struct='yes' visibility='default' id='efb30274'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='0fe7b3f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_msg_queue' size-in-bits='192' is-struct='yes' visibility='default' id='1a7e2e1c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='last' type-id='f1796451' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_msg_type' size-in-bits='384' is-struct='yes' visibility='default' id='da384499'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='plain_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='keep' type-id='1938e4f3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='release' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='size' type-id='caa804f2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_newest_options' size-in-bits='192' is-struct='yes' visibility='default' id='1dca5c10'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='key' type-id='9318d7e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_packer_options' size-in-bits='384' is-struct='yes' visibility='default' id='fd24030c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='0fe7b3f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='pack' type-id='fcf82b7a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='unpack' type-id='baf5e633' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='free_unpacked' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_pcap_options' size-in-bits='256' is-struct='yes' visibility='default' id='a8485db6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_file_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='client' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_peer_wait' size-in-bits='256' is-struct='yes' visibility='default' id='c68275f5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='opaque' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_pool_class_stats' size-in-bits='256' is-struct='yes' visibility='default' id='09b83db2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='block_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='used_blocks' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cached_blocks' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_pool_options' size-in-bits='256' is-struct='yes' visibility='default' id='91fb9a84'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='chunk_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='leaks' type-id='af2a4ecb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='unpooled' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='reserved' type-id='8ac6d66a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_pool_stats' size-in-bits='512' is-struct='yes' visibility='default' id='0012cba9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='used_blocks' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='used_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cached_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='resident_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='mapped_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='chunks' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='refusals' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_process_options' size-in-bits='768' is-struct='yes' visibility='default' id='6012f4c5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='argv' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='exited' type-id='d4bbbafa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='environment' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='directory' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='error_fd' type-id='6d60f45d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='grace_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='reads_errors' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='712'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_proxy_protocol_options' size-in-bits='128' is-struct='yes' visibility='default' id='09c9f327'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_proxy_sender_options' size-in-bits='384' is-struct='yes' visibility='default' id='bf6f0ae2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='peer' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='local' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tlvs' type-id='66e4c241' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='tlv_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='checksum' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='version_1' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='336'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_proxy_tlv' size-in-bits='256' is-struct='yes' visibility='default' id='1c9bb6a8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='65f1ff23' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_quic_client_options' size-in-bits='1024' is-struct='yes' visibility='default' id='57f17044'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tls' type-id='44e4f16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='host' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='alpn' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='stream_setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='stream_handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='done' type-id='39f8091c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='quic' type-id='3ff3fcc7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='socket' type-id='5c75e82a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='resolver' type-id='2edbef78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_quic_closure' size-in-bits='2048' is-struct='yes' visibility='default' id='189d9223'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='by_application' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='72'>
        <var-decl name='reason' type-id='a0d5c1c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_quic_info' size-in-bits='448' is-struct='yes' visibility='default' id='06aad9ba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='streams_left' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='one_way_streams_left' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='round_trip_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='key_updates' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='packet_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_datagram_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_quic_options' size-in-bits='512' is-struct='yes' visibility='default' id='0b2d354c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_streams' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_one_way_streams' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='window_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_resets_per_second' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='idle_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='keep_alive_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='datagrams' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='456'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_quic_protocol' size-in-bits='448' is-struct='yes' visibility='default' id='d8422302'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='close_code' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='abort_code' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='refuse_code' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_quic_server_options' size-in-bits='1280' is-struct='yes' visibility='default' id='ef762e50'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tls' type-id='44e4f16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='alpn' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='workers' type-id='25e8a9f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='stream_setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='stream_handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='quic' type-id='3ff3fcc7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='socket' type-id='5c75e82a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='inherited_fd' type-id='6d60f45d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='max_connections' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='max_handshakes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='reset_secret' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='always_retry' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1224'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_rate_options' size-in-bits='320' is-struct='yes' visibility='default' id='5bef8a2c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='read_bytes_per_second' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='write_bytes_per_second' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='burst_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='shared' type-id='adcdcdd3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_reader' size-in-bits='256' is-struct='yes' visibility='default' id='dcf39eec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='rest' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='status' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_recycler' size-in-bits='320' is-struct='yes' visibility='default' id='46fc93da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='slot' type-id='4d395fe4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='object_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_idle' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='spare' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_redis_client_options' size-in-bits='640' is-struct='yes' visibility='default' id='24a05d01'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='client' type-id='e181b3d4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='password' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='database' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='version' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_calls' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='codec' type-id='f0a6025f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='backoff' type-id='5ea8ed25' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_redis_codec_options' size-in-bits='128' is-struct='yes' visibility='default' id='7c500cda'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_value_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_redis_command' size-in-bits='384' is-struct='yes' visibility='default' id='ac789bf8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='words' type-id='e4f7a9db' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='done' type-id='8a2e0cc2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_redis_value' size-in-bits='448' is-struct='yes' visibility='default' id='95ec51f8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='7a5d9206' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='integer' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='items' type-id='c4157815' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_resolution' size-in-bits='256' is-struct='yes' visibility='default' id='37bc0cc9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='addresses' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='error' type-id='ad4781ac' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='more' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_resolver' size-in-bits='192' is-struct='yes' visibility='default' id='c6028b4d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='resolve' type-id='7ad5d000' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_server_options' size-in-bits='1088' is-struct='yes' visibility='default' id='83add63d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='workers' type-id='25e8a9f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='acceptors' type-id='25e8a9f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='socket' type-id='5c75e82a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='attributes' type-id='07729390' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='listener_setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='listening' type-id='1a5ed6a7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='backlog' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='drain_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='inherited_fd' type-id='6d60f45d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='listener_per_loop' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='968'>
        <var-decl name='notify_systemd' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='976'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='memory_budget_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_sim_datagram_link' size-in-bits='384' is-struct='yes' visibility='default' id='24846531'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes_per_second' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='queue_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mtu_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ecn_mark_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='clears_ecn' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_sim_host_options' size-in-bits='512' is-struct='yes' visibility='default' id='e70980e4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='loops' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='boot' type-id='e42f14ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='halt' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='never_crashes' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='392'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='crash' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_sim_options' size-in-bits='832' is-struct='yes' visibility='default' id='ca37ca13'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first_seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seeds' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='state_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='trace' type-id='8102f025' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_delay_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='min_bytes_per_second' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_outage_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_events' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='invariant' type-id='969ee7b3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='processes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='checks_determinism' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='776'>
        <var-decl name='shows_payloads' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='784'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_slot' size-in-bits='128' is-struct='yes' visibility='default' id='34251eef'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='destroy' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_socket_options' size-in-bits='448' is-struct='yes' visibility='default' id='a4242413'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='send_buffer_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='receive_buffer_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='keepalive_idle_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='keepalive_interval_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='traffic_class' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='nagle' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='424'>
        <var-decl name='reuse_port' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='432'>
        <var-decl name='ipv6_only' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='440'>
        <var-decl name='broadcast' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_socks5_server_options' size-in-bits='512' is-struct='yes' visibility='default' id='f2938eb2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='authenticate' type-id='aa263437' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='permit' type-id='b46adccb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='resolver' type-id='2edbef78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='handshake_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='connect_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='socket' type-id='5c75e82a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_source_options' size-in-bits='256' is-struct='yes' visibility='default' id='4489e5ef'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pull' type-id='f9f3c422' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='done' type-id='d4bbbafa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_stage' size-in-bits='256' is-struct='yes' visibility='default' id='36a6a64f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='executor' type-id='08459684' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_timeout_options' size-in-bits='128' is-struct='yes' visibility='default' id='dd7d4ff7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tls_client_options' size-in-bits='256' is-struct='yes' visibility='default' id='7d8a1f27'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='config' type-id='44e4f16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='host' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='alpn' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tls_detector_options' size-in-bits='192' is-struct='yes' visibility='default' id='a61bfc6e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='config' type-id='44e4f16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='silence_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tls_info' size-in-bits='12544' is-struct='yes' visibility='default' id='c61b0105'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='protocol' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cipher' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='alpn' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='server_name' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4288'>
        <var-decl name='peer_subject' type-id='b54ce520' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='12480'>
        <var-decl name='peer_verified' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='12488'>
        <var-decl name='resumed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='12496'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tls_options' size-in-bits='1792' is-struct='yes' visibility='default' id='fc21aaa5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cert_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='key_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='key_password' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ca_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='alpn' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='key_log_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='hosts' type-id='39e39be2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='choose_host' type-id='2c9a7235' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='customize' type-id='d4e3a8b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='handshake_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='client_auth' type-id='1ba2e768' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='require_tls13' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='808'>
        <var-decl name='no_resumption' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='816'>
        <var-decl name='ignore_truncation' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='824'>
        <var-decl name='unsafe_skip_verification' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='crl_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='cert_data' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='key_data' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='ca_data' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='crl_data' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='executor' type-id='08459684' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='compact' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1736'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tls_quic_options' size-in-bits='640' is-struct='yes' visibility='default' id='028385be'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='config' type-id='44e4f16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='host' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='alpn' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='send' type-id='1cab3bbd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='take_secret' type-id='2d5a717f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='take_parameters' type-id='427b29de' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='give_parameters' type-id='d8f577e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='is_client' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='584'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tls_secret' size-in-bits='416' is-struct='yes' visibility='default' id='3ddcf311'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='suite' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='len' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='bytes' type-id='17beb8d0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tunnel_options' size-in-bits='320' is-struct='yes' visibility='default' id='0503dda0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='target' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='username' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='password' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_udp_options' size-in-bits='896' is-struct='yes' visibility='default' id='0efb0bbf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='peer' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='channel' type-id='336037a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='socket' type-id='5c75e82a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='bound' type-id='db2f6699' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_datagram_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='multicast_interface' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='multicast_hops' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='no_multicast_loop' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='744'>
        <var-decl name='reserved' type-id='8ac6d66a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='inherited_fd' type-id='6d60f45d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='offload' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='840'>
        <var-decl name='read_batches' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='848'>
        <var-decl name='dont_fragment' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='856'>
        <var-decl name='reserved_too' type-id='86d5daa8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_udp_peers_options' size-in-bits='448' is-struct='yes' visibility='default' id='6de50975'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='idle_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_peers' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_waiting_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_utf8' size-in-bits='24' is-struct='yes' visibility='default' id='c1b9227c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='missing' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='low' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='high' type-id='b96825af' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_varint_decoder_options' size-in-bits='128' is-struct='yes' visibility='default' id='0d744c53'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_watchdog_options' size-in-bits='256' is-struct='yes' visibility='default' id='b96f0bbd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='threshold_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='blocked' type-id='9542f144' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_websocket_message' size-in-bits='320' is-struct='yes' visibility='default' id='63a0d4de'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='data' type-id='65f1ff23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='kind' type-id='ea49d362' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='code' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='304'>
        <var-decl name='more' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='312'>
        <var-decl name='uncompressed' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_websocket_options' size-in-bits='832' is-struct='yes' visibility='default' id='2f6953fb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='url' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='protocols' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='origins' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fields' type-id='2fdc0c4c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_message_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='min_deflate_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='handshake_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='message_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='close_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='ping_interval_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='deflate' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='776'>
        <var-decl name='no_context_takeover' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='784'>
        <var-decl name='fragments' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='792'>
        <var-decl name='reserved' type-id='86d5daa8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_zlib_decoder_options' size-in-bits='256' is-struct='yes' visibility='default' id='0e3bd04c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_ratio' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='format' type-id='926eed0d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reserved' type-id='4ad33d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_zlib_encoder_options' size-in-bits='192' is-struct='yes' visibility='default' id='c1bcb928'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='format' type-id='926eed0d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='level' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='window_bits' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='memory_level' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__gid_t' type-id='f0981eec' id='d94ec6d9'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__pid_t' type-id='95e97e5e' id='3629bad8'/>
    <typedef-decl name='__socklen_t' type-id='f0981eec' id='83f97a0a'/>
    <typedef-decl name='__uid_t' type-id='f0981eec' id='cc5fcceb'/>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='gid_t' type-id='d94ec6d9' id='2bb2b96f'/>
    <typedef-decl name='in_addr_t' type-id='8f92235e' id='f8234714'/>
    <typedef-decl name='in_port_t' type-id='149c6638' id='306989bc'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='pid_t' type-id='3629bad8' id='587f89d2'/>
    <typedef-decl name='sa_family_t' type-id='f0981eed' id='376fda66'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='socklen_t' type-id='83f97a0a' id='6b2697b0'/>
    <typedef-decl name='uid_t' type-id='cc5fcceb' id='354978ed'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_address' type-id='e1f74771' id='bff505e8'/>
    <typedef-decl name='weir_address_string' type-id='b691dc43' id='8f954b28'/>
    <typedef-decl name='weir_adopt_options' type-id='f348d38e' id='0aff0d13'/>
    <typedef-decl name='weir_answered' type-id='e644791a' id='21ae5ec3'/>
    <typedef-decl name='weir_attribute' type-id='1651b9e9' id='f6532578'/>
    <typedef-decl name='weir_attribute_value' type-id='8650224b' id='73f8f4ea'/>
    <typedef-decl name='weir_backoff_options' type-id='174afd24' id='7080985d'/>
    <typedef-decl name='weir_backpressure' type-id='d9e599b4' id='7dda2f28'/>
    <typedef-decl name='weir_block' type-id='1296447c' id='005d5649'/>
    <typedef-decl name='weir_buf' type-id='56b620fc' id='fc0e08e5'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_call_options' type-id='b5417f5a' id='2000e4a5'/>
    <typedef-decl name='weir_callback' type-id='2922fb19' id='2dfd91c3'/>
    <typedef-decl name='weir_calls_options' type-id='90882bfd' id='48385404'/>
    <typedef-decl name='weir_carrier_options' type-id='ca14f3dc' id='1d859089'/>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_channel_options' type-id='38983cab' id='05b1529a'/>
    <typedef-decl name='weir_channelset_options' type-id='ad364a6b' id='6d53c744'/>
    <typedef-decl name='weir_chooser' type-id='3bffe563' id='41011c89'/>
    <typedef-decl name='weir_chunked_writer_options' type-id='3b0fd3c0' id='7b0701af'/>
    <typedef-decl name='weir_client_options' type-id='3fcf43e9' id='0e582bc6'/>
    <typedef-decl name='weir_client_pool_options' type-id='8657f9c6' id='cbbe3e3f'/>
    <typedef-decl name='weir_composite' type-id='c2772956' id='36a771db'/>
    <typedef-decl name='weir_connected' type-id='1c4da146' id='ead0324f'/>
    <typedef-decl name='weir_connection_limit_options' type-id='9e85ac66' id='6cf95921'/>
    <typedef-decl name='weir_credentials' type-id='a4ce106b' id='242660be'/>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_datagram' type-id='4392a8fc' id='c29ba063'/>
    <typedef-decl name='weir_datagram_batch' type-id='44c7479f' id='74e2e7fc'/>
    <typedef-decl name='weir_delimiter_options' type-id='65526dfd' id='0c349d2c'/>
    <typedef-decl name='weir_dns_options' type-id='8b3bc77f' id='bdaf2356'/>
    <typedef-decl name='weir_ecn' type-id='c742bbf2' id='475d2e86'/>
    <typedef-decl name='weir_embedded' type-id='6b2eeac1' id='7d7c1eb2'/>
    <typedef-decl name='weir_embedded_options' type-id='d8382314' id='f64a6a63'/>
    <typedef-decl name='weir_endpoint' type-id='08086a06' id='70c08889'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_executor' type-id='6606249e' id='d5dee305'/>
    <typedef-decl name='weir_executor_options' type-id='59ee6da7' id='02b3fea0'/>
    <typedef-decl name='weir_executor_stats' type-id='dadfc02e' id='e8a163d5'/>
    <typedef-decl name='weir_file' type-id='0d74c2bd' id='70b1b8ce'/>
    <typedef-decl name='weir_file_range' type-id='958885f3' id='a4f6cf18'/>
    <typedef-decl name='weir_fixed_options' type-id='76e44dee' id='186c2733'/>
    <typedef-decl name='weir_future_options' type-id='b9c35bc9' id='a9a98ef6'/>
    <typedef-decl name='weir_group' type-id='408f955a' id='166b439b'/>
    <typedef-decl name='weir_group_options' type-id='060cc6fb' id='e0be2ad2'/>
    <typedef-decl name='weir_grpc_answer' type-id='4dcdd044' id='5481ef0b'/>
    <typedef-decl name='weir_grpc_call_options' type-id='a6780bd5' id='0f68cbb8'/>
    <typedef-decl name='weir_grpc_code' type-id='4fc66124' id='0a432b80'/>
    <typedef-decl name='weir_grpc_done' type-id='97198bec' id='c5eef055'/>
    <typedef-decl name='weir_grpc_head' type-id='7fc924ba' id='b9033387'/>
    <typedef-decl name='weir_grpc_health' type-id='93bf6cbe' id='d1e7574b'/>
    <typedef-decl name='weir_grpc_method' type-id='bfcb9a19' id='0974b35c'/>
    <typedef-decl name='weir_grpc_server_options' type-id='36e685ba' id='49a48597'/>
    <typedef-decl name='weir_grpc_status' type-id='1f39f60a' id='9571430b'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_handover_options' type-id='1e1a1765' id='740d7692'/>
    <typedef-decl name='weir_http2_options' type-id='07062afa' id='19f11497'/>
    <typedef-decl name='weir_http3_options' type-id='067f883d' id='7feb4ff4'/>
    <typedef-decl name='weir_http_access_log_options' type-id='9e0c98fa' id='c99e0117'/>
    <typedef-decl name='weir_http_aggregator_options' type-id='6c534ba8' id='cf1dc401'/>
    <typedef-decl name='weir_http_answer' type-id='4a98af59' id='32b030af'/>
    <typedef-decl name='weir_http_balance' type-id='a3a538bf' id='2a951b3b'/>
    <typedef-decl name='weir_http_client_options' type-id='ff24777a' id='246357b7'/>
    <typedef-decl name='weir_http_codec_options' type-id='bd17fd4f' id='594f8060'/>
    <typedef-decl name='weir_http_compressor_options' type-id='88357580' id='95e5b4d1'/>
    <typedef-decl name='weir_http_cookies' type-id='c38c5693' id='771e0c54'/>
    <typedef-decl name='weir_http_cors_options' type-id='2b3cd770' id='81a13959'/>
    <typedef-decl name='weir_http_date' type-id='febc0920' id='88fe5069'/>
    <typedef-decl name='weir_http_decompressor_options' type-id='3c75f3eb' id='25ee5fae'/>
    <typedef-decl name='weir_http_dialer' type-id='06a8dec1' id='c79f7a10'/>
    <typedef-decl name='weir_http_edit' type-id='10a6ca40' id='293330e1'/>
    <typedef-decl name='weir_http_event' type-id='ff0584dc' id='5c4e24af'/>
    <typedef-decl name='weir_http_event_cursor' type-id='61a36893' id='df84cf32'/>
    <typedef-decl name='weir_http_event_decoder_options' type-id='2c938d22' id='7d85eeed'/>
    <typedef-decl name='weir_http_events_options' type-id='e4823b68' id='0d156be9'/>
    <typedef-decl name='weir_http_exchange_options' type-id='e74e0d84' id='c50ee40d'/>
    <typedef-decl name='weir_http_fetch_options' type-id='013f9121' id='551b501a'/>
    <typedef-decl name='weir_http_fetched' type-id='35a09496' id='daa25492'/>
    <typedef-decl name='weir_http_field' type-id='8b1ef378' id='a7cfa277'/>
    <typedef-decl name='weir_http_fields' type-id='0cb89a51' id='2fdc0c4c'/>
    <typedef-decl name='weir_http_files_options' type-id='ce03f2da' id='9fe2fadd'/>
    <typedef-decl name='weir_http_filter' type-id='1abfce26' id='3b5a55a7'/>
    <typedef-decl name='weir_http_form_options' type-id='09e9f573' id='0e58dd66'/>
    <typedef-decl name='weir_http_form_part' type-id='1f9ddc5a' id='0d6e616d'/>
    <typedef-decl name='weir_http_forwarding' type-id='75c04e2a' id='863311f6'/>
    <typedef-decl name='weir_http_framer' type-id='dde4fa89' id='c68061ec'/>
    <typedef-decl name='weir_http_group' type-id='42764e37' id='565cdefc'/>
    <typedef-decl name='weir_http_limit_key' type-id='a19bc03e' id='d823d328'/>
    <typedef-decl name='weir_http_limiter_options' type-id='b9c0c1b1' id='643858ba'/>
    <typedef-decl name='weir_http_multiplexer' type-id='b9311137' id='008a3508'/>
    <typedef-decl name='weir_http_outcome' type-id='2db4fa70' id='0fcf3e83'/>
    <typedef-decl name='weir_http_phase' type-id='06804c0c' id='7f579508'/>
    <typedef-decl name='weir_http_proxy_options' type-id='5c8309c9' id='7c786ae2'/>
    <typedef-decl name='weir_http_request' type-id='252b8c7d' id='62b64562'/>
    <typedef-decl name='weir_http_response' type-id='717ae5a3' id='7bf8644e'/>
    <typedef-decl name='weir_http_route' type-id='777d0609' id='3ad6e50e'/>
    <typedef-decl name='weir_http_router_options' type-id='a97052b4' id='fd0aa389'/>
    <typedef-decl name='weir_http_same_site' type-id='ff51d21b' id='4f232127'/>
    <typedef-decl name='weir_http_set_cookie' type-id='4894a15b' id='9744bcb2'/>
    <typedef-decl name='weir_http_site_options' type-id='948c0f5e' id='fe8a2847'/>
    <typedef-decl name='weir_http_stream' type-id='9daac93c' id='62ac84f5'/>
    <typedef-decl name='weir_http_summary' type-id='aac6172c' id='ab41d923'/>
    <typedef-decl name='weir_http_summary_hook' type-id='e4075f5b' id='e4f33eb3'/>
    <typedef-decl name='weir_http_timeouts' type-id='bd5b4724' id='abfe0c11'/>
    <typedef-decl name='weir_http_upstreams' type-id='09803866' id='88f8fd99'/>
    <typedef-decl name='weir_http_upstreams_options' type-id='d5dc931f' id='e8e728bc'/>
    <typedef-decl name='weir_http_url' type-id='92757f9d' id='1a6bbb6e'/>
    <typedef-decl name='weir_idle_info' type-id='2b945d2a' id='c4382abb'/>
    <typedef-decl name='weir_idle_kind' type-id='aa63eb11' id='2af84605'/>
    <typedef-decl name='weir_idle_options' type-id='6b85cb3c' id='adc69eab'/>
    <typedef-decl name='weir_initializer_options' type-id='4d816a14' id='a8a11969'/>
    <typedef-decl name='weir_io' type-id='dcc14de0' id='11524784'/>
    <typedef-decl name='weir_ip_filter_options' type-id='6ca8c5ac' id='bec19821'/>
    <typedef-decl name='weir_leak_detection' type-id='c1df706f' id='af2a4ecb'/>
    <typedef-decl name='weir_length_decoder_options' type-id='990faff1' id='763cdbda'/>
    <typedef-decl name='weir_length_prepender_options' type-id='d9fac002' id='b4ce059d'/>
    <typedef-decl name='weir_line_encoder_options' type-id='b669fd87' id='7fdda308'/>
    <typedef-decl name='weir_line_options' type-id='8b2be72c' id='2e699093'/>
    <typedef-decl name='weir_local_options' type-id='3c989003' id='3bbe5c7a'/>
    <typedef-decl name='weir_log_level' type-id='fe7d4663' id='ead3428f'/>
    <typedef-decl name='weir_logging_options' type-id='33e00451' id='b220e434'/>
    <typedef-decl name='weir_loop' type-id='138ff411' id='a0c38366'/>
    <typedef-decl name='weir_loop_blocked' type-id='5c94c92b' id='4ac1f5e5'/>
    <typedef-decl name='weir_loop_slot' type-id='3db41dee' id='f5e91307'/>
    <typedef-decl name='weir_loop_stats' type-id='821f2c09' id='f9c5f5c6'/>
    <typedef-decl name='weir_metric_kind' type-id='e1b733c3' id='b040b3e7'/>
    <typedef-decl name='weir_metric_options' type-id='1aa8f22e' id='d793b581'/>
    <typedef-decl name='weir_mqtt_client_options' type-id='acfdcfbc' id='95a9a9ed'/>
    <typedef-decl name='weir_mqtt_codec_options' type-id='f6c7c2e1' id='2d4a52a6'/>
    <typedef-decl name='weir_mqtt_filter' type-id='7ad3f6f4' id='84441399'/>
    <typedef-decl name='weir_mqtt_kind' type-id='df088441' id='a09368b5'/>
    <typedef-decl name='weir_mqtt_login' type-id='577e3baf' id='da948474'/>
    <typedef-decl name='weir_mqtt_packet' type-id='cb1d3e02' id='3b0c093b'/>
    <typedef-decl name='weir_mqtt_property' type-id='b307d1ef' id='de03a58e'/>
    <typedef-decl name='weir_mqtt_property_id' type-id='484e03fa' id='56c7bece'/>
    <typedef-decl name='weir_mqtt_retained' type-id='15f45f83' id='a74aa1bf'/>
    <typedef-decl name='weir_mqtt_session' type-id='a2b11c3e' id='6a782ba9'/>
    <typedef-decl name='weir_mqtt_session_options' type-id='eb7f7d07' id='e6a56dcc'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_queue' type-id='1a7e2e1c' id='98aa0065'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <typedef-decl name='weir_newest_options' type-id='1dca5c10' id='b64dd5f7'/>
    <typedef-decl name='weir_packer_options' type-id='fd24030c' id='321b4ba3'/>
    <typedef-decl name='weir_pcap_options' type-id='a8485db6' id='8f71056d'/>
    <typedef-decl name='weir_peer_wait' type-id='c68275f5' id='4aa736b4'/>
    <typedef-decl name='weir_pool' type-id='8937b4f1' id='10ec2ec6'/>
    <typedef-decl name='weir_pool_class_stats' type-id='09b83db2' id='58874a8d'/>
    <typedef-decl name='weir_pool_options' type-id='91fb9a84' id='e7d142bf'/>
    <typedef-decl name='weir_pool_stats' type-id='0012cba9' id='8660bf66'/>
    <typedef-decl name='weir_process_options' type-id='6012f4c5' id='b7fad910'/>
    <typedef-decl name='weir_proxy_protocol_options' type-id='09c9f327' id='91645e80'/>
    <typedef-decl name='weir_proxy_sender_options' type-id='bf6f0ae2' id='d37b8349'/>
    <typedef-decl name='weir_proxy_tlv' type-id='1c9bb6a8' id='fdea4ba1'/>
    <typedef-decl name='weir_quic_client_options' type-id='57f17044' id='4a57d7f9'/>
    <typedef-decl name='weir_quic_closure' type-id='189d9223' id='9766f4fc'/>
    <typedef-decl name='weir_quic_info' type-id='06aad9ba' id='50d45647'/>
    <typedef-decl name='weir_quic_options' type-id='0b2d354c' id='b19c1b47'/>
    <typedef-decl name='weir_quic_protocol' type-id='d8422302' id='9e4b4f97'/>
    <typedef-decl name='weir_quic_server_options' type-id='ef762e50' id='45cab72d'/>
    <typedef-decl name='weir_rate_budget' type-id='80451303' id='18dc9b92'/>
    <typedef-decl name='weir_rate_options' type-id='5bef8a2c' id='3209355b'/>
    <typedef-decl name='weir_reader' type-id='dcf39eec' id='12dc3e3b'/>
    <typedef-decl name='weir_recycler' type-id='46fc93da' id='242cbb25'/>
    <typedef-decl name='weir_redis_client_options' type-id='24a05d01' id='0c30af4a'/>
    <typedef-decl name='weir_redis_codec_options' type-id='7c500cda' id='fbb171df'/>
    <typedef-decl name='weir_redis_command' type-id='ac789bf8' id='679e12fd'/>
    <typedef-decl name='weir_redis_kind' type-id='a3fc75c2' id='7a5d9206'/>
    <typedef-decl name='weir_redis_replied' type-id='6f286ff9' id='20c42f81'/>
    <typedef-decl name='weir_redis_value' type-id='95ec51f8' id='98af940d'/>
    <typedef-decl name='weir_resolution' type-id='37bc0cc9' id='6c6bf18a'/>
    <typedef-decl name='weir_resolved' type-id='eb4fd53f' id='9222e3b0'/>
    <typedef-decl name='weir_resolver' type-id='c6028b4d' id='8822d3f2'/>
    <typedef-decl name='weir_server' type-id='5f8058e0' id='51b58183'/>
    <typedef-decl name='weir_server_options' type-id='83add63d' id='78acd80a'/>
    <typedef-decl name='weir_setup' type-id='6b060dea' id='257074c5'/>
    <typedef-decl name='weir_sim' type-id='c54ceb22' id='a018d05f'/>
    <typedef-decl name='weir_sim_datagram_link' type-id='24846531' id='ebf29c9c'/>
    <typedef-decl name='weir_sim_host_options' type-id='e70980e4' id='039ac923'/>
    <typedef-decl name='weir_sim_options' type-id='ca37ca13' id='aea6df9e'/>
    <typedef-decl name='weir_sim_test' type-id='d004a221' id='f355ad04'/>
    <typedef-decl name='weir_slot' type-id='34251eef' id='4d395fe4'/>
    <typedef-decl name='weir_slow_policy' type-id='fc82f6a4' id='f1ecb168'/>
    <typedef-decl name='weir_socket_options' type-id='a4242413' id='0700a4b4'/>
    <typedef-decl name='weir_socks5_server_options' type-id='f2938eb2' id='3e89615f'/>
    <typedef-decl name='weir_source_options' type-id='4489e5ef' id='6dfd47d8'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <typedef-decl name='weir_timeout_options' type-id='dd7d4ff7' id='02f9c362'/>
    <typedef-decl name='weir_tls_client_auth' type-id='f02c7274' id='1ba2e768'/>
    <typedef-decl name='weir_tls_client_options' type-id='7d8a1f27' id='edc7910c'/>
    <typedef-decl name='weir_tls_config' type-id='fb5ff0c7' id='fa78c564'/>
    <typedef-decl name='weir_tls_detector_options' type-id='a61bfc6e' id='abbfd4a1'/>
    <typedef-decl name='weir_tls_info' type-id='c61b0105' id='c8fe8eb2'/>
    <typedef-decl name='weir_tls_level' type-id='d4aea114' id='9c4f93a8'/>
    <typedef-decl name='weir_tls_options' type-id='fc21aaa5' id='5f58c7c4'/>
    <typedef-decl name='weir_tls_quic_options' type-id='028385be' id='04bd1df9'/>
    <typedef-decl name='weir_tls_secret' type-id='3ddcf311' id='929d1b5a'/>
    <typedef-decl name='weir_tunnel_options' type-id='0503dda0' id='1ef154d3'/>
    <typedef-decl name='weir_udp_options' type-id='0efb0bbf' id='8c01e8d2'/>
    <typedef-decl name='weir_udp_peers_options' type-id='6de50975' id='f1bde24c'/>
    <typedef-decl name='weir_utf8' type-id='c1b9227c' id='287d54af'/>
    <typedef-decl name='weir_varint_decoder_options' type-id='0d744c53' id='df35aa44'/>
    <typedef-decl name='weir_watchdog_options' type-id='b96f0bbd' id='cc003372'/>
    <typedef-decl name='weir_websocket_kind' type-id='ba18f4c6' id='ea49d362'/>
    <typedef-decl name='weir_websocket_message' type-id='63a0d4de' id='5d9fdbf7'/>
    <typedef-decl name='weir_websocket_options' type-id='2f6953fb' id='67d3b27e'/>
    <typedef-decl name='weir_zlib_decoder_options' type-id='0e3bd04c' id='25522307'/>
    <typedef-decl name='weir_zlib_encoder_options' type-id='c1bcb928' id='1b56624b'/>
    <typedef-decl name='weir_zlib_format' type-id='a8437769' id='926eed0d'/>
    <array-type-def dimensions='1' type-id='149c6638' size-in-bits='128' id='8559ca65'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='128' id='6f6d70c7'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='1280' id='38ce06c2'>
      <subrange length='20' type-id='f0981eeb' id='fdca39cf'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='256' id='85c64d26'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='128' id='fa9986a5'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='384' id='17beb8d0'>
      <subrange length='48' type-id='f0981eeb' id='8f6d2a81'/>
    </array-type-def>
    <union-decl name='__anonymous_union__' size-in-bits='896' is-anonymous='yes' visibility='default' id='ac5ab596'>
      <data-member access='public'>
        <var-decl name='any' type-id='5221b18a' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='ipv4' type-id='ce2f4af4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='ipv6' type-id='5672af66' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='local' type-id='ae60b560' visibility='default'/>
      </data-member>
    </union-decl>
    <union-decl name='__anonymous_union__1' size-in-bits='128' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='__u6_addr8' type-id='fa9986a5' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__u6_addr16' type-id='8559ca65' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__u6_addr32' type-id='6f6d70c7' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <array-type-def dimensions='1' type-id='002ac4a6' size-in-bits='64' id='491d0410'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='87542ffe' size-in-bits='64' id='9318d7e0'/>
    <pointer-type-def type-id='da1823f3' size-in-bits='64' id='aa263437'/>
    <pointer-type-def type-id='5a8f2007' size-in-bits='64' id='b46adccb'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='26a90f95' const='yes' id='57de658a'/>
    <pointer-type-def type-id='57de658a' size-in-bits='64' id='f319fae0'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='95e97e5e' const='yes' id='2448a865'/>
    <pointer-type-def type-id='2448a865' size-in-bits='64' id='6d60f45d'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <qualified-type-def type-id='bff505e8' const='yes' id='d0aa44f8'/>
    <pointer-type-def type-id='d0aa44f8' size-in-bits='64' id='4e0a5696'/>
    <qualified-type-def type-id='f6532578' const='yes' id='c0a56b08'/>
    <pointer-type-def type-id='c0a56b08' size-in-bits='64' id='6667a686'/>
    <qualified-type-def type-id='73f8f4ea' const='yes' id='ad51981a'/>
    <pointer-type-def type-id='ad51981a' size-in-bits='64' id='07729390'/>
    <qualified-type-def type-id='7080985d' const='yes' id='5ad1694d'/>
    <pointer-type-def type-id='5ad1694d' size-in-bits='64' id='5ea8ed25'/>
    <qualified-type-def type-id='65f1ff23' const='yes' id='438603b3'/>
    <pointer-type-def type-id='438603b3' size-in-bits='64' id='e4f7a9db'/>
    <qualified-type-def type-id='05b1529a' const='yes' id='af882dca'/>
    <pointer-type-def type-id='af882dca' size-in-bits='64' id='336037a0'/>
    <qualified-type-def type-id='0e582bc6' const='yes' id='767c3176'/>
    <pointer-type-def type-id='767c3176' size-in-bits='64' id='e181b3d4'/>
    <qualified-type-def type-id='70c08889' const='yes' id='ad39c499'/>
    <pointer-type-def type-id='ad39c499' size-in-bits='64' id='64f0a5c9'/>
    <qualified-type-def type-id='920d15be' const='yes' id='898d330e'/>
    <pointer-type-def type-id='898d330e' size-in-bits='64' id='ad4781ac'/>
    <qualified-type-def type-id='b9033387' const='yes' id='eed52fd7'/>
    <pointer-type-def type-id='eed52fd7' size-in-bits='64' id='f69a8b47'/>
    <qualified-type-def type-id='0974b35c' const='yes' id='e73be38c'/>
    <pointer-type-def type-id='e73be38c' size-in-bits='64' id='a9475e52'/>
    <qualified-type-def type-id='9571430b' const='yes' id='efb09cbb'/>
    <pointer-type-def type-id='efb09cbb' size-in-bits='64' id='e4067843'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <pointer-type-def type-id='1c87e4e4' size-in-bits='64' id='b7ed304a'/>
    <qualified-type-def type-id='246357b7' const='yes' id='bb73ab47'/>
    <pointer-type-def type-id='bb73ab47' size-in-bits='64' id='8416dc97'/>
    <qualified-type-def type-id='594f8060' const='yes' id='caf19230'/>
    <pointer-type-def type-id='caf19230' size-in-bits='64' id='9448feee'/>
    <qualified-type-def type-id='c79f7a10' const='yes' id='8d2a5ae0'/>
    <pointer-type-def type-id='8d2a5ae0' size-in-bits='64' id='03acebfe'/>
    <qualified-type-def type-id='a7cfa277' const='yes' id='afaa6547'/>
    <pointer-type-def type-id='afaa6547' size-in-bits='64' id='f63daa97'/>
    <qualified-type-def type-id='3b5a55a7' const='yes' id='7c63ead7'/>
    <pointer-type-def type-id='7c63ead7' size-in-bits='64' id='ce4aec47'/>
    <qualified-type-def type-id='0d6e616d' const='yes' id='c6831b9d'/>
    <pointer-type-def type-id='c6831b9d' size-in-bits='64' id='3764a115'/>
    <qualified-type-def type-id='c68061ec' const='yes' id='316e1c1c'/>
    <pointer-type-def type-id='316e1c1c' size-in-bits='64' id='06566902'/>
    <qualified-type-def type-id='565cdefc' const='yes' id='beb36d6c'/>
    <pointer-type-def type-id='beb36d6c' size-in-bits='64' id='7a750532'/>
    <qualified-type-def type-id='008a3508' const='yes' id='777213f8'/>
    <pointer-type-def type-id='777213f8' size-in-bits='64' id='da953396'/>
    <qualified-type-def type-id='62b64562' const='yes' id='eed0f692'/>
    <pointer-type-def type-id='eed0f692' size-in-bits='64' id='aaf463a8'/>
    <qualified-type-def type-id='7bf8644e' const='yes' id='1f5bb53e'/>
    <pointer-type-def type-id='1f5bb53e' size-in-bits='64' id='715e0e7c'/>
    <qualified-type-def type-id='3ad6e50e' const='yes' id='938f76fe'/>
    <pointer-type-def type-id='938f76fe' size-in-bits='64' id='1ed80fbc'/>
    <qualified-type-def type-id='ab41d923' const='yes' id='da17e8f3'/>
    <pointer-type-def type-id='da17e8f3' size-in-bits='64' id='2ca38d9b'/>
    <qualified-type-def type-id='2d4a52a6' const='yes' id='47d985b6'/>
    <pointer-type-def type-id='47d985b6' size-in-bits='64' id='b76d5494'/>
    <qualified-type-def type-id='577e3baf' const='yes' id='337016c4'/>
    <qualified-type-def type-id='da948474' const='yes' id='337016c5'/>
    <pointer-type-def type-id='337016c4' size-in-bits='64' id='e77418ab'/>
    <pointer-type-def type-id='337016c5' size-in-bits='64' id='e77418aa'/>
    <qualified-type-def type-id='3b0c093b' const='yes' id='6d2dc9ab'/>
    <pointer-type-def type-id='6d2dc9ab' size-in-bits='64' id='60143613'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='3037d702' size-in-bits='64' id='0fe7b3f8'/>
    <qualified-type-def type-id='fdea4ba1' const='yes' id='e4b6e171'/>
    <pointer-type-def type-id='e4b6e171' size-in-bits='64' id='66e4c241'/>
    <qualified-type-def type-id='b19c1b47' const='yes' id='c422e857'/>
    <pointer-type-def type-id='c422e857' size-in-bits='64' id='3ff3fcc7'/>
    <qualified-type-def type-id='fbb171df' const='yes' id='ea08abaf'/>
    <pointer-type-def type-id='ea08abaf' size-in-bits='64' id='f0a6025f'/>
    <qualified-type-def type-id='95ec51f8' const='yes' id='f2b1489d'/>
    <qualified-type-def type-id='98af940d' const='yes' id='f2b1489e'/>
    <pointer-type-def type-id='f2b1489d' size-in-bits='64' id='c4157815'/>
    <pointer-type-def type-id='f2b1489e' size-in-bits='64' id='c4157816'/>
    <qualified-type-def type-id='6c6bf18a' const='yes' id='bcc5ac5a'/>
    <pointer-type-def type-id='bcc5ac5a' size-in-bits='64' id='9b2e7450'/>
    <qualified-type-def type-id='8822d3f2' const='yes' id='8fe5dd82'/>
    <pointer-type-def type-id='8fe5dd82' size-in-bits='64' id='2edbef78'/>
    <qualified-type-def type-id='0700a4b4' const='yes' id='78a6b944'/>
    <pointer-type-def type-id='78a6b944' size-in-bits='64' id='5c75e82a'/>
    <qualified-type-def type-id='929d1b5a' const='yes' id='fedce7ea'/>
    <pointer-type-def type-id='fedce7ea' size-in-bits='64' id='f5c0d340'/>
    <pointer-type-def type-id='984222ef' size-in-bits='64' id='baf5e633'/>
    <pointer-type-def type-id='2ee4d324' size-in-bits='64' id='12fe33f6'/>
    <pointer-type-def type-id='e3788889' size-in-bits='64' id='d320cd35'/>
    <pointer-type-def type-id='739c73b1' size-in-bits='64' id='d5cc3d8d'/>
    <pointer-type-def type-id='19ed21b9' size-in-bits='64' id='d4e3a8b5'/>
    <pointer-type-def type-id='8bfbca7c' size-in-bits='64' id='427b29de'/>
    <pointer-type-def type-id='9c97d533' size-in-bits='64' id='2d5a717f'/>
    <pointer-type-def type-id='f8db9af9' size-in-bits='64' id='1cab3bbd'/>
    <pointer-type-def type-id='a4dc031f' size-in-bits='64' id='1938e4f3'/>
    <pointer-type-def type-id='6255e286' size-in-bits='64' id='d8f577e0'/>
    <pointer-type-def type-id='f9a133c0' size-in-bits='64' id='f9f3c422'/>
    <pointer-type-def type-id='7db88ce8' size-in-bits='64' id='fcf82b7a'/>
    <pointer-type-def type-id='b8de8a26' size-in-bits='64' id='7ad5d000'/>
    <pointer-type-def type-id='4825b1a9' size-in-bits='64' id='cdfdc6a5'/>
    <pointer-type-def type-id='295dd7c4' size-in-bits='64' id='969dbc46'/>
    <pointer-type-def type-id='4947e5c6' size-in-bits='64' id='21047d20'/>
    <pointer-type-def type-id='f7ddb6f1' size-in-bits='64' id='564c5c5d'/>
    <pointer-type-def type-id='b3b08069' size-in-bits='64' id='9ba1c885'/>
    <pointer-type-def type-id='1ba94325' size-in-bits='64' id='8a7c2281'/>
    <pointer-type-def type-id='22c63833' size-in-bits='64' id='3aa063bf'/>
    <pointer-type-def type-id='5e28f3c9' size-in-bits='64' id='5093b6cd'/>
    <pointer-type-def type-id='79853dc7' size-in-bits='64' id='cabc540b'/>
    <pointer-type-def type-id='56e17179' size-in-bits='64' id='0a37ac05'/>
    <pointer-type-def type-id='2a87977c' size-in-bits='64' id='e42f14ee'/>
    <pointer-type-def type-id='e530f482' size-in-bits='64' id='e1e824ec'/>
    <pointer-type-def type-id='081224a0' size-in-bits='64' id='8a3d0522'/>
    <pointer-type-def type-id='c9238625' size-in-bits='64' id='8466c919'/>
    <pointer-type-def type-id='f30a2633' size-in-bits='64' id='f4761213'/>
    <pointer-type-def type-id='2ea97d28' size-in-bits='64' id='caa804f2'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='1089d8a4' size-in-bits='64' id='302c56de'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='fda39aa9' size-in-bits='64' id='8102f025'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='3bae3d2b' size-in-bits='64' id='1735832f'/>
    <pointer-type-def type-id='98d64f72' size-in-bits='64' id='e6180f34'/>
    <pointer-type-def type-id='1ec29768' size-in-bits='64' id='43f1ac42'/>
    <pointer-type-def type-id='6ac1b7a3' size-in-bits='64' id='1a5ed6a7'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <pointer-type-def type-id='bff505e8' size-in-bits='64' id='db2f6699'/>
    <pointer-type-def type-id='21ae5ec3' size-in-bits='64' id='9c4424aa'/>
    <pointer-type-def type-id='005d5649' size-in-bits='64' id='e593bd0a'/>
    <pointer-type-def type-id='fc0e08e5' size-in-bits='64' id='f049bcfa'/>
    <pointer-type-def type-id='65f1ff23' size-in-bits='64' id='ec6f7bfc'/>
    <pointer-type-def type-id='2dfd91c3' size-in-bits='64' id='d4bbbafa'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <qualified-type-def type-id='e5294d58' const='yes' id='759e2ceb'/>
    <pointer-type-def type-id='759e2ceb' size-in-bits='64' id='e90073d3'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <pointer-type-def type-id='41011c89' size-in-bits='64' id='daeb5f8a'/>
    <pointer-type-def type-id='ead0324f' size-in-bits='64' id='39f8091c'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <pointer-type-def type-id='7d7c1eb2' size-in-bits='64' id='57edc609'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='d5dee305' size-in-bits='64' id='08459684'/>
    <pointer-type-def type-id='70b1b8ce' size-in-bits='64' id='a6640a5d'/>
    <pointer-type-def type-id='166b439b' size-in-bits='64' id='25e8a9f8'/>
    <pointer-type-def type-id='5481ef0b' size-in-bits='64' id='bba0ca70'/>
    <pointer-type-def type-id='c5eef055' size-in-bits='64' id='931f993e'/>
    <pointer-type-def type-id='d1e7574b' size-in-bits='64' id='a81825b4'/>
    <pointer-type-def type-id='32b030af' size-in-bits='64' id='ff69229c'/>
    <pointer-type-def type-id='293330e1' size-in-bits='64' id='4ea646a6'/>
    <pointer-type-def type-id='df84cf32' size-in-bits='64' id='29e91a23'/>
    <pointer-type-def type-id='daa25492' size-in-bits='64' id='ae73411d'/>
    <pointer-type-def type-id='d823d328' size-in-bits='64' id='4b1de7af'/>
    <pointer-type-def type-id='0fcf3e83' size-in-bits='64' id='d2644566'/>
    <pointer-type-def type-id='62b64562' size-in-bits='64' id='a438a8fd'/>
    <pointer-type-def type-id='7bf8644e' size-in-bits='64' id='d46cac63'/>
    <pointer-type-def type-id='62ac84f5' size-in-bits='64' id='ca7072aa'/>
    <pointer-type-def type-id='e4f33eb3' size-in-bits='64' id='180747d4'/>
    <pointer-type-def type-id='88f8fd99' size-in-bits='64' id='0187825c'/>
    <pointer-type-def type-id='0187825c' size-in-bits='64' id='de525fc2'/>
    <pointer-type-def type-id='a0c38366' size-in-bits='64' id='369fbb99'/>
    <pointer-type-def type-id='4ac1f5e5' size-in-bits='64' id='9542f144'/>
    <pointer-type-def type-id='6a782ba9' size-in-bits='64' id='983c2a94'/>
    <pointer-type-def type-id='b635cc59' size-in-bits='64' id='f1796451'/>
    <pointer-type-def type-id='10ec2ec6' size-in-bits='64' id='03d42579'/>
    <pointer-type-def type-id='18dc9b92' size-in-bits='64' id='adcdcdd3'/>
    <pointer-type-def type-id='20c42f81' size-in-bits='64' id='8a2e0cc2'/>
    <pointer-type-def type-id='9222e3b0' size-in-bits='64' id='abfef15b'/>
    <pointer-type-def type-id='51b58183' size-in-bits='64' id='7a92afc6'/>
    <qualified-type-def type-id='7a92afc6' const='yes' id='b1d669f9'/>
    <pointer-type-def type-id='b1d669f9' size-in-bits='64' id='c7889729'/>
    <pointer-type-def type-id='257074c5' size-in-bits='64' id='4a683e62'/>
    <pointer-type-def type-id='a018d05f' size-in-bits='64' id='07dcf990'/>
    <pointer-type-def type-id='f355ad04' size-in-bits='64' id='969ee7b3'/>
    <pointer-type-def type-id='fb5ff0c7' size-in-bits='64' id='44e4f170'/>
    <pointer-type-def type-id='fa78c564' size-in-bits='64' id='44e4f16f'/>
    <pointer-type-def type-id='73385ab1' size-in-bits='64' id='2c9a7235'/>
    <qualified-type-def type-id='44e4f16f' const='yes' id='49ef69fc'/>
    <pointer-type-def type-id='49ef69fc' size-in-bits='64' id='39e39be2'/>
    <class-decl name='ssl_ctx_st' is-struct='yes' visibility='default' is-declaration-only='yes' id='f30a2633'/>
    <class-decl name='weir_block' is-struct='yes' visibility='default' is-declaration-only='yes' id='1296447c'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_embedded' is-struct='yes' visibility='default' is-declaration-only='yes' id='6b2eeac1'/>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6606249e'/>
    <class-decl name='weir_file' is-struct='yes' visibility='default' is-declaration-only='yes' id='0d74c2bd'/>
    <class-decl name='weir_group' is-struct='yes' visibility='default' is-declaration-only='yes' id='408f955a'/>
    <class-decl name='weir_grpc_health' is-struct='yes' visibility='default' is-declaration-only='yes' id='93bf6cbe'/>
    <class-decl name='weir_http_upstreams' is-struct='yes' visibility='default' is-declaration-only='yes' id='09803866'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff411'/>
    <class-decl name='weir_mqtt_session' is-struct='yes' visibility='default' is-declaration-only='yes' id='a2b11c3e'/>
    <class-decl name='weir_msg_node' is-struct='yes' visibility='default' is-declaration-only='yes' id='b635cc59'/>
    <class-decl name='weir_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='8937b4f1'/>
    <class-decl name='weir_rate_budget' is-struct='yes' visibility='default' is-declaration-only='yes' id='80451303'/>
    <class-decl name='weir_server' is-struct='yes' visibility='default' is-declaration-only='yes' id='5f8058e0'/>
    <class-decl name='weir_sim' is-struct='yes' visibility='default' is-declaration-only='yes' id='c54ceb22'/>
    <class-decl name='weir_tls_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb5ff0c7'/>
    <type-decl name='void' id='48b5725f'/>
    <var-decl name='the_WEIR_BACKPRESSURE_DEFAULT' type-id='e3f4a9f0' mangled-name='the_WEIR_BACKPRESSURE_DEFAULT' visibility='default' elf-symbol-id='the_WEIR_BACKPRESSURE_DEFAULT'/>
    <var-decl name='the_WEIR_BACKPRESSURE_OFF' type-id='d8bf6e54' mangled-name='the_WEIR_BACKPRESSURE_OFF' visibility='default' elf-symbol-id='the_WEIR_BACKPRESSURE_OFF'/>
    <var-decl name='the_WEIR_BACKPRESSURE_ON' type-id='ac661002' mangled-name='the_WEIR_BACKPRESSURE_ON' visibility='default' elf-symbol-id='the_WEIR_BACKPRESSURE_ON'/>
    <var-decl name='the_WEIR_BE16' type-id='7f6fd5b8' mangled-name='the_WEIR_BE16' visibility='default' elf-symbol-id='the_WEIR_BE16'/>
    <var-decl name='the_WEIR_BE24' type-id='836d9d6d' mangled-name='the_WEIR_BE24' visibility='default' elf-symbol-id='the_WEIR_BE24'/>
    <var-decl name='the_WEIR_BE32' type-id='fb6a88be' mangled-name='the_WEIR_BE32' visibility='default' elf-symbol-id='the_WEIR_BE32'/>
    <var-decl name='the_WEIR_BE64' type-id='f3774819' mangled-name='the_WEIR_BE64' visibility='default' elf-symbol-id='the_WEIR_BE64'/>
    <var-decl name='the_WEIR_BYTE' type-id='9b740d7c' mangled-name='the_WEIR_BYTE' visibility='default' elf-symbol-id='the_WEIR_BYTE'/>
    <var-decl name='the_WEIR_DRAIN_CLOSING' type-id='eb11cee0' mangled-name='the_WEIR_DRAIN_CLOSING' visibility='default' elf-symbol-id='the_WEIR_DRAIN_CLOSING'/>
    <var-decl name='the_WEIR_DRAIN_FINISHING' type-id='78e0bb0a' mangled-name='the_WEIR_DRAIN_FINISHING' visibility='default' elf-symbol-id='the_WEIR_DRAIN_FINISHING'/>
    <var-decl name='the_WEIR_EAGAIN' type-id='c5472a1b' mangled-name='the_WEIR_EAGAIN' visibility='default' elf-symbol-id='the_WEIR_EAGAIN'/>
    <var-decl name='the_WEIR_EBOUNDS' type-id='9f7c73ec' mangled-name='the_WEIR_EBOUNDS' visibility='default' elf-symbol-id='the_WEIR_EBOUNDS'/>
    <var-decl name='the_WEIR_ECANCELED' type-id='54eaf986' mangled-name='the_WEIR_ECANCELED' visibility='default' elf-symbol-id='the_WEIR_ECANCELED'/>
    <var-decl name='the_WEIR_ECLOSED' type-id='dba5c0b9' mangled-name='the_WEIR_ECLOSED' visibility='default' elf-symbol-id='the_WEIR_ECLOSED'/>
    <var-decl name='the_WEIR_ECN_CE' type-id='9e864fad' mangled-name='the_WEIR_ECN_CE' visibility='default' elf-symbol-id='the_WEIR_ECN_CE'/>
    <var-decl name='the_WEIR_ECN_ECT0' type-id='316cdafd' mangled-name='the_WEIR_ECN_ECT0' visibility='default' elf-symbol-id='the_WEIR_ECN_ECT0'/>
    <var-decl name='the_WEIR_ECN_ECT1' type-id='306cd96a' mangled-name='the_WEIR_ECN_ECT1' visibility='default' elf-symbol-id='the_WEIR_ECN_ECT1'/>
    <var-decl name='the_WEIR_ECN_NONE' type-id='185d6e43' mangled-name='the_WEIR_ECN_NONE' visibility='default' elf-symbol-id='the_WEIR_ECN_NONE'/>
    <var-decl name='the_WEIR_EEXIST' type-id='a0681338' mangled-name='the_WEIR_EEXIST' visibility='default' elf-symbol-id='the_WEIR_EEXIST'/>
    <var-decl name='the_WEIR_EINVAL' type-id='3af39bb9' mangled-name='the_WEIR_EINVAL' visibility='default' elf-symbol-id='the_WEIR_EINVAL'/>
    <var-decl name='the_WEIR_ENOENT' type-id='13ee9b8b' mangled-name='the_WEIR_ENOENT' visibility='default' elf-symbol-id='the_WEIR_ENOENT'/>
    <var-decl name='the_WEIR_ENOMEM' type-id='939de60b' mangled-name='the_WEIR_ENOMEM' visibility='default' elf-symbol-id='the_WEIR_ENOMEM'/>
    <var-decl name='the_WEIR_ENOTSUP' type-id='195309a2' mangled-name='the_WEIR_ENOTSUP' visibility='default' elf-symbol-id='the_WEIR_ENOTSUP'/>
    <var-decl name='the_WEIR_EOVERFLOW' type-id='10b8f4b7' mangled-name='the_WEIR_EOVERFLOW' visibility='default' elf-symbol-id='the_WEIR_EOVERFLOW'/>
    <var-decl name='the_WEIR_EPROTO' type-id='80533f25' mangled-name='the_WEIR_EPROTO' visibility='default' elf-symbol-id='the_WEIR_EPROTO'/>
    <var-decl name='the_WEIR_ERESOLVE' type-id='68ed5127' mangled-name='the_WEIR_ERESOLVE' visibility='default' elf-symbol-id='the_WEIR_ERESOLVE'/>
    <var-decl name='the_WEIR_ESHED' type-id='eec987e3' mangled-name='the_WEIR_ESHED' visibility='default' elf-symbol-id='the_WEIR_ESHED'/>
    <var-decl name='the_WEIR_ESTALLED' type-id='3b8aade4' mangled-name='the_WEIR_ESTALLED' visibility='default' elf-symbol-id='the_WEIR_ESTALLED'/>
    <var-decl name='the_WEIR_ETHREAD' type-id='3d9fa1dd' mangled-name='the_WEIR_ETHREAD' visibility='default' elf-symbol-id='the_WEIR_ETHREAD'/>
    <var-decl name='the_WEIR_ETIMEDOUT' type-id='4ec56050' mangled-name='the_WEIR_ETIMEDOUT' visibility='default' elf-symbol-id='the_WEIR_ETIMEDOUT'/>
    <var-decl name='the_WEIR_ETLS' type-id='5b807e06' mangled-name='the_WEIR_ETLS' visibility='default' elf-symbol-id='the_WEIR_ETLS'/>
    <var-decl name='the_WEIR_ETOOLONG' type-id='794a3763' mangled-name='the_WEIR_ETOOLONG' visibility='default' elf-symbol-id='the_WEIR_ETOOLONG'/>
    <var-decl name='the_WEIR_ETRUNCATED' type-id='8a3d6f25' mangled-name='the_WEIR_ETRUNCATED' visibility='default' elf-symbol-id='the_WEIR_ETRUNCATED'/>
    <var-decl name='the_WEIR_ETYPE' type-id='d36397a1' mangled-name='the_WEIR_ETYPE' visibility='default' elf-symbol-id='the_WEIR_ETYPE'/>
    <var-decl name='the_WEIR_GRPC_ABORTED' type-id='e00e35ae' mangled-name='the_WEIR_GRPC_ABORTED' visibility='default' elf-symbol-id='the_WEIR_GRPC_ABORTED'/>
    <var-decl name='the_WEIR_GRPC_ALREADY_EXISTS' type-id='6892dcbe' mangled-name='the_WEIR_GRPC_ALREADY_EXISTS' visibility='default' elf-symbol-id='the_WEIR_GRPC_ALREADY_EXISTS'/>
    <var-decl name='the_WEIR_GRPC_CANCELLED' type-id='1363c1fa' mangled-name='the_WEIR_GRPC_CANCELLED' visibility='default' elf-symbol-id='the_WEIR_GRPC_CANCELLED'/>
    <var-decl name='the_WEIR_GRPC_DATA_LOSS' type-id='7d884dbb' mangled-name='the_WEIR_GRPC_DATA_LOSS' visibility='default' elf-symbol-id='the_WEIR_GRPC_DATA_LOSS'/>
    <var-decl name='the_WEIR_GRPC_DEADLINE_EXCEEDED' type-id='b9d78785' mangled-name='the_WEIR_GRPC_DEADLINE_EXCEEDED' visibility='default' elf-symbol-id='the_WEIR_GRPC_DEADLINE_EXCEEDED'/>
    <var-decl name='the_WEIR_GRPC_FAILED_PRECONDITION' type-id='1b65b799' mangled-name='the_WEIR_GRPC_FAILED_PRECONDITION' visibility='default' elf-symbol-id='the_WEIR_GRPC_FAILED_PRECONDITION'/>
    <var-decl name='the_WEIR_GRPC_INTERNAL' type-id='6d8de1c2' mangled-name='the_WEIR_GRPC_INTERNAL' visibility='default' elf-symbol-id='the_WEIR_GRPC_INTERNAL'/>
    <var-decl name='the_WEIR_GRPC_INVALID_ARGUMENT' type-id='9fd758c4' mangled-name='the_WEIR_GRPC_INVALID_ARGUMENT' visibility='default' elf-symbol-id='the_WEIR_GRPC_INVALID_ARGUMENT'/>
    <var-decl name='the_WEIR_GRPC_NOT_FOUND' type-id='f25f0cab' mangled-name='the_WEIR_GRPC_NOT_FOUND' visibility='default' elf-symbol-id='the_WEIR_GRPC_NOT_FOUND'/>
    <var-decl name='the_WEIR_GRPC_OK' type-id='e6abde6d' mangled-name='the_WEIR_GRPC_OK' visibility='default' elf-symbol-id='the_WEIR_GRPC_OK'/>
    <var-decl name='the_WEIR_GRPC_OUT_OF_RANGE' type-id='da838325' mangled-name='the_WEIR_GRPC_OUT_OF_RANGE' visibility='default' elf-symbol-id='the_WEIR_GRPC_OUT_OF_RANGE'/>
    <var-decl name='the_WEIR_GRPC_PERMISSION_DENIED' type-id='96e81d1a' mangled-name='the_WEIR_GRPC_PERMISSION_DENIED' visibility='default' elf-symbol-id='the_WEIR_GRPC_PERMISSION_DENIED'/>
    <var-decl name='the_WEIR_GRPC_RESOURCE_EXHAUSTED' type-id='aa3f72e3' mangled-name='the_WEIR_GRPC_RESOURCE_EXHAUSTED' visibility='default' elf-symbol-id='the_WEIR_GRPC_RESOURCE_EXHAUSTED'/>
    <var-decl name='the_WEIR_GRPC_UNAUTHENTICATED' type-id='95b65f57' mangled-name='the_WEIR_GRPC_UNAUTHENTICATED' visibility='default' elf-symbol-id='the_WEIR_GRPC_UNAUTHENTICATED'/>
    <var-decl name='the_WEIR_GRPC_UNAVAILABLE' type-id='ac0019d7' mangled-name='the_WEIR_GRPC_UNAVAILABLE' visibility='default' elf-symbol-id='the_WEIR_GRPC_UNAVAILABLE'/>
    <var-decl name='the_WEIR_GRPC_UNIMPLEMENTED' type-id='d7189cc4' mangled-name='the_WEIR_GRPC_UNIMPLEMENTED' visibility='default' elf-symbol-id='the_WEIR_GRPC_UNIMPLEMENTED'/>
    <var-decl name='the_WEIR_GRPC_UNKNOWN' type-id='7e271f53' mangled-name='the_WEIR_GRPC_UNKNOWN' visibility='default' elf-symbol-id='the_WEIR_GRPC_UNKNOWN'/>
    <var-decl name='the_WEIR_HTTP2_CANCEL' type-id='4143ef9f' mangled-name='the_WEIR_HTTP2_CANCEL' visibility='default' elf-symbol-id='the_WEIR_HTTP2_CANCEL'/>
    <var-decl name='the_WEIR_HTTP2_COMPRESSION_ERROR' type-id='09a0822c' mangled-name='the_WEIR_HTTP2_COMPRESSION_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP2_COMPRESSION_ERROR'/>
    <var-decl name='the_WEIR_HTTP2_CONNECT_ERROR' type-id='c0efea08' mangled-name='the_WEIR_HTTP2_CONNECT_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP2_CONNECT_ERROR'/>
    <var-decl name='the_WEIR_HTTP2_ENHANCE_YOUR_CALM' type-id='6a088ef1' mangled-name='the_WEIR_HTTP2_ENHANCE_YOUR_CALM' visibility='default' elf-symbol-id='the_WEIR_HTTP2_ENHANCE_YOUR_CALM'/>
    <var-decl name='the_WEIR_HTTP2_FLOW_CONTROL_ERROR' type-id='dd0d0a66' mangled-name='the_WEIR_HTTP2_FLOW_CONTROL_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP2_FLOW_CONTROL_ERROR'/>
    <var-decl name='the_WEIR_HTTP2_FRAME_SIZE_ERROR' type-id='13251d2b' mangled-name='the_WEIR_HTTP2_FRAME_SIZE_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP2_FRAME_SIZE_ERROR'/>
    <var-decl name='the_WEIR_HTTP2_HTTP_1_1_REQUIRED' type-id='a66f7093' mangled-name='the_WEIR_HTTP2_HTTP_1_1_REQUIRED' visibility='default' elf-symbol-id='the_WEIR_HTTP2_HTTP_1_1_REQUIRED'/>
    <var-decl name='the_WEIR_HTTP2_INADEQUATE_SECURITY' type-id='0a50fc03' mangled-name='the_WEIR_HTTP2_INADEQUATE_SECURITY' visibility='default' elf-symbol-id='the_WEIR_HTTP2_INADEQUATE_SECURITY'/>
    <var-decl name='the_WEIR_HTTP2_INTERNAL_ERROR' type-id='07f68585' mangled-name='the_WEIR_HTTP2_INTERNAL_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP2_INTERNAL_ERROR'/>
    <var-decl name='the_WEIR_HTTP2_NO_ERROR' type-id='a04da113' mangled-name='the_WEIR_HTTP2_NO_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP2_NO_ERROR'/>
    <var-decl name='the_WEIR_HTTP2_PROTOCOL_ERROR' type-id='7b917564' mangled-name='the_WEIR_HTTP2_PROTOCOL_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP2_PROTOCOL_ERROR'/>
    <var-decl name='the_WEIR_HTTP2_REFUSED_STREAM' type-id='8128cb90' mangled-name='the_WEIR_HTTP2_REFUSED_STREAM' visibility='default' elf-symbol-id='the_WEIR_HTTP2_REFUSED_STREAM'/>
    <var-decl name='the_WEIR_HTTP2_SETTINGS_TIMEOUT' type-id='e33588a4' mangled-name='the_WEIR_HTTP2_SETTINGS_TIMEOUT' visibility='default' elf-symbol-id='the_WEIR_HTTP2_SETTINGS_TIMEOUT'/>
    <var-decl name='the_WEIR_HTTP2_STREAM_CLOSED' type-id='012574fe' mangled-name='the_WEIR_HTTP2_STREAM_CLOSED' visibility='default' elf-symbol-id='the_WEIR_HTTP2_STREAM_CLOSED'/>
    <var-decl name='the_WEIR_HTTP3_CLOSED_CRITICAL_STREAM' type-id='50b6c7d5' mangled-name='the_WEIR_HTTP3_CLOSED_CRITICAL_STREAM' visibility='default' elf-symbol-id='the_WEIR_HTTP3_CLOSED_CRITICAL_STREAM'/>
    <var-decl name='the_WEIR_HTTP3_CONNECT_ERROR' type-id='8ab3b78b' mangled-name='the_WEIR_HTTP3_CONNECT_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_CONNECT_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_EXCESSIVE_LOAD' type-id='c4ecae5c' mangled-name='the_WEIR_HTTP3_EXCESSIVE_LOAD' visibility='default' elf-symbol-id='the_WEIR_HTTP3_EXCESSIVE_LOAD'/>
    <var-decl name='the_WEIR_HTTP3_FRAME_ERROR' type-id='f9ff1a38' mangled-name='the_WEIR_HTTP3_FRAME_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_FRAME_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_FRAME_UNEXPECTED' type-id='57e8e941' mangled-name='the_WEIR_HTTP3_FRAME_UNEXPECTED' visibility='default' elf-symbol-id='the_WEIR_HTTP3_FRAME_UNEXPECTED'/>
    <var-decl name='the_WEIR_HTTP3_GENERAL_PROTOCOL_ERROR' type-id='a4afe320' mangled-name='the_WEIR_HTTP3_GENERAL_PROTOCOL_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_GENERAL_PROTOCOL_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_ID_ERROR' type-id='af142478' mangled-name='the_WEIR_HTTP3_ID_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_ID_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_INTERNAL_ERROR' type-id='cdc6ee94' mangled-name='the_WEIR_HTTP3_INTERNAL_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_INTERNAL_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_MESSAGE_ERROR' type-id='8c2f4fd6' mangled-name='the_WEIR_HTTP3_MESSAGE_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_MESSAGE_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_MISSING_SETTINGS' type-id='6738b678' mangled-name='the_WEIR_HTTP3_MISSING_SETTINGS' visibility='default' elf-symbol-id='the_WEIR_HTTP3_MISSING_SETTINGS'/>
    <var-decl name='the_WEIR_HTTP3_NO_ERROR' type-id='f7566efe' mangled-name='the_WEIR_HTTP3_NO_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_NO_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR' type-id='9dda92e3' mangled-name='the_WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED' type-id='3a890da2' mangled-name='the_WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED' visibility='default' elf-symbol-id='the_WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED'/>
    <var-decl name='the_WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR' type-id='c4022b77' mangled-name='the_WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_REQUEST_CANCELLED' type-id='9ca5a845' mangled-name='the_WEIR_HTTP3_REQUEST_CANCELLED' visibility='default' elf-symbol-id='the_WEIR_HTTP3_REQUEST_CANCELLED'/>
    <var-decl name='the_WEIR_HTTP3_REQUEST_INCOMPLETE' type-id='9d1170ba' mangled-name='the_WEIR_HTTP3_REQUEST_INCOMPLETE' visibility='default' elf-symbol-id='the_WEIR_HTTP3_REQUEST_INCOMPLETE'/>
    <var-decl name='the_WEIR_HTTP3_REQUEST_REJECTED' type-id='6aa08e30' mangled-name='the_WEIR_HTTP3_REQUEST_REJECTED' visibility='default' elf-symbol-id='the_WEIR_HTTP3_REQUEST_REJECTED'/>
    <var-decl name='the_WEIR_HTTP3_SETTINGS_ERROR' type-id='fd150718' mangled-name='the_WEIR_HTTP3_SETTINGS_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_SETTINGS_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_STREAM_CREATION_ERROR' type-id='b1d50915' mangled-name='the_WEIR_HTTP3_STREAM_CREATION_ERROR' visibility='default' elf-symbol-id='the_WEIR_HTTP3_STREAM_CREATION_ERROR'/>
    <var-decl name='the_WEIR_HTTP3_VERSION_FALLBACK' type-id='1aea03ef' mangled-name='the_WEIR_HTTP3_VERSION_FALLBACK' visibility='default' elf-symbol-id='the_WEIR_HTTP3_VERSION_FALLBACK'/>
    <var-decl name='the_WEIR_HTTP_CONNECTING' type-id='d1954b51' mangled-name='the_WEIR_HTTP_CONNECTING' visibility='default' elf-symbol-id='the_WEIR_HTTP_CONNECTING'/>
    <var-decl name='the_WEIR_HTTP_CONSISTENT_HASH' type-id='8a5547e0' mangled-name='the_WEIR_HTTP_CONSISTENT_HASH' visibility='default' elf-symbol-id='the_WEIR_HTTP_CONSISTENT_HASH'/>
    <var-decl name='the_WEIR_HTTP_DATE_LEN' type-id='1a970b9f' mangled-name='the_WEIR_HTTP_DATE_LEN' visibility='default' elf-symbol-id='the_WEIR_HTTP_DATE_LEN'/>
    <var-decl name='the_WEIR_HTTP_DONE' type-id='bdbe731f' mangled-name='the_WEIR_HTTP_DONE' visibility='default' elf-symbol-id='the_WEIR_HTTP_DONE'/>
    <var-decl name='the_WEIR_HTTP_ENDED' type-id='cd088cc1' mangled-name='the_WEIR_HTTP_ENDED' visibility='default' elf-symbol-id='the_WEIR_HTTP_ENDED'/>
    <var-decl name='the_WEIR_HTTP_FORWARDED' type-id='1a67ce19' mangled-name='the_WEIR_HTTP_FORWARDED' visibility='default' elf-symbol-id='the_WEIR_HTTP_FORWARDED'/>
    <var-decl name='the_WEIR_HTTP_FORWARDED_BOTH' type-id='faff2f69' mangled-name='the_WEIR_HTTP_FORWARDED_BOTH' visibility='default' elf-symbol-id='the_WEIR_HTTP_FORWARDED_BOTH'/>
    <var-decl name='the_WEIR_HTTP_FORWARDED_NONE' type-id='097926e8' mangled-name='the_WEIR_HTTP_FORWARDED_NONE' visibility='default' elf-symbol-id='the_WEIR_HTTP_FORWARDED_NONE'/>
    <var-decl name='the_WEIR_HTTP_HANDSHAKING' type-id='52d71f37' mangled-name='the_WEIR_HTTP_HANDSHAKING' visibility='default' elf-symbol-id='the_WEIR_HTTP_HANDSHAKING'/>
    <var-decl name='the_WEIR_HTTP_HEAD_DUE' type-id='4da72380' mangled-name='the_WEIR_HTTP_HEAD_DUE' visibility='default' elf-symbol-id='the_WEIR_HTTP_HEAD_DUE'/>
    <var-decl name='the_WEIR_HTTP_IN_BODY' type-id='ab2405fd' mangled-name='the_WEIR_HTTP_IN_BODY' visibility='default' elf-symbol-id='the_WEIR_HTTP_IN_BODY'/>
    <var-decl name='the_WEIR_HTTP_LEAST_BUSY' type-id='1b4d0d24' mangled-name='the_WEIR_HTTP_LEAST_BUSY' visibility='default' elf-symbol-id='the_WEIR_HTTP_LEAST_BUSY'/>
    <var-decl name='the_WEIR_HTTP_MAX_NOTES' type-id='411a3a71' mangled-name='the_WEIR_HTTP_MAX_NOTES' visibility='default' elf-symbol-id='the_WEIR_HTTP_MAX_NOTES'/>
    <var-decl name='the_WEIR_HTTP_QUEUED' type-id='a5d77de2' mangled-name='the_WEIR_HTTP_QUEUED' visibility='default' elf-symbol-id='the_WEIR_HTTP_QUEUED'/>
    <var-decl name='the_WEIR_HTTP_RECEIVING' type-id='677b5cdb' mangled-name='the_WEIR_HTTP_RECEIVING' visibility='default' elf-symbol-id='the_WEIR_HTTP_RECEIVING'/>
    <var-decl name='the_WEIR_HTTP_ROUND_ROBIN' type-id='ce38fb06' mangled-name='the_WEIR_HTTP_ROUND_ROBIN' visibility='default' elf-symbol-id='the_WEIR_HTTP_ROUND_ROBIN'/>
    <var-decl name='the_WEIR_HTTP_SAME_SITE_LAX' type-id='e7106a07' mangled-name='the_WEIR_HTTP_SAME_SITE_LAX' visibility='default' elf-symbol-id='the_WEIR_HTTP_SAME_SITE_LAX'/>
    <var-decl name='the_WEIR_HTTP_SAME_SITE_NONE' type-id='ce059504' mangled-name='the_WEIR_HTTP_SAME_SITE_NONE' visibility='default' elf-symbol-id='the_WEIR_HTTP_SAME_SITE_NONE'/>
    <var-decl name='the_WEIR_HTTP_SAME_SITE_STRICT' type-id='9cd8ca4f' mangled-name='the_WEIR_HTTP_SAME_SITE_STRICT' visibility='default' elf-symbol-id='the_WEIR_HTTP_SAME_SITE_STRICT'/>
    <var-decl name='the_WEIR_HTTP_SAME_SITE_UNSTATED' type-id='7cf53a6e' mangled-name='the_WEIR_HTTP_SAME_SITE_UNSTATED' visibility='default' elf-symbol-id='the_WEIR_HTTP_SAME_SITE_UNSTATED'/>
    <var-decl name='the_WEIR_HTTP_SENDING' type-id='28d60adb' mangled-name='the_WEIR_HTTP_SENDING' visibility='default' elf-symbol-id='the_WEIR_HTTP_SENDING'/>
    <var-decl name='the_WEIR_HTTP_WAITING' type-id='307a6596' mangled-name='the_WEIR_HTTP_WAITING' visibility='default' elf-symbol-id='the_WEIR_HTTP_WAITING'/>
    <var-decl name='the_WEIR_HTTP_X_FORWARDED' type-id='73740f06' mangled-name='the_WEIR_HTTP_X_FORWARDED' visibility='default' elf-symbol-id='the_WEIR_HTTP_X_FORWARDED'/>
    <var-decl name='the_WEIR_IDLE_ALL' type-id='6c7643dc' mangled-name='the_WEIR_IDLE_ALL' visibility='default' elf-symbol-id='the_WEIR_IDLE_ALL'/>
    <var-decl name='the_WEIR_IDLE_READER' type-id='c716b63e' mangled-name='the_WEIR_IDLE_READER' visibility='default' elf-symbol-id='the_WEIR_IDLE_READER'/>
    <var-decl name='the_WEIR_IDLE_WRITER' type-id='4a600b62' mangled-name='the_WEIR_IDLE_WRITER' visibility='default' elf-symbol-id='the_WEIR_IDLE_WRITER'/>
    <var-decl name='the_WEIR_IO_AUTO' type-id='37ebf660' mangled-name='the_WEIR_IO_AUTO' visibility='default' elf-symbol-id='the_WEIR_IO_AUTO'/>
    <var-decl name='the_WEIR_IO_DEFAULT' type-id='973e0bec' mangled-name='the_WEIR_IO_DEFAULT' visibility='default' elf-symbol-id='the_WEIR_IO_DEFAULT'/>
    <var-decl name='the_WEIR_IO_EMBEDDED' type-id='ced15b29' mangled-name='the_WEIR_IO_EMBEDDED' visibility='default' elf-symbol-id='the_WEIR_IO_EMBEDDED'/>
    <var-decl name='the_WEIR_IO_EPOLL' type-id='9eb47a03' mangled-name='the_WEIR_IO_EPOLL' visibility='default' elf-symbol-id='the_WEIR_IO_EPOLL'/>
    <var-decl name='the_WEIR_IO_EPOLL_LT' type-id='d2813714' mangled-name='the_WEIR_IO_EPOLL_LT' visibility='default' elf-symbol-id='the_WEIR_IO_EPOLL_LT'/>
    <var-decl name='the_WEIR_IO_POLL' type-id='1156298a' mangled-name='the_WEIR_IO_POLL' visibility='default' elf-symbol-id='the_WEIR_IO_POLL'/>
    <var-decl name='the_WEIR_IO_SIM' type-id='9fa370ca' mangled-name='the_WEIR_IO_SIM' visibility='default' elf-symbol-id='the_WEIR_IO_SIM'/>
    <var-decl name='the_WEIR_IO_URING' type-id='3f2c4e20' mangled-name='the_WEIR_IO_URING' visibility='default' elf-symbol-id='the_WEIR_IO_URING'/>
    <var-decl name='the_WEIR_LAG_BUCKETS' type-id='47b6056e' mangled-name='the_WEIR_LAG_BUCKETS' visibility='default' elf-symbol-id='the_WEIR_LAG_BUCKETS'/>
    <var-decl name='the_WEIR_LE16' type-id='4c7930a2' mangled-name='the_WEIR_LE16' visibility='default' elf-symbol-id='the_WEIR_LE16'/>
    <var-decl name='the_WEIR_LE24' type-id='dc80cf17' mangled-name='the_WEIR_LE24' visibility='default' elf-symbol-id='the_WEIR_LE24'/>
    <var-decl name='the_WEIR_LE32' type-id='d07e7d9c' mangled-name='the_WEIR_LE32' visibility='default' elf-symbol-id='the_WEIR_LE32'/>
    <var-decl name='the_WEIR_LE64' type-id='4c8a79c3' mangled-name='the_WEIR_LE64' visibility='default' elf-symbol-id='the_WEIR_LE64'/>
    <var-decl name='the_WEIR_LEAKS_COMPLETE' type-id='7ac794d8' mangled-name='the_WEIR_LEAKS_COMPLETE' visibility='default' elf-symbol-id='the_WEIR_LEAKS_COMPLETE'/>
    <var-decl name='the_WEIR_LEAKS_DEFAULT' type-id='1be1c57c' mangled-name='the_WEIR_LEAKS_DEFAULT' visibility='default' elf-symbol-id='the_WEIR_LEAKS_DEFAULT'/>
    <var-decl name='the_WEIR_LEAKS_OFF' type-id='7def2028' mangled-name='the_WEIR_LEAKS_OFF' visibility='default' elf-symbol-id='the_WEIR_LEAKS_OFF'/>
    <var-decl name='the_WEIR_LEAKS_SAMPLED' type-id='87cdba1f' mangled-name='the_WEIR_LEAKS_SAMPLED' visibility='default' elf-symbol-id='the_WEIR_LEAKS_SAMPLED'/>
    <var-decl name='the_WEIR_LOG_DEBUG' type-id='a3d29994' mangled-name='the_WEIR_LOG_DEBUG' visibility='default' elf-symbol-id='the_WEIR_LOG_DEBUG'/>
    <var-decl name='the_WEIR_LOG_ERROR' type-id='cece663d' mangled-name='the_WEIR_LOG_ERROR' visibility='default' elf-symbol-id='the_WEIR_LOG_ERROR'/>
    <var-decl name='the_WEIR_LOG_INFO' type-id='06691141' mangled-name='the_WEIR_LOG_INFO' visibility='default' elf-symbol-id='the_WEIR_LOG_INFO'/>
    <var-decl name='the_WEIR_LOG_WARNING' type-id='ef23660b' mangled-name='the_WEIR_LOG_WARNING' visibility='default' elf-symbol-id='the_WEIR_LOG_WARNING'/>
    <var-decl name='the_WEIR_METRIC_COUNTER' type-id='1fab9ab9' mangled-name='the_WEIR_METRIC_COUNTER' visibility='default' elf-symbol-id='the_WEIR_METRIC_COUNTER'/>
    <var-decl name='the_WEIR_METRIC_GAUGE' type-id='5ee8206e' mangled-name='the_WEIR_METRIC_GAUGE' visibility='default' elf-symbol-id='the_WEIR_METRIC_GAUGE'/>
    <var-decl name='the_WEIR_METRIC_HISTOGRAM' type-id='272e108f' mangled-name='the_WEIR_METRIC_HISTOGRAM' visibility='default' elf-symbol-id='the_WEIR_METRIC_HISTOGRAM'/>
    <var-decl name='the_WEIR_MQTT_ADMINISTRATIVE_ACTION' type-id='d873baaa' mangled-name='the_WEIR_MQTT_ADMINISTRATIVE_ACTION' visibility='default' elf-symbol-id='the_WEIR_MQTT_ADMINISTRATIVE_ACTION'/>
    <var-decl name='the_WEIR_MQTT_ASSIGNED_CLIENT_ID' type-id='474c7993' mangled-name='the_WEIR_MQTT_ASSIGNED_CLIENT_ID' visibility='default' elf-symbol-id='the_WEIR_MQTT_ASSIGNED_CLIENT_ID'/>
    <var-decl name='the_WEIR_MQTT_AUTH' type-id='283ae23f' mangled-name='the_WEIR_MQTT_AUTH' visibility='default' elf-symbol-id='the_WEIR_MQTT_AUTH'/>
    <var-decl name='the_WEIR_MQTT_AUTHENTICATION_DATA' type-id='b91f257a' mangled-name='the_WEIR_MQTT_AUTHENTICATION_DATA' visibility='default' elf-symbol-id='the_WEIR_MQTT_AUTHENTICATION_DATA'/>
    <var-decl name='the_WEIR_MQTT_AUTHENTICATION_METHOD' type-id='4f5b9357' mangled-name='the_WEIR_MQTT_AUTHENTICATION_METHOD' visibility='default' elf-symbol-id='the_WEIR_MQTT_AUTHENTICATION_METHOD'/>
    <var-decl name='the_WEIR_MQTT_BAD_AUTHENTICATION_METHOD' type-id='93c441b7' mangled-name='the_WEIR_MQTT_BAD_AUTHENTICATION_METHOD' visibility='default' elf-symbol-id='the_WEIR_MQTT_BAD_AUTHENTICATION_METHOD'/>
    <var-decl name='the_WEIR_MQTT_BAD_CREDENTIALS' type-id='9b5cd401' mangled-name='the_WEIR_MQTT_BAD_CREDENTIALS' visibility='default' elf-symbol-id='the_WEIR_MQTT_BAD_CREDENTIALS'/>
    <var-decl name='the_WEIR_MQTT_BANNED' type-id='795ea0a9' mangled-name='the_WEIR_MQTT_BANNED' visibility='default' elf-symbol-id='the_WEIR_MQTT_BANNED'/>
    <var-decl name='the_WEIR_MQTT_CONNACK' type-id='e0274640' mangled-name='the_WEIR_MQTT_CONNACK' visibility='default' elf-symbol-id='the_WEIR_MQTT_CONNACK'/>
    <var-decl name='the_WEIR_MQTT_CONNECT' type-id='7cc90849' mangled-name='the_WEIR_MQTT_CONNECT' visibility='default' elf-symbol-id='the_WEIR_MQTT_CONNECT'/>
    <var-decl name='the_WEIR_MQTT_CONNECTION_RATE_EXCEEDED' type-id='8e93357c' mangled-name='the_WEIR_MQTT_CONNECTION_RATE_EXCEEDED' visibility='default' elf-symbol-id='the_WEIR_MQTT_CONNECTION_RATE_EXCEEDED'/>
    <var-decl name='the_WEIR_MQTT_CONTENT_TYPE' type-id='096cedcf' mangled-name='the_WEIR_MQTT_CONTENT_TYPE' visibility='default' elf-symbol-id='the_WEIR_MQTT_CONTENT_TYPE'/>
    <var-decl name='the_WEIR_MQTT_CONTINUE_AUTHENTICATION' type-id='ac79b6ed' mangled-name='the_WEIR_MQTT_CONTINUE_AUTHENTICATION' visibility='default' elf-symbol-id='the_WEIR_MQTT_CONTINUE_AUTHENTICATION'/>
    <var-decl name='the_WEIR_MQTT_CORRELATION_DATA' type-id='47885108' mangled-name='the_WEIR_MQTT_CORRELATION_DATA' visibility='default' elf-symbol-id='the_WEIR_MQTT_CORRELATION_DATA'/>
    <var-decl name='the_WEIR_MQTT_DISCONNECT' type-id='45ee1d1b' mangled-name='the_WEIR_MQTT_DISCONNECT' visibility='default' elf-symbol-id='the_WEIR_MQTT_DISCONNECT'/>
    <var-decl name='the_WEIR_MQTT_DISCONNECT_WITH_WILL' type-id='0fff9891' mangled-name='the_WEIR_MQTT_DISCONNECT_WITH_WILL' visibility='default' elf-symbol-id='the_WEIR_MQTT_DISCONNECT_WITH_WILL'/>
    <var-decl name='the_WEIR_MQTT_FAILURE' type-id='32944361' mangled-name='the_WEIR_MQTT_FAILURE' visibility='default' elf-symbol-id='the_WEIR_MQTT_FAILURE'/>
    <var-decl name='the_WEIR_MQTT_ID_IN_USE' type-id='41b3380a' mangled-name='the_WEIR_MQTT_ID_IN_USE' visibility='default' elf-symbol-id='the_WEIR_MQTT_ID_IN_USE'/>
    <var-decl name='the_WEIR_MQTT_ID_NOT_FOUND' type-id='69fc9929' mangled-name='the_WEIR_MQTT_ID_NOT_FOUND' visibility='default' elf-symbol-id='the_WEIR_MQTT_ID_NOT_FOUND'/>
    <var-decl name='the_WEIR_MQTT_IMPLEMENTATION_ERROR' type-id='03b9c85e' mangled-name='the_WEIR_MQTT_IMPLEMENTATION_ERROR' visibility='default' elf-symbol-id='the_WEIR_MQTT_IMPLEMENTATION_ERROR'/>
    <var-decl name='the_WEIR_MQTT_INVALID_CLIENT_ID' type-id='77006966' mangled-name='the_WEIR_MQTT_INVALID_CLIENT_ID' visibility='default' elf-symbol-id='the_WEIR_MQTT_INVALID_CLIENT_ID'/>
    <var-decl name='the_WEIR_MQTT_INVALID_FILTER' type-id='97ffd2bf' mangled-name='the_WEIR_MQTT_INVALID_FILTER' visibility='default' elf-symbol-id='the_WEIR_MQTT_INVALID_FILTER'/>
    <var-decl name='the_WEIR_MQTT_INVALID_PAYLOAD_FORMAT' type-id='f396ea85' mangled-name='the_WEIR_MQTT_INVALID_PAYLOAD_FORMAT' visibility='default' elf-symbol-id='the_WEIR_MQTT_INVALID_PAYLOAD_FORMAT'/>
    <var-decl name='the_WEIR_MQTT_INVALID_TOPIC' type-id='0125ec5c' mangled-name='the_WEIR_MQTT_INVALID_TOPIC' visibility='default' elf-symbol-id='the_WEIR_MQTT_INVALID_TOPIC'/>
    <var-decl name='the_WEIR_MQTT_INVALID_TOPIC_ALIAS' type-id='a6bf7d6b' mangled-name='the_WEIR_MQTT_INVALID_TOPIC_ALIAS' visibility='default' elf-symbol-id='the_WEIR_MQTT_INVALID_TOPIC_ALIAS'/>
    <var-decl name='the_WEIR_MQTT_KEEP_ALIVE_TIMEOUT' type-id='8ad57aa6' mangled-name='the_WEIR_MQTT_KEEP_ALIVE_TIMEOUT' visibility='default' elf-symbol-id='the_WEIR_MQTT_KEEP_ALIVE_TIMEOUT'/>
    <var-decl name='the_WEIR_MQTT_MALFORMED' type-id='34c0eb86' mangled-name='the_WEIR_MQTT_MALFORMED' visibility='default' elf-symbol-id='the_WEIR_MQTT_MALFORMED'/>
    <var-decl name='the_WEIR_MQTT_MAXIMUM_CONNECT_TIME' type-id='d2c6f7b4' mangled-name='the_WEIR_MQTT_MAXIMUM_CONNECT_TIME' visibility='default' elf-symbol-id='the_WEIR_MQTT_MAXIMUM_CONNECT_TIME'/>
    <var-decl name='the_WEIR_MQTT_MAXIMUM_PACKET_SIZE' type-id='bd02a1ae' mangled-name='the_WEIR_MQTT_MAXIMUM_PACKET_SIZE' visibility='default' elf-symbol-id='the_WEIR_MQTT_MAXIMUM_PACKET_SIZE'/>
    <var-decl name='the_WEIR_MQTT_MAXIMUM_QOS' type-id='4823e13b' mangled-name='the_WEIR_MQTT_MAXIMUM_QOS' visibility='default' elf-symbol-id='the_WEIR_MQTT_MAXIMUM_QOS'/>
    <var-decl name='the_WEIR_MQTT_MAX_LEVELS' type-id='d937b339' mangled-name='the_WEIR_MQTT_MAX_LEVELS' visibility='default' elf-symbol-id='the_WEIR_MQTT_MAX_LEVELS'/>
    <var-decl name='the_WEIR_MQTT_MESSAGE_EXPIRY' type-id='98693b22' mangled-name='the_WEIR_MQTT_MESSAGE_EXPIRY' visibility='default' elf-symbol-id='the_WEIR_MQTT_MESSAGE_EXPIRY'/>
    <var-decl name='the_WEIR_MQTT_NOT_AUTHORIZED' type-id='0351b372' mangled-name='the_WEIR_MQTT_NOT_AUTHORIZED' visibility='default' elf-symbol-id='the_WEIR_MQTT_NOT_AUTHORIZED'/>
    <var-decl name='the_WEIR_MQTT_NO_SUBSCRIBERS' type-id='b4610ade' mangled-name='the_WEIR_MQTT_NO_SUBSCRIBERS' visibility='default' elf-symbol-id='the_WEIR_MQTT_NO_SUBSCRIBERS'/>
    <var-decl name='the_WEIR_MQTT_NO_SUBSCRIPTION' type-id='4d17c792' mangled-name='the_WEIR_MQTT_NO_SUBSCRIPTION' visibility='default' elf-symbol-id='the_WEIR_MQTT_NO_SUBSCRIPTION'/>
    <var-decl name='the_WEIR_MQTT_PACKET_TOO_LARGE' type-id='a728122c' mangled-name='the_WEIR_MQTT_PACKET_TOO_LARGE' visibility='default' elf-symbol-id='the_WEIR_MQTT_PACKET_TOO_LARGE'/>
    <var-decl name='the_WEIR_MQTT_PAYLOAD_FORMAT' type-id='347275ad' mangled-name='the_WEIR_MQTT_PAYLOAD_FORMAT' visibility='default' elf-symbol-id='the_WEIR_MQTT_PAYLOAD_FORMAT'/>
    <var-decl name='the_WEIR_MQTT_PINGREQ' type-id='f921f497' mangled-name='the_WEIR_MQTT_PINGREQ' visibility='default' elf-symbol-id='the_WEIR_MQTT_PINGREQ'/>
    <var-decl name='the_WEIR_MQTT_PINGRESP' type-id='43794a17' mangled-name='the_WEIR_MQTT_PINGRESP' visibility='default' elf-symbol-id='the_WEIR_MQTT_PINGRESP'/>
    <var-decl name='the_WEIR_MQTT_PROTOCOL_ERROR' type-id='205f49b8' mangled-name='the_WEIR_MQTT_PROTOCOL_ERROR' visibility='default' elf-symbol-id='the_WEIR_MQTT_PROTOCOL_ERROR'/>
    <var-decl name='the_WEIR_MQTT_PUBACK' type-id='33a53e7d' mangled-name='the_WEIR_MQTT_PUBACK' visibility='default' elf-symbol-id='the_WEIR_MQTT_PUBACK'/>
    <var-decl name='the_WEIR_MQTT_PUBCOMP' type-id='4d793dcb' mangled-name='the_WEIR_MQTT_PUBCOMP' visibility='default' elf-symbol-id='the_WEIR_MQTT_PUBCOMP'/>
    <var-decl name='the_WEIR_MQTT_PUBLISH' type-id='061b0d58' mangled-name='the_WEIR_MQTT_PUBLISH' visibility='default' elf-symbol-id='the_WEIR_MQTT_PUBLISH'/>
    <var-decl name='the_WEIR_MQTT_PUBREC' type-id='ab71b522' mangled-name='the_WEIR_MQTT_PUBREC' visibility='default' elf-symbol-id='the_WEIR_MQTT_PUBREC'/>
    <var-decl name='the_WEIR_MQTT_PUBREL' type-id='ae71b9db' mangled-name='the_WEIR_MQTT_PUBREL' visibility='default' elf-symbol-id='the_WEIR_MQTT_PUBREL'/>
    <var-decl name='the_WEIR_MQTT_QOS_UNSUPPORTED' type-id='2ad8a91a' mangled-name='the_WEIR_MQTT_QOS_UNSUPPORTED' visibility='default' elf-symbol-id='the_WEIR_MQTT_QOS_UNSUPPORTED'/>
    <var-decl name='the_WEIR_MQTT_QUOTA_EXCEEDED' type-id='4b14a0f9' mangled-name='the_WEIR_MQTT_QUOTA_EXCEEDED' visibility='default' elf-symbol-id='the_WEIR_MQTT_QUOTA_EXCEEDED'/>
    <var-decl name='the_WEIR_MQTT_RATE_TOO_HIGH' type-id='e0249c93' mangled-name='the_WEIR_MQTT_RATE_TOO_HIGH' visibility='default' elf-symbol-id='the_WEIR_MQTT_RATE_TOO_HIGH'/>
    <var-decl name='the_WEIR_MQTT_REASON_STRING' type-id='cfe8779b' mangled-name='the_WEIR_MQTT_REASON_STRING' visibility='default' elf-symbol-id='the_WEIR_MQTT_REASON_STRING'/>
    <var-decl name='the_WEIR_MQTT_REAUTHENTICATE' type-id='786756ed' mangled-name='the_WEIR_MQTT_REAUTHENTICATE' visibility='default' elf-symbol-id='the_WEIR_MQTT_REAUTHENTICATE'/>
    <var-decl name='the_WEIR_MQTT_RECEIVE_MAXIMUM' type-id='448c256f' mangled-name='the_WEIR_MQTT_RECEIVE_MAXIMUM' visibility='default' elf-symbol-id='the_WEIR_MQTT_RECEIVE_MAXIMUM'/>
    <var-decl name='the_WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED' type-id='61beeabd' mangled-name='the_WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED' visibility='default' elf-symbol-id='the_WEIR_MQTT_RECEIVE_MAXIMUM_EXCEEDED'/>
    <var-decl name='the_WEIR_MQTT_REQUEST_PROBLEM_INFORMATION' type-id='1fad9f07' mangled-name='the_WEIR_MQTT_REQUEST_PROBLEM_INFORMATION' visibility='default' elf-symbol-id='the_WEIR_MQTT_REQUEST_PROBLEM_INFORMATION'/>
    <var-decl name='the_WEIR_MQTT_REQUEST_RESPONSE_INFORMATION' type-id='c2cac951' mangled-name='the_WEIR_MQTT_REQUEST_RESPONSE_INFORMATION' visibility='default' elf-symbol-id='the_WEIR_MQTT_REQUEST_RESPONSE_INFORMATION'/>
    <var-decl name='the_WEIR_MQTT_RESPONSE_INFORMATION' type-id='cc985567' mangled-name='the_WEIR_MQTT_RESPONSE_INFORMATION' visibility='default' elf-symbol-id='the_WEIR_MQTT_RESPONSE_INFORMATION'/>
    <var-decl name='the_WEIR_MQTT_RESPONSE_TOPIC' type-id='5106d3be' mangled-name='the_WEIR_MQTT_RESPONSE_TOPIC' visibility='default' elf-symbol-id='the_WEIR_MQTT_RESPONSE_TOPIC'/>
    <var-decl name='the_WEIR_MQTT_RETAINED_ALWAYS' type-id='c0115f63' mangled-name='the_WEIR_MQTT_RETAINED_ALWAYS' visibility='default' elf-symbol-id='the_WEIR_MQTT_RETAINED_ALWAYS'/>
    <var-decl name='the_WEIR_MQTT_RETAINED_IF_NEW' type-id='0d466a04' mangled-name='the_WEIR_MQTT_RETAINED_IF_NEW' visibility='default' elf-symbol-id='the_WEIR_MQTT_RETAINED_IF_NEW'/>
    <var-decl name='the_WEIR_MQTT_RETAINED_NEVER' type-id='977b4560' mangled-name='the_WEIR_MQTT_RETAINED_NEVER' visibility='default' elf-symbol-id='the_WEIR_MQTT_RETAINED_NEVER'/>
    <var-decl name='the_WEIR_MQTT_RETAIN_AVAILABLE' type-id='93e43e54' mangled-name='the_WEIR_MQTT_RETAIN_AVAILABLE' visibility='default' elf-symbol-id='the_WEIR_MQTT_RETAIN_AVAILABLE'/>
    <var-decl name='the_WEIR_MQTT_RETAIN_UNSUPPORTED' type-id='57e718c4' mangled-name='the_WEIR_MQTT_RETAIN_UNSUPPORTED' visibility='default' elf-symbol-id='the_WEIR_MQTT_RETAIN_UNSUPPORTED'/>
    <var-decl name='the_WEIR_MQTT_SERVER_BUSY' type-id='89ac2caa' mangled-name='the_WEIR_MQTT_SERVER_BUSY' visibility='default' elf-symbol-id='the_WEIR_MQTT_SERVER_BUSY'/>
    <var-decl name='the_WEIR_MQTT_SERVER_KEEP_ALIVE' type-id='48f0dc2c' mangled-name='the_WEIR_MQTT_SERVER_KEEP_ALIVE' visibility='default' elf-symbol-id='the_WEIR_MQTT_SERVER_KEEP_ALIVE'/>
    <var-decl name='the_WEIR_MQTT_SERVER_MOVED' type-id='c0eb0b4e' mangled-name='the_WEIR_MQTT_SERVER_MOVED' visibility='default' elf-symbol-id='the_WEIR_MQTT_SERVER_MOVED'/>
    <var-decl name='the_WEIR_MQTT_SERVER_REFERENCE' type-id='e58aa134' mangled-name='the_WEIR_MQTT_SERVER_REFERENCE' visibility='default' elf-symbol-id='the_WEIR_MQTT_SERVER_REFERENCE'/>
    <var-decl name='the_WEIR_MQTT_SERVER_UNAVAILABLE' type-id='c3dd75f3' mangled-name='the_WEIR_MQTT_SERVER_UNAVAILABLE' visibility='default' elf-symbol-id='the_WEIR_MQTT_SERVER_UNAVAILABLE'/>
    <var-decl name='the_WEIR_MQTT_SESSION_EXPIRY' type-id='67efa773' mangled-name='the_WEIR_MQTT_SESSION_EXPIRY' visibility='default' elf-symbol-id='the_WEIR_MQTT_SESSION_EXPIRY'/>
    <var-decl name='the_WEIR_MQTT_SESSION_TAKEN_OVER' type-id='b88c698a' mangled-name='the_WEIR_MQTT_SESSION_TAKEN_OVER' visibility='default' elf-symbol-id='the_WEIR_MQTT_SESSION_TAKEN_OVER'/>
    <var-decl name='the_WEIR_MQTT_SHARING_AVAILABLE' type-id='d8dfa017' mangled-name='the_WEIR_MQTT_SHARING_AVAILABLE' visibility='default' elf-symbol-id='the_WEIR_MQTT_SHARING_AVAILABLE'/>
    <var-decl name='the_WEIR_MQTT_SHARING_UNSUPPORTED' type-id='07c71813' mangled-name='the_WEIR_MQTT_SHARING_UNSUPPORTED' visibility='default' elf-symbol-id='the_WEIR_MQTT_SHARING_UNSUPPORTED'/>
    <var-decl name='the_WEIR_MQTT_SHUTTING_DOWN' type-id='e7793d6c' mangled-name='the_WEIR_MQTT_SHUTTING_DOWN' visibility='default' elf-symbol-id='the_WEIR_MQTT_SHUTTING_DOWN'/>
    <var-decl name='the_WEIR_MQTT_SUBACK' type-id='569926e2' mangled-name='the_WEIR_MQTT_SUBACK' visibility='default' elf-symbol-id='the_WEIR_MQTT_SUBACK'/>
    <var-decl name='the_WEIR_MQTT_SUBSCRIBE' type-id='88dba5b3' mangled-name='the_WEIR_MQTT_SUBSCRIBE' visibility='default' elf-symbol-id='the_WEIR_MQTT_SUBSCRIBE'/>
    <var-decl name='the_WEIR_MQTT_SUBSCRIPTION_ID' type-id='fe88b194' mangled-name='the_WEIR_MQTT_SUBSCRIPTION_ID' visibility='default' elf-symbol-id='the_WEIR_MQTT_SUBSCRIPTION_ID'/>
    <var-decl name='the_WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE' type-id='c3665445' mangled-name='the_WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE' visibility='default' elf-symbol-id='the_WEIR_MQTT_SUBSCRIPTION_IDS_AVAILABLE'/>
    <var-decl name='the_WEIR_MQTT_SUBSCRIPTION_IDS_UNSUPPORTED' type-id='e3334641' mangled-name='the_WEIR_MQTT_SUBSCRIPTION_IDS_UNSUPPORTED' visibility='default' elf-symbol-id='the_WEIR_MQTT_SUBSCRIPTION_IDS_UNSUPPORTED'/>
    <var-decl name='the_WEIR_MQTT_SUCCESS' type-id='b43ac0c0' mangled-name='the_WEIR_MQTT_SUCCESS' visibility='default' elf-symbol-id='the_WEIR_MQTT_SUCCESS'/>
    <var-decl name='the_WEIR_MQTT_TOPIC_ALIAS' type-id='3c9c0d13' mangled-name='the_WEIR_MQTT_TOPIC_ALIAS' visibility='default' elf-symbol-id='the_WEIR_MQTT_TOPIC_ALIAS'/>
    <var-decl name='the_WEIR_MQTT_TOPIC_ALIAS_MAXIMUM' type-id='01872b2a' mangled-name='the_WEIR_MQTT_TOPIC_ALIAS_MAXIMUM' visibility='default' elf-symbol-id='the_WEIR_MQTT_TOPIC_ALIAS_MAXIMUM'/>
    <var-decl name='the_WEIR_MQTT_UNSUBACK' type-id='b52adad9' mangled-name='the_WEIR_MQTT_UNSUBACK' visibility='default' elf-symbol-id='the_WEIR_MQTT_UNSUBACK'/>
    <var-decl name='the_WEIR_MQTT_UNSUBSCRIBE' type-id='f0d1b326' mangled-name='the_WEIR_MQTT_UNSUBSCRIBE' visibility='default' elf-symbol-id='the_WEIR_MQTT_UNSUBSCRIBE'/>
    <var-decl name='the_WEIR_MQTT_UNSUPPORTED_VERSION' type-id='3ba1619f' mangled-name='the_WEIR_MQTT_UNSUPPORTED_VERSION' visibility='default' elf-symbol-id='the_WEIR_MQTT_UNSUPPORTED_VERSION'/>
    <var-decl name='the_WEIR_MQTT_USER_PROPERTY' type-id='5e55c656' mangled-name='the_WEIR_MQTT_USER_PROPERTY' visibility='default' elf-symbol-id='the_WEIR_MQTT_USER_PROPERTY'/>
    <var-decl name='the_WEIR_MQTT_USE_ANOTHER_SERVER' type-id='b3695d12' mangled-name='the_WEIR_MQTT_USE_ANOTHER_SERVER' visibility='default' elf-symbol-id='the_WEIR_MQTT_USE_ANOTHER_SERVER'/>
    <var-decl name='the_WEIR_MQTT_V311' type-id='8bc2d624' mangled-name='the_WEIR_MQTT_V311' visibility='default' elf-symbol-id='the_WEIR_MQTT_V311'/>
    <var-decl name='the_WEIR_MQTT_V5' type-id='78e01d44' mangled-name='the_WEIR_MQTT_V5' visibility='default' elf-symbol-id='the_WEIR_MQTT_V5'/>
    <var-decl name='the_WEIR_MQTT_WILDCARDS_AVAILABLE' type-id='f8d67f6c' mangled-name='the_WEIR_MQTT_WILDCARDS_AVAILABLE' visibility='default' elf-symbol-id='the_WEIR_MQTT_WILDCARDS_AVAILABLE'/>
    <var-decl name='the_WEIR_MQTT_WILDCARDS_UNSUPPORTED' type-id='75bb860c' mangled-name='the_WEIR_MQTT_WILDCARDS_UNSUPPORTED' visibility='default' elf-symbol-id='the_WEIR_MQTT_WILDCARDS_UNSUPPORTED'/>
    <var-decl name='the_WEIR_MQTT_WILL_DELAY' type-id='18b598c9' mangled-name='the_WEIR_MQTT_WILL_DELAY' visibility='default' elf-symbol-id='the_WEIR_MQTT_WILL_DELAY'/>
    <var-decl name='the_WEIR_NUMBER_MAX_BYTES' type-id='567f1912' mangled-name='the_WEIR_NUMBER_MAX_BYTES' visibility='default' elf-symbol-id='the_WEIR_NUMBER_MAX_BYTES'/>
    <var-decl name='the_WEIR_PEER_WAIT_SAMPLES' type-id='9b280c32' mangled-name='the_WEIR_PEER_WAIT_SAMPLES' visibility='default' elf-symbol-id='the_WEIR_PEER_WAIT_SAMPLES'/>
    <var-decl name='the_WEIR_PENDING' type-id='c56d48d9' mangled-name='the_WEIR_PENDING' visibility='default' elf-symbol-id='the_WEIR_PENDING'/>
    <var-decl name='the_WEIR_PROXY_TLV_ALPN' type-id='32a917f7' mangled-name='the_WEIR_PROXY_TLV_ALPN' visibility='default' elf-symbol-id='the_WEIR_PROXY_TLV_ALPN'/>
    <var-decl name='the_WEIR_PROXY_TLV_AUTHORITY' type-id='eca63af9' mangled-name='the_WEIR_PROXY_TLV_AUTHORITY' visibility='default' elf-symbol-id='the_WEIR_PROXY_TLV_AUTHORITY'/>
    <var-decl name='the_WEIR_PROXY_TLV_UNIQUE_ID' type-id='6e1e1b69' mangled-name='the_WEIR_PROXY_TLV_UNIQUE_ID' visibility='default' elf-symbol-id='the_WEIR_PROXY_TLV_UNIQUE_ID'/>
    <var-decl name='the_WEIR_QUIC_ONE_WAY' type-id='00df769f' mangled-name='the_WEIR_QUIC_ONE_WAY' visibility='default' elf-symbol-id='the_WEIR_QUIC_ONE_WAY'/>
    <var-decl name='the_WEIR_QUIC_TWO_WAY' type-id='5e8ee9b9' mangled-name='the_WEIR_QUIC_TWO_WAY' visibility='default' elf-symbol-id='the_WEIR_QUIC_TWO_WAY'/>
    <var-decl name='the_WEIR_READABLE' type-id='97ad3462' mangled-name='the_WEIR_READABLE' visibility='default' elf-symbol-id='the_WEIR_READABLE'/>
    <var-decl name='the_WEIR_REDIS_ARRAY' type-id='a4aeabaf' mangled-name='the_WEIR_REDIS_ARRAY' visibility='default' elf-symbol-id='the_WEIR_REDIS_ARRAY'/>
    <var-decl name='the_WEIR_REDIS_BIG_NUMBER' type-id='a86c52d0' mangled-name='the_WEIR_REDIS_BIG_NUMBER' visibility='default' elf-symbol-id='the_WEIR_REDIS_BIG_NUMBER'/>
    <var-decl name='the_WEIR_REDIS_BOOLEAN' type-id='c89e4d2e' mangled-name='the_WEIR_REDIS_BOOLEAN' visibility='default' elf-symbol-id='the_WEIR_REDIS_BOOLEAN'/>
    <var-decl name='the_WEIR_REDIS_DOUBLE' type-id='b4473fcb' mangled-name='the_WEIR_REDIS_DOUBLE' visibility='default' elf-symbol-id='the_WEIR_REDIS_DOUBLE'/>
    <var-decl name='the_WEIR_REDIS_ERROR' type-id='bec12890' mangled-name='the_WEIR_REDIS_ERROR' visibility='default' elf-symbol-id='the_WEIR_REDIS_ERROR'/>
    <var-decl name='the_WEIR_REDIS_INTEGER' type-id='e949f330' mangled-name='the_WEIR_REDIS_INTEGER' visibility='default' elf-symbol-id='the_WEIR_REDIS_INTEGER'/>
    <var-decl name='the_WEIR_REDIS_MAP' type-id='27a7fba0' mangled-name='the_WEIR_REDIS_MAP' visibility='default' elf-symbol-id='the_WEIR_REDIS_MAP'/>
    <var-decl name='the_WEIR_REDIS_MAX_DEPTH' type-id='3776892a' mangled-name='the_WEIR_REDIS_MAX_DEPTH' visibility='default' elf-symbol-id='the_WEIR_REDIS_MAX_DEPTH'/>
    <var-decl name='the_WEIR_REDIS_NULL' type-id='5f750c17' mangled-name='the_WEIR_REDIS_NULL' visibility='default' elf-symbol-id='the_WEIR_REDIS_NULL'/>
    <var-decl name='the_WEIR_REDIS_PUSH' type-id='4749ce4e' mangled-name='the_WEIR_REDIS_PUSH' visibility='default' elf-symbol-id='the_WEIR_REDIS_PUSH'/>
    <var-decl name='the_WEIR_REDIS_SET' type-id='81dd779e' mangled-name='the_WEIR_REDIS_SET' visibility='default' elf-symbol-id='the_WEIR_REDIS_SET'/>
    <var-decl name='the_WEIR_REDIS_STATUS' type-id='66000048' mangled-name='the_WEIR_REDIS_STATUS' visibility='default' elf-symbol-id='the_WEIR_REDIS_STATUS'/>
    <var-decl name='the_WEIR_REDIS_STRING' type-id='a0e13cd7' mangled-name='the_WEIR_REDIS_STRING' visibility='default' elf-symbol-id='the_WEIR_REDIS_STRING'/>
    <var-decl name='the_WEIR_REDIS_VERBATIM' type-id='e0d35d7c' mangled-name='the_WEIR_REDIS_VERBATIM' visibility='default' elf-symbol-id='the_WEIR_REDIS_VERBATIM'/>
    <var-decl name='the_WEIR_SIM_ALL_FAULTS' type-id='40c2b633' mangled-name='the_WEIR_SIM_ALL_FAULTS' visibility='default' elf-symbol-id='the_WEIR_SIM_ALL_FAULTS'/>
    <var-decl name='the_WEIR_SIM_BAD_DATAGRAMS' type-id='23f3fa7a' mangled-name='the_WEIR_SIM_BAD_DATAGRAMS' visibility='default' elf-symbol-id='the_WEIR_SIM_BAD_DATAGRAMS'/>
    <var-decl name='the_WEIR_SIM_CRASHES' type-id='d825ec1d' mangled-name='the_WEIR_SIM_CRASHES' visibility='default' elf-symbol-id='the_WEIR_SIM_CRASHES'/>
    <var-decl name='the_WEIR_SIM_FAULT_POINTS' type-id='f714f43c' mangled-name='the_WEIR_SIM_FAULT_POINTS' visibility='default' elf-symbol-id='the_WEIR_SIM_FAULT_POINTS'/>
    <var-decl name='the_WEIR_SIM_FREEZES' type-id='c091c13a' mangled-name='the_WEIR_SIM_FREEZES' visibility='default' elf-symbol-id='the_WEIR_SIM_FREEZES'/>
    <var-decl name='the_WEIR_SIM_LONG_TURNS' type-id='d4d048e3' mangled-name='the_WEIR_SIM_LONG_TURNS' visibility='default' elf-symbol-id='the_WEIR_SIM_LONG_TURNS'/>
    <var-decl name='the_WEIR_SIM_ONE_WAY_PARTITIONS' type-id='1c03b528' mangled-name='the_WEIR_SIM_ONE_WAY_PARTITIONS' visibility='default' elf-symbol-id='the_WEIR_SIM_ONE_WAY_PARTITIONS'/>
    <var-decl name='the_WEIR_SIM_PARTITIONS' type-id='c54a4efd' mangled-name='the_WEIR_SIM_PARTITIONS' visibility='default' elf-symbol-id='the_WEIR_SIM_PARTITIONS'/>
    <var-decl name='the_WEIR_SIM_REFUSALS' type-id='f529d8e3' mangled-name='the_WEIR_SIM_REFUSALS' visibility='default' elf-symbol-id='the_WEIR_SIM_REFUSALS'/>
    <var-decl name='the_WEIR_SIM_RESETS' type-id='5773fc6e' mangled-name='the_WEIR_SIM_RESETS' visibility='default' elf-symbol-id='the_WEIR_SIM_RESETS'/>
    <var-decl name='the_WEIR_SIM_STALLS' type-id='9195a091' mangled-name='the_WEIR_SIM_STALLS' visibility='default' elf-symbol-id='the_WEIR_SIM_STALLS'/>
    <var-decl name='the_WEIR_SLOW_DROP' type-id='4c61ad8d' mangled-name='the_WEIR_SLOW_DROP' visibility='default' elf-symbol-id='the_WEIR_SLOW_DROP'/>
    <var-decl name='the_WEIR_SLOW_SKIP' type-id='5c77eb97' mangled-name='the_WEIR_SLOW_SKIP' visibility='default' elf-symbol-id='the_WEIR_SLOW_SKIP'/>
    <var-decl name='the_WEIR_TLS_CLIENT_AUTH_NONE' type-id='a9bf2a8d' mangled-name='the_WEIR_TLS_CLIENT_AUTH_NONE' visibility='default' elf-symbol-id='the_WEIR_TLS_CLIENT_AUTH_NONE'/>
    <var-decl name='the_WEIR_TLS_CLIENT_AUTH_OPTIONAL' type-id='335638eb' mangled-name='the_WEIR_TLS_CLIENT_AUTH_OPTIONAL' visibility='default' elf-symbol-id='the_WEIR_TLS_CLIENT_AUTH_OPTIONAL'/>
    <var-decl name='the_WEIR_TLS_CLIENT_AUTH_REQUIRED' type-id='2d43aa16' mangled-name='the_WEIR_TLS_CLIENT_AUTH_REQUIRED' visibility='default' elf-symbol-id='the_WEIR_TLS_CLIENT_AUTH_REQUIRED'/>
    <var-decl name='the_WEIR_TLS_LEVEL_APPLICATION' type-id='6e9e8fe3' mangled-name='the_WEIR_TLS_LEVEL_APPLICATION' visibility='default' elf-symbol-id='the_WEIR_TLS_LEVEL_APPLICATION'/>
    <var-decl name='the_WEIR_TLS_LEVEL_HANDSHAKE' type-id='f70ac074' mangled-name='the_WEIR_TLS_LEVEL_HANDSHAKE' visibility='default' elf-symbol-id='the_WEIR_TLS_LEVEL_HANDSHAKE'/>
    <var-decl name='the_WEIR_TLS_LEVEL_INITIAL' type-id='042a7cf1' mangled-name='the_WEIR_TLS_LEVEL_INITIAL' visibility='default' elf-symbol-id='the_WEIR_TLS_LEVEL_INITIAL'/>
    <var-decl name='the_WEIR_VARINT' type-id='d8287e3c' mangled-name='the_WEIR_VARINT' visibility='default' elf-symbol-id='the_WEIR_VARINT'/>
    <var-decl name='the_WEIR_WEBSOCKET_ABNORMAL' type-id='f92871ae' mangled-name='the_WEIR_WEBSOCKET_ABNORMAL' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_ABNORMAL'/>
    <var-decl name='the_WEIR_WEBSOCKET_BINARY' type-id='7e538f33' mangled-name='the_WEIR_WEBSOCKET_BINARY' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_BINARY'/>
    <var-decl name='the_WEIR_WEBSOCKET_CLOSE' type-id='6bc3ea3e' mangled-name='the_WEIR_WEBSOCKET_CLOSE' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_CLOSE'/>
    <var-decl name='the_WEIR_WEBSOCKET_GOING_AWAY' type-id='e942ef5b' mangled-name='the_WEIR_WEBSOCKET_GOING_AWAY' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_GOING_AWAY'/>
    <var-decl name='the_WEIR_WEBSOCKET_INTERNAL_ERROR' type-id='f2f2f616' mangled-name='the_WEIR_WEBSOCKET_INTERNAL_ERROR' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_INTERNAL_ERROR'/>
    <var-decl name='the_WEIR_WEBSOCKET_INVALID_DATA' type-id='a338be32' mangled-name='the_WEIR_WEBSOCKET_INVALID_DATA' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_INVALID_DATA'/>
    <var-decl name='the_WEIR_WEBSOCKET_NORMAL' type-id='4a216df1' mangled-name='the_WEIR_WEBSOCKET_NORMAL' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_NORMAL'/>
    <var-decl name='the_WEIR_WEBSOCKET_NO_CODE' type-id='fd53ca87' mangled-name='the_WEIR_WEBSOCKET_NO_CODE' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_NO_CODE'/>
    <var-decl name='the_WEIR_WEBSOCKET_PING' type-id='9dc0923a' mangled-name='the_WEIR_WEBSOCKET_PING' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_PING'/>
    <var-decl name='the_WEIR_WEBSOCKET_POLICY_VIOLATION' type-id='1592701c' mangled-name='the_WEIR_WEBSOCKET_POLICY_VIOLATION' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_POLICY_VIOLATION'/>
    <var-decl name='the_WEIR_WEBSOCKET_PONG' type-id='3062feb8' mangled-name='the_WEIR_WEBSOCKET_PONG' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_PONG'/>
    <var-decl name='the_WEIR_WEBSOCKET_PROTOCOL_ERROR' type-id='9bcdd0b7' mangled-name='the_WEIR_WEBSOCKET_PROTOCOL_ERROR' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_PROTOCOL_ERROR'/>
    <var-decl name='the_WEIR_WEBSOCKET_TEXT' type-id='f62b0e49' mangled-name='the_WEIR_WEBSOCKET_TEXT' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_TEXT'/>
    <var-decl name='the_WEIR_WEBSOCKET_TOO_LARGE' type-id='162c1964' mangled-name='the_WEIR_WEBSOCKET_TOO_LARGE' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_TOO_LARGE'/>
    <var-decl name='the_WEIR_WEBSOCKET_UNSUPPORTED_DATA' type-id='03aa8d6e' mangled-name='the_WEIR_WEBSOCKET_UNSUPPORTED_DATA' visibility='default' elf-symbol-id='the_WEIR_WEBSOCKET_UNSUPPORTED_DATA'/>
    <var-decl name='the_WEIR_WRITABLE' type-id='28782d42' mangled-name='the_WEIR_WRITABLE' visibility='default' elf-symbol-id='the_WEIR_WRITABLE'/>
    <var-decl name='the_WEIR_ZLIB_FORMAT_DETECT' type-id='4687b647' mangled-name='the_WEIR_ZLIB_FORMAT_DETECT' visibility='default' elf-symbol-id='the_WEIR_ZLIB_FORMAT_DETECT'/>
    <var-decl name='the_WEIR_ZLIB_FORMAT_GZIP' type-id='56ebe56c' mangled-name='the_WEIR_ZLIB_FORMAT_GZIP' visibility='default' elf-symbol-id='the_WEIR_ZLIB_FORMAT_GZIP'/>
    <var-decl name='the_WEIR_ZLIB_FORMAT_RAW' type-id='7bce09ce' mangled-name='the_WEIR_ZLIB_FORMAT_RAW' visibility='default' elf-symbol-id='the_WEIR_ZLIB_FORMAT_RAW'/>
    <var-decl name='the_WEIR_ZLIB_FORMAT_ZLIB' type-id='387a6855' mangled-name='the_WEIR_ZLIB_FORMAT_ZLIB' visibility='default' elf-symbol-id='the_WEIR_ZLIB_FORMAT_ZLIB'/>
    <var-decl name='a_weir_error' type-id='920d15be' mangled-name='a_weir_error' visibility='default' elf-symbol-id='a_weir_error'/>
    <var-decl name='a_weir_address' type-id='bff505e8' mangled-name='a_weir_address' visibility='default' elf-symbol-id='a_weir_address'/>
    <var-decl name='a_weir_address_string' type-id='8f954b28' mangled-name='a_weir_address_string' visibility='default' elf-symbol-id='a_weir_address_string'/>
    <var-decl name='a_weir_endpoint' type-id='70c08889' mangled-name='a_weir_endpoint' visibility='default' elf-symbol-id='a_weir_endpoint'/>
    <var-decl name='a_weir_slot' type-id='4d395fe4' mangled-name='a_weir_slot' visibility='default' elf-symbol-id='a_weir_slot'/>
    <var-decl name='a_weir_recycler' type-id='242cbb25' mangled-name='a_weir_recycler' visibility='default' elf-symbol-id='a_weir_recycler'/>
    <var-decl name='a_weir_pool_options' type-id='e7d142bf' mangled-name='a_weir_pool_options' visibility='default' elf-symbol-id='a_weir_pool_options'/>
    <var-decl name='a_weir_pool_stats' type-id='8660bf66' mangled-name='a_weir_pool_stats' visibility='default' elf-symbol-id='a_weir_pool_stats'/>
    <var-decl name='a_weir_pool_class_stats' type-id='58874a8d' mangled-name='a_weir_pool_class_stats' visibility='default' elf-symbol-id='a_weir_pool_class_stats'/>
    <var-decl name='a_weir_socket_options' type-id='0700a4b4' mangled-name='a_weir_socket_options' visibility='default' elf-symbol-id='a_weir_socket_options'/>
    <var-decl name='a_weir_executor_options' type-id='02b3fea0' mangled-name='a_weir_executor_options' visibility='default' elf-symbol-id='a_weir_executor_options'/>
    <var-decl name='a_weir_resolution' type-id='6c6bf18a' mangled-name='a_weir_resolution' visibility='default' elf-symbol-id='a_weir_resolution'/>
    <var-decl name='a_weir_resolver' type-id='8822d3f2' mangled-name='a_weir_resolver' visibility='default' elf-symbol-id='a_weir_resolver'/>
    <var-decl name='a_weir_bytes' type-id='65f1ff23' mangled-name='a_weir_bytes' visibility='default' elf-symbol-id='a_weir_bytes'/>
    <var-decl name='a_weir_reader' type-id='12dc3e3b' mangled-name='a_weir_reader' visibility='default' elf-symbol-id='a_weir_reader'/>
    <var-decl name='a_weir_buf' type-id='fc0e08e5' mangled-name='a_weir_buf' visibility='default' elf-symbol-id='a_weir_buf'/>
    <var-decl name='a_weir_composite' type-id='36a771db' mangled-name='a_weir_composite' visibility='default' elf-symbol-id='a_weir_composite'/>
    <var-decl name='a_weir_file_range' type-id='a4f6cf18' mangled-name='a_weir_file_range' visibility='default' elf-symbol-id='a_weir_file_range'/>
    <var-decl name='a_weir_msg_type' type-id='f5195b52' mangled-name='a_weir_msg_type' visibility='default' elf-symbol-id='a_weir_msg_type'/>
    <var-decl name='a_weir_msg' type-id='f9ed7e69' mangled-name='a_weir_msg' visibility='default' elf-symbol-id='a_weir_msg'/>
    <var-decl name='a_weir_msg_queue' type-id='98aa0065' mangled-name='a_weir_msg_queue' visibility='default' elf-symbol-id='a_weir_msg_queue'/>
    <var-decl name='a_weir_handler' type-id='6a57efd4' mangled-name='a_weir_handler' visibility='default' elf-symbol-id='a_weir_handler'/>
    <var-decl name='a_weir_stage' type-id='901392a6' mangled-name='a_weir_stage' visibility='default' elf-symbol-id='a_weir_stage'/>
    <var-decl name='a_weir_channel_options' type-id='05b1529a' mangled-name='a_weir_channel_options' visibility='default' elf-symbol-id='a_weir_channel_options'/>
    <var-decl name='a_weir_group_options' type-id='e0be2ad2' mangled-name='a_weir_group_options' visibility='default' elf-symbol-id='a_weir_group_options'/>
    <var-decl name='a_weir_client_options' type-id='0e582bc6' mangled-name='a_weir_client_options' visibility='default' elf-symbol-id='a_weir_client_options'/>
    <var-decl name='a_weir_backoff_options' type-id='7080985d' mangled-name='a_weir_backoff_options' visibility='default' elf-symbol-id='a_weir_backoff_options'/>
    <var-decl name='a_weir_client_pool_options' type-id='cbbe3e3f' mangled-name='a_weir_client_pool_options' visibility='default' elf-symbol-id='a_weir_client_pool_options'/>
    <var-decl name='a_weir_attribute' type-id='f6532578' mangled-name='a_weir_attribute' visibility='default' elf-symbol-id='a_weir_attribute'/>
    <var-decl name='a_weir_attribute_value' type-id='73f8f4ea' mangled-name='a_weir_attribute_value' visibility='default' elf-symbol-id='a_weir_attribute_value'/>
    <var-decl name='a_weir_server_options' type-id='78acd80a' mangled-name='a_weir_server_options' visibility='default' elf-symbol-id='a_weir_server_options'/>
    <var-decl name='a_weir_handover_options' type-id='740d7692' mangled-name='a_weir_handover_options' visibility='default' elf-symbol-id='a_weir_handover_options'/>
    <var-decl name='a_weir_local_options' type-id='3bbe5c7a' mangled-name='a_weir_local_options' visibility='default' elf-symbol-id='a_weir_local_options'/>
    <var-decl name='a_weir_process_options' type-id='b7fad910' mangled-name='a_weir_process_options' visibility='default' elf-symbol-id='a_weir_process_options'/>
    <var-decl name='a_weir_datagram' type-id='c29ba063' mangled-name='a_weir_datagram' visibility='default' elf-symbol-id='a_weir_datagram'/>
    <var-decl name='a_weir_datagram_batch' type-id='74e2e7fc' mangled-name='a_weir_datagram_batch' visibility='default' elf-symbol-id='a_weir_datagram_batch'/>
    <var-decl name='a_weir_udp_options' type-id='8c01e8d2' mangled-name='a_weir_udp_options' visibility='default' elf-symbol-id='a_weir_udp_options'/>
    <var-decl name='a_weir_utf8' type-id='287d54af' mangled-name='a_weir_utf8' visibility='default' elf-symbol-id='a_weir_utf8'/>
    <var-decl name='a_weir_carrier_options' type-id='1d859089' mangled-name='a_weir_carrier_options' visibility='default' elf-symbol-id='a_weir_carrier_options'/>
    <var-decl name='a_weir_credentials' type-id='242660be' mangled-name='a_weir_credentials' visibility='default' elf-symbol-id='a_weir_credentials'/>
    <var-decl name='a_weir_adopt_options' type-id='0aff0d13' mangled-name='a_weir_adopt_options' visibility='default' elf-symbol-id='a_weir_adopt_options'/>
    <var-decl name='a_weir_embedded_options' type-id='f64a6a63' mangled-name='a_weir_embedded_options' visibility='default' elf-symbol-id='a_weir_embedded_options'/>
    <var-decl name='a_weir_peer_wait' type-id='4aa736b4' mangled-name='a_weir_peer_wait' visibility='default' elf-symbol-id='a_weir_peer_wait'/>
    <var-decl name='a_weir_initializer_options' type-id='a8a11969' mangled-name='a_weir_initializer_options' visibility='default' elf-symbol-id='a_weir_initializer_options'/>
    <var-decl name='a_weir_delimiter_options' type-id='0c349d2c' mangled-name='a_weir_delimiter_options' visibility='default' elf-symbol-id='a_weir_delimiter_options'/>
    <var-decl name='a_weir_fixed_options' type-id='186c2733' mangled-name='a_weir_fixed_options' visibility='default' elf-symbol-id='a_weir_fixed_options'/>
    <var-decl name='a_weir_length_decoder_options' type-id='763cdbda' mangled-name='a_weir_length_decoder_options' visibility='default' elf-symbol-id='a_weir_length_decoder_options'/>
    <var-decl name='a_weir_length_prepender_options' type-id='b4ce059d' mangled-name='a_weir_length_prepender_options' visibility='default' elf-symbol-id='a_weir_length_prepender_options'/>
    <var-decl name='a_weir_line_options' type-id='2e699093' mangled-name='a_weir_line_options' visibility='default' elf-symbol-id='a_weir_line_options'/>
    <var-decl name='a_weir_line_encoder_options' type-id='7fdda308' mangled-name='a_weir_line_encoder_options' visibility='default' elf-symbol-id='a_weir_line_encoder_options'/>
    <var-decl name='a_weir_packer_options' type-id='321b4ba3' mangled-name='a_weir_packer_options' visibility='default' elf-symbol-id='a_weir_packer_options'/>
    <var-decl name='a_weir_varint_decoder_options' type-id='df35aa44' mangled-name='a_weir_varint_decoder_options' visibility='default' elf-symbol-id='a_weir_varint_decoder_options'/>
    <var-decl name='a_weir_dns_options' type-id='bdaf2356' mangled-name='a_weir_dns_options' visibility='default' elf-symbol-id='a_weir_dns_options'/>
    <var-decl name='a_weir_future_options' type-id='a9a98ef6' mangled-name='a_weir_future_options' visibility='default' elf-symbol-id='a_weir_future_options'/>
    <var-decl name='a_weir_metric_options' type-id='d793b581' mangled-name='a_weir_metric_options' visibility='default' elf-symbol-id='a_weir_metric_options'/>
    <var-decl name='a_weir_loop_stats' type-id='f9c5f5c6' mangled-name='a_weir_loop_stats' visibility='default' elf-symbol-id='a_weir_loop_stats'/>
    <var-decl name='a_weir_executor_stats' type-id='e8a163d5' mangled-name='a_weir_executor_stats' visibility='default' elf-symbol-id='a_weir_executor_stats'/>
    <var-decl name='a_weir_loop_slot' type-id='f5e91307' mangled-name='a_weir_loop_slot' visibility='default' elf-symbol-id='a_weir_loop_slot'/>
    <var-decl name='a_weir_watchdog_options' type-id='cc003372' mangled-name='a_weir_watchdog_options' visibility='default' elf-symbol-id='a_weir_watchdog_options'/>
    <var-decl name='a_weir_sim_options' type-id='aea6df9e' mangled-name='a_weir_sim_options' visibility='default' elf-symbol-id='a_weir_sim_options'/>
    <var-decl name='a_weir_sim_host_options' type-id='039ac923' mangled-name='a_weir_sim_host_options' visibility='default' elf-symbol-id='a_weir_sim_host_options'/>
    <var-decl name='a_weir_calls_options' type-id='48385404' mangled-name='a_weir_calls_options' visibility='default' elf-symbol-id='a_weir_calls_options'/>
    <var-decl name='a_weir_call_options' type-id='2000e4a5' mangled-name='a_weir_call_options' visibility='default' elf-symbol-id='a_weir_call_options'/>
    <var-decl name='a_weir_channelset_options' type-id='6d53c744' mangled-name='a_weir_channelset_options' visibility='default' elf-symbol-id='a_weir_channelset_options'/>
    <var-decl name='a_weir_source_options' type-id='6dfd47d8' mangled-name='a_weir_source_options' visibility='default' elf-symbol-id='a_weir_source_options'/>
    <var-decl name='a_weir_chunked_writer_options' type-id='7b0701af' mangled-name='a_weir_chunked_writer_options' visibility='default' elf-symbol-id='a_weir_chunked_writer_options'/>
    <var-decl name='a_weir_connection_limit_options' type-id='6cf95921' mangled-name='a_weir_connection_limit_options' visibility='default' elf-symbol-id='a_weir_connection_limit_options'/>
    <var-decl name='a_weir_ip_filter_options' type-id='bec19821' mangled-name='a_weir_ip_filter_options' visibility='default' elf-symbol-id='a_weir_ip_filter_options'/>
    <var-decl name='a_weir_logging_options' type-id='b220e434' mangled-name='a_weir_logging_options' visibility='default' elf-symbol-id='a_weir_logging_options'/>
    <var-decl name='a_weir_newest_options' type-id='b64dd5f7' mangled-name='a_weir_newest_options' visibility='default' elf-symbol-id='a_weir_newest_options'/>
    <var-decl name='a_weir_pcap_options' type-id='8f71056d' mangled-name='a_weir_pcap_options' visibility='default' elf-symbol-id='a_weir_pcap_options'/>
    <var-decl name='a_weir_proxy_protocol_options' type-id='91645e80' mangled-name='a_weir_proxy_protocol_options' visibility='default' elf-symbol-id='a_weir_proxy_protocol_options'/>
    <var-decl name='a_weir_proxy_tlv' type-id='fdea4ba1' mangled-name='a_weir_proxy_tlv' visibility='default' elf-symbol-id='a_weir_proxy_tlv'/>
    <var-decl name='a_weir_proxy_sender_options' type-id='d37b8349' mangled-name='a_weir_proxy_sender_options' visibility='default' elf-symbol-id='a_weir_proxy_sender_options'/>
    <var-decl name='a_weir_rate_options' type-id='3209355b' mangled-name='a_weir_rate_options' visibility='default' elf-symbol-id='a_weir_rate_options'/>
    <var-decl name='a_weir_socks5_server_options' type-id='3e89615f' mangled-name='a_weir_socks5_server_options' visibility='default' elf-symbol-id='a_weir_socks5_server_options'/>
    <var-decl name='a_weir_idle_options' type-id='adc69eab' mangled-name='a_weir_idle_options' visibility='default' elf-symbol-id='a_weir_idle_options'/>
    <var-decl name='a_weir_idle_info' type-id='c4382abb' mangled-name='a_weir_idle_info' visibility='default' elf-symbol-id='a_weir_idle_info'/>
    <var-decl name='a_weir_timeout_options' type-id='02f9c362' mangled-name='a_weir_timeout_options' visibility='default' elf-symbol-id='a_weir_timeout_options'/>
    <var-decl name='a_weir_tunnel_options' type-id='1ef154d3' mangled-name='a_weir_tunnel_options' visibility='default' elf-symbol-id='a_weir_tunnel_options'/>
    <var-decl name='a_weir_udp_peers_options' type-id='f1bde24c' mangled-name='a_weir_udp_peers_options' visibility='default' elf-symbol-id='a_weir_udp_peers_options'/>
    <var-decl name='a_weir_http_field' type-id='a7cfa277' mangled-name='a_weir_http_field' visibility='default' elf-symbol-id='a_weir_http_field'/>
    <var-decl name='a_weir_http_fields' type-id='2fdc0c4c' mangled-name='a_weir_http_fields' visibility='default' elf-symbol-id='a_weir_http_fields'/>
    <var-decl name='a_weir_http_date' type-id='88fe5069' mangled-name='a_weir_http_date' visibility='default' elf-symbol-id='a_weir_http_date'/>
    <var-decl name='a_weir_http_request' type-id='62b64562' mangled-name='a_weir_http_request' visibility='default' elf-symbol-id='a_weir_http_request'/>
    <var-decl name='a_weir_http_response' type-id='7bf8644e' mangled-name='a_weir_http_response' visibility='default' elf-symbol-id='a_weir_http_response'/>
    <var-decl name='a_weir_http_summary' type-id='ab41d923' mangled-name='a_weir_http_summary' visibility='default' elf-symbol-id='a_weir_http_summary'/>
    <var-decl name='a_weir_http_access_log_options' type-id='c99e0117' mangled-name='a_weir_http_access_log_options' visibility='default' elf-symbol-id='a_weir_http_access_log_options'/>
    <var-decl name='a_weir_http_codec_options' type-id='594f8060' mangled-name='a_weir_http_codec_options' visibility='default' elf-symbol-id='a_weir_http_codec_options'/>
    <var-decl name='a_weir_http_timeouts' type-id='abfe0c11' mangled-name='a_weir_http_timeouts' visibility='default' elf-symbol-id='a_weir_http_timeouts'/>
    <var-decl name='a_weir_http_multiplexer' type-id='008a3508' mangled-name='a_weir_http_multiplexer' visibility='default' elf-symbol-id='a_weir_http_multiplexer'/>
    <var-decl name='a_weir_http_dialer' type-id='c79f7a10' mangled-name='a_weir_http_dialer' visibility='default' elf-symbol-id='a_weir_http_dialer'/>
    <var-decl name='a_weir_http_client_options' type-id='246357b7' mangled-name='a_weir_http_client_options' visibility='default' elf-symbol-id='a_weir_http_client_options'/>
    <var-decl name='a_weir_http_exchange_options' type-id='c50ee40d' mangled-name='a_weir_http_exchange_options' visibility='default' elf-symbol-id='a_weir_http_exchange_options'/>
    <var-decl name='a_weir_http_outcome' type-id='0fcf3e83' mangled-name='a_weir_http_outcome' visibility='default' elf-symbol-id='a_weir_http_outcome'/>
    <var-decl name='a_weir_http_fetch_options' type-id='551b501a' mangled-name='a_weir_http_fetch_options' visibility='default' elf-symbol-id='a_weir_http_fetch_options'/>
    <var-decl name='a_weir_http_aggregator_options' type-id='cf1dc401' mangled-name='a_weir_http_aggregator_options' visibility='default' elf-symbol-id='a_weir_http_aggregator_options'/>
    <var-decl name='a_weir_http_compressor_options' type-id='95e5b4d1' mangled-name='a_weir_http_compressor_options' visibility='default' elf-symbol-id='a_weir_http_compressor_options'/>
    <var-decl name='a_weir_http_decompressor_options' type-id='25ee5fae' mangled-name='a_weir_http_decompressor_options' visibility='default' elf-symbol-id='a_weir_http_decompressor_options'/>
    <var-decl name='a_weir_http_cookies' type-id='771e0c54' mangled-name='a_weir_http_cookies' visibility='default' elf-symbol-id='a_weir_http_cookies'/>
    <var-decl name='a_weir_http_set_cookie' type-id='9744bcb2' mangled-name='a_weir_http_set_cookie' visibility='default' elf-symbol-id='a_weir_http_set_cookie'/>
    <var-decl name='a_weir_http_route' type-id='3ad6e50e' mangled-name='a_weir_http_route' visibility='default' elf-symbol-id='a_weir_http_route'/>
    <var-decl name='a_weir_http_router_options' type-id='fd0aa389' mangled-name='a_weir_http_router_options' visibility='default' elf-symbol-id='a_weir_http_router_options'/>
    <var-decl name='a_weir_http_filter' type-id='3b5a55a7' mangled-name='a_weir_http_filter' visibility='default' elf-symbol-id='a_weir_http_filter'/>
    <var-decl name='a_weir_http_group' type-id='565cdefc' mangled-name='a_weir_http_group' visibility='default' elf-symbol-id='a_weir_http_group'/>
    <var-decl name='a_weir_http_site_options' type-id='fe8a2847' mangled-name='a_weir_http_site_options' visibility='default' elf-symbol-id='a_weir_http_site_options'/>
    <var-decl name='a_weir_http_cors_options' type-id='81a13959' mangled-name='a_weir_http_cors_options' visibility='default' elf-symbol-id='a_weir_http_cors_options'/>
    <var-decl name='a_weir_http_edit' type-id='293330e1' mangled-name='a_weir_http_edit' visibility='default' elf-symbol-id='a_weir_http_edit'/>
    <var-decl name='a_weir_http_event' type-id='5c4e24af' mangled-name='a_weir_http_event' visibility='default' elf-symbol-id='a_weir_http_event'/>
    <var-decl name='a_weir_http_events_options' type-id='0d156be9' mangled-name='a_weir_http_events_options' visibility='default' elf-symbol-id='a_weir_http_events_options'/>
    <var-decl name='a_weir_http_event_cursor' type-id='df84cf32' mangled-name='a_weir_http_event_cursor' visibility='default' elf-symbol-id='a_weir_http_event_cursor'/>
    <var-decl name='a_weir_http_event_decoder_options' type-id='7d85eeed' mangled-name='a_weir_http_event_decoder_options' visibility='default' elf-symbol-id='a_weir_http_event_decoder_options'/>
    <var-decl name='a_weir_http_files_options' type-id='9fe2fadd' mangled-name='a_weir_http_files_options' visibility='default' elf-symbol-id='a_weir_http_files_options'/>
    <var-decl name='a_weir_http_form_part' type-id='0d6e616d' mangled-name='a_weir_http_form_part' visibility='default' elf-symbol-id='a_weir_http_form_part'/>
    <var-decl name='a_weir_http_form_options' type-id='0e58dd66' mangled-name='a_weir_http_form_options' visibility='default' elf-symbol-id='a_weir_http_form_options'/>
    <var-decl name='a_weir_http_limiter_options' type-id='643858ba' mangled-name='a_weir_http_limiter_options' visibility='default' elf-symbol-id='a_weir_http_limiter_options'/>
    <var-decl name='a_weir_http_upstreams_options' type-id='e8e728bc' mangled-name='a_weir_http_upstreams_options' visibility='default' elf-symbol-id='a_weir_http_upstreams_options'/>
    <var-decl name='a_weir_http_proxy_options' type-id='7c786ae2' mangled-name='a_weir_http_proxy_options' visibility='default' elf-symbol-id='a_weir_http_proxy_options'/>
    <var-decl name='a_weir_http_framer' type-id='c68061ec' mangled-name='a_weir_http_framer' visibility='default' elf-symbol-id='a_weir_http_framer'/>
    <var-decl name='a_weir_http_url' type-id='1a6bbb6e' mangled-name='a_weir_http_url' visibility='default' elf-symbol-id='a_weir_http_url'/>
    <var-decl name='a_weir_http2_options' type-id='19f11497' mangled-name='a_weir_http2_options' visibility='default' elf-symbol-id='a_weir_http2_options'/>
    <var-decl name='a_weir_grpc_head' type-id='b9033387' mangled-name='a_weir_grpc_head' visibility='default' elf-symbol-id='a_weir_grpc_head'/>
    <var-decl name='a_weir_grpc_status' type-id='9571430b' mangled-name='a_weir_grpc_status' visibility='default' elf-symbol-id='a_weir_grpc_status'/>
    <var-decl name='a_weir_grpc_method' type-id='0974b35c' mangled-name='a_weir_grpc_method' visibility='default' elf-symbol-id='a_weir_grpc_method'/>
    <var-decl name='a_weir_grpc_server_options' type-id='49a48597' mangled-name='a_weir_grpc_server_options' visibility='default' elf-symbol-id='a_weir_grpc_server_options'/>
    <var-decl name='a_weir_grpc_call_options' type-id='0f68cbb8' mangled-name='a_weir_grpc_call_options' visibility='default' elf-symbol-id='a_weir_grpc_call_options'/>
    <var-decl name='a_weir_tls_options' type-id='5f58c7c4' mangled-name='a_weir_tls_options' visibility='default' elf-symbol-id='a_weir_tls_options'/>
    <var-decl name='a_weir_tls_client_options' type-id='edc7910c' mangled-name='a_weir_tls_client_options' visibility='default' elf-symbol-id='a_weir_tls_client_options'/>
    <var-decl name='a_weir_tls_detector_options' type-id='abbfd4a1' mangled-name='a_weir_tls_detector_options' visibility='default' elf-symbol-id='a_weir_tls_detector_options'/>
    <var-decl name='a_weir_tls_info' type-id='c8fe8eb2' mangled-name='a_weir_tls_info' visibility='default' elf-symbol-id='a_weir_tls_info'/>
    <var-decl name='a_weir_quic_options' type-id='b19c1b47' mangled-name='a_weir_quic_options' visibility='default' elf-symbol-id='a_weir_quic_options'/>
    <var-decl name='a_weir_quic_server_options' type-id='45cab72d' mangled-name='a_weir_quic_server_options' visibility='default' elf-symbol-id='a_weir_quic_server_options'/>
    <var-decl name='a_weir_quic_client_options' type-id='4a57d7f9' mangled-name='a_weir_quic_client_options' visibility='default' elf-symbol-id='a_weir_quic_client_options'/>
    <var-decl name='a_weir_quic_protocol' type-id='9e4b4f97' mangled-name='a_weir_quic_protocol' visibility='default' elf-symbol-id='a_weir_quic_protocol'/>
    <var-decl name='a_weir_quic_closure' type-id='9766f4fc' mangled-name='a_weir_quic_closure' visibility='default' elf-symbol-id='a_weir_quic_closure'/>
    <var-decl name='a_weir_quic_info' type-id='50d45647' mangled-name='a_weir_quic_info' visibility='default' elf-symbol-id='a_weir_quic_info'/>
    <var-decl name='a_weir_http3_options' type-id='7feb4ff4' mangled-name='a_weir_http3_options' visibility='default' elf-symbol-id='a_weir_http3_options'/>
    <var-decl name='a_weir_mqtt_packet' type-id='3b0c093b' mangled-name='a_weir_mqtt_packet' visibility='default' elf-symbol-id='a_weir_mqtt_packet'/>
    <var-decl name='a_weir_mqtt_login' type-id='da948474' mangled-name='a_weir_mqtt_login' visibility='default' elf-symbol-id='a_weir_mqtt_login'/>
    <var-decl name='a_weir_mqtt_filter' type-id='84441399' mangled-name='a_weir_mqtt_filter' visibility='default' elf-symbol-id='a_weir_mqtt_filter'/>
    <var-decl name='a_weir_mqtt_codec_options' type-id='2d4a52a6' mangled-name='a_weir_mqtt_codec_options' visibility='default' elf-symbol-id='a_weir_mqtt_codec_options'/>
    <var-decl name='a_weir_mqtt_session_options' type-id='e6a56dcc' mangled-name='a_weir_mqtt_session_options' visibility='default' elf-symbol-id='a_weir_mqtt_session_options'/>
    <var-decl name='a_weir_mqtt_client_options' type-id='95a9a9ed' mangled-name='a_weir_mqtt_client_options' visibility='default' elf-symbol-id='a_weir_mqtt_client_options'/>
    <var-decl name='a_weir_mqtt_property' type-id='de03a58e' mangled-name='a_weir_mqtt_property' visibility='default' elf-symbol-id='a_weir_mqtt_property'/>
    <var-decl name='a_weir_redis_value' type-id='98af940d' mangled-name='a_weir_redis_value' visibility='default' elf-symbol-id='a_weir_redis_value'/>
    <var-decl name='a_weir_redis_codec_options' type-id='fbb171df' mangled-name='a_weir_redis_codec_options' visibility='default' elf-symbol-id='a_weir_redis_codec_options'/>
    <var-decl name='a_weir_redis_client_options' type-id='0c30af4a' mangled-name='a_weir_redis_client_options' visibility='default' elf-symbol-id='a_weir_redis_client_options'/>
    <var-decl name='a_weir_redis_command' type-id='679e12fd' mangled-name='a_weir_redis_command' visibility='default' elf-symbol-id='a_weir_redis_command'/>
    <var-decl name='a_weir_sim_datagram_link' type-id='ebf29c9c' mangled-name='a_weir_sim_datagram_link' visibility='default' elf-symbol-id='a_weir_sim_datagram_link'/>
    <var-decl name='a_weir_tls_secret' type-id='929d1b5a' mangled-name='a_weir_tls_secret' visibility='default' elf-symbol-id='a_weir_tls_secret'/>
    <var-decl name='a_weir_tls_quic_options' type-id='04bd1df9' mangled-name='a_weir_tls_quic_options' visibility='default' elf-symbol-id='a_weir_tls_quic_options'/>
    <var-decl name='a_weir_websocket_message' type-id='5d9fdbf7' mangled-name='a_weir_websocket_message' visibility='default' elf-symbol-id='a_weir_websocket_message'/>
    <var-decl name='a_weir_websocket_options' type-id='67d3b27e' mangled-name='a_weir_websocket_options' visibility='default' elf-symbol-id='a_weir_websocket_options'/>
    <var-decl name='a_weir_zlib_encoder_options' type-id='1b56624b' mangled-name='a_weir_zlib_encoder_options' visibility='default' elf-symbol-id='a_weir_zlib_encoder_options'/>
    <var-decl name='a_weir_zlib_decoder_options' type-id='25522307' mangled-name='a_weir_zlib_decoder_options' visibility='default' elf-symbol-id='a_weir_zlib_decoder_options'/>
    <function-type size-in-bits='64' id='87542ffe'>
      <parameter type-id='f9ed7e69'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='da1823f3'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='e4f7a9db'/>
      <parameter type-id='e4f7a9db'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='5a8f2007'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='64f0a5c9'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='984222ef'>
      <parameter type-id='e4f7a9db'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='2ee4d324'>
      <parameter type-id='e181b3d4'/>
      <parameter type-id='44e4f170'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='3204ea76'/>
      <parameter type-id='6c24d3bb'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='8bfbca7c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='65f1ff23'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='e3788889'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3764a115'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='739c73b1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3764a115'/>
      <parameter type-id='e4f7a9db'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='9c97d533'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c4f93a8'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='f5c0d340'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='f8db9af9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c4f93a8'/>
      <parameter type-id='65f1ff23'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='19ed21b9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f4761213'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='a4dc031f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='63e171df'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='6255e286'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f049bcfa'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='f9a133c0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f049bcfa'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='7db88ce8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f049bcfa'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='b8de8a26'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='369fbb99'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='abfef15b'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='295dd7c4'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='901392a6'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='4825b1a9'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='9448feee'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='6b060dea'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='4947e5c6'>
      <parameter type-id='d8bf9f1a'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='1ba94325'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='f9ed7e69'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='f7ddb6f1'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='ad4781ac'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='4dcdd044'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='f69a8b47'/>
      <parameter type-id='e4f7a9db'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='4a98af59'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='aaf463a8'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='a19bc03e'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='aaf463a8'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f049bcfa'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='b3b08069'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='aaf463a8'/>
      <parameter type-id='de525fc2'/>
      <parameter type-id='ec6f7bfc'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='22c63833'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='f049bcfa'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='5e28f3c9'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='ec6f7bfc'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='79853dc7'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='a438a8fd'/>
      <parameter type-id='4ea646a6'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='56e17179'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='d46cac63'/>
      <parameter type-id='4ea646a6'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='2a87977c'>
      <parameter type-id='25e8a9f8'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='6c24d3bb'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='e530f482'>
      <parameter type-id='ca7072aa'/>
      <parameter type-id='2fdc0c4c'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='081224a0'>
      <parameter type-id='ca7072aa'/>
      <parameter type-id='2fdc0c4c'/>
      <parameter type-id='e4f7a9db'/>
      <parameter type-id='c894953d'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='c9238625'>
      <parameter type-id='ca7072aa'/>
      <parameter type-id='f9ed7e69'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='2ea97d28'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='3bffe563'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='25e8a9f8'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='e644791a'>
      <parameter type-id='f9ed7e69'/>
      <parameter type-id='ad4781ac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='97198bec'>
      <parameter type-id='e4067843'/>
      <parameter type-id='e4f7a9db'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='35a09496'>
      <parameter type-id='715e0e7c'/>
      <parameter type-id='ad4781ac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6f286ff9'>
      <parameter type-id='c4157816'/>
      <parameter type-id='ad4781ac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1089d8a4'>
      <parameter type-id='587f89d2'/>
      <parameter type-id='ad4781ac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='eb4fd53f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9b2e7450'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='2922fb19'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5c94c92b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='369fbb99'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1c4da146'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='ad4781ac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e4075f5b'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='2ca38d9b'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3bae3d2b'>
      <parameter type-id='d8bf9f1a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1ec29768'>
      <parameter type-id='ca7072aa'/>
      <parameter type-id='f9ed7e69'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='98d64f72'>
      <parameter type-id='ca7072aa'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6ac1b7a3'>
      <parameter type-id='7a92afc6'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d004a221'>
      <parameter type-id='07dcf990'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='73385ab1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='44e4f16f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
