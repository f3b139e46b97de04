<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_accepted_peer_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_activation_fd' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_address_equal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_address_host' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_address_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_address_port' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_address_set_port' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_address_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_attempt_cancel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_attempt_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_block_capacity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_block_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_block_for_library' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_block_is_shared' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_block_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_block_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_block_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_block_wrap' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_append' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_append_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_append_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_compact' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_detach' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_edit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_ensure' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_fits' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_in' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_printf' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_reserve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_set_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_set_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_set_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_truncate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_vprintf' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_write_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_write_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_buf_write_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_compare' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_equal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_equal_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_find_byte' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_hex_dump' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_is_utf8' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_keep' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_of_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_of_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_peek' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_peek_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_peek_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_peek_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_read_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_read_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_read_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_skip' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_slice' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_starts_with' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_take' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_worth_sharing' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_call' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_calloc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_calls' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_carrier_defer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_carrier_end_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_carrier_end_is_held' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_carrier_feed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_carrier_set_unacknowledged' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_carrier_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_abort' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_adopt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_attribute' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_close_reason' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_configure' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_delivered_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_drain_ms' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_dump' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_fire_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_flush' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_get_socket_option' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_is_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_is_writable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_local_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_loop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_mark' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_multiplex' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_pace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_parent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_peer_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_peer_credentials' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_pending_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_post' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_printf' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_set_addresses' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_set_attribute' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_set_socket_option' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_shutdown' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_unread_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_wait_writable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_write_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channel_write_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_backlog_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_broadcast' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_remove' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_channelset_walk' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_chunked_writer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_client_pool_acquire' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_client_pool_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_client_pool_give_back' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_client_pool_loop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_client_pool_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_append' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_in' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_join' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_peek' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_peek_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_read_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_skip' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_slice' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_connect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_connection_guard' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_connection_limit_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_connection_limit_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_connection_limit_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_arg' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_ask_share' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_channel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_copy_options' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_fail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_fail_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_fire_active' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_fire_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_fire_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_fire_input_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_fire_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_fire_read_complete' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_flush' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_hold_drain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_is_paused' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_loop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_mark' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_offload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_pause' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_pool' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_printf' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_report' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_resume' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_set_held' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_set_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_shutdown' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_start_timer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_stop_timer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_ticket' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_tie' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_write_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_write_in_place' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ctx_write_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_delimiter_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_delimiter_encoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_drain_hook_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_advance' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_channel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_end_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_feed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_feed_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_output_ended' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_take_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_take_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_take_output' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_take_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_embedded_take_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_endpoint_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_error_prefix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_error_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_error_vset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_executor_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_executor_get_stats' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_executor_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_adopt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_fd' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_range_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_range_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_spare_descriptor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_whole' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_fixed_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_future_callback' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_future_complete' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_future_is_done' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_future_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_future_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_future_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_future_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_future_wait' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_group_drain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_group_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_group_loop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_group_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_group_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_group_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_group_stop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_hand_over' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_tunnel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_idle' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_initializer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_io_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_io_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_io_probe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ip_filter_allows' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ip_filter_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ip_filter_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ip_guard' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_layout_holds_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_layout_width' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_length_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_length_prepender' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_line_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_line_encoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_local_connect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_local_listen' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_local_pair' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_local_server_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_log' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_log_enabled' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_log_limited' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_logging' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_current' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_descriptor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_get_stats' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_io' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_is_current' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_now_ms' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_now_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_offload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_on_drain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_pool' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_post' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_prepare' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_random' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_run' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_run_once' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_slot_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_slot_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_walk_channels' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_loop_wall_ms' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_malloc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_marker_reached' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_metric_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_metric_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_metric_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_metric_observe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_metric_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_metrics_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_as' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_datagram' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_datagram_batch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_descriptor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_keep' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_of_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_of_datagram' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_of_datagram_batch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_of_descriptor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_of_source' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_parts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_queue_clear' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_queue_overhead_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_queue_peek' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_queue_pop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_queue_push' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_newest' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_number_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_number_of_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_number_of_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_number_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_number_store' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_number_to_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_number_to_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_options_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_packer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pcap_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pcap_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pcap_tap' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_peer_wait_check' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_add_after' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_add_all' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_add_before' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_add_first' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_build' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_find_handler' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_find_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_remove' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_replace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pipeline_undecoded_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pool_default' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pool_get_class_stats' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pool_get_stats' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pool_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pool_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pool_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_pool_trim' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_process_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_proxy_protocol' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_proxy_protocol_tlv' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_proxy_sender' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_rate_budget_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_rate_budget_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_rate_limit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_read_timeout' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_reader_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_reader_finish' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_reader_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_reader_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_reader_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_reader_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_realloc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_reconnect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_recycler_clear' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_recycler_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_recycler_put' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_relay' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_report_leaks' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_serve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_server_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_server_drain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_server_fd' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_server_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_server_share_budget' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_server_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_set_allocator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_set_logger' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_signal_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_signal_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_add_host' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_check' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_crash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_explore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_fault_point' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_freeze' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_group' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_heal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_move' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_note' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_now_ms' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_partition' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_partition_one_way' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_random' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_rebind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_restart' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_run' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_run_until' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_seed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_set_datagram_link' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_set_faults' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_sometimes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_spend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_sim_stop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_slot_clear' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_slot_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_slot_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_slots_clear_thread' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_socks5_server' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_socks5_tunnel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_source_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_source_of_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_source_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_source_resume' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_source_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_spawn' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_spend_share' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_stage_named' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_stage_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_stage_on' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_strdup' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_strerror' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_system_resolve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_take_over' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ticket_complete' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_ticket_is_awaited' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tie_undo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_timer_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_timer_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_timer_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_timer_start_ns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_timer_stop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_udp_join' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_udp_leave' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_udp_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_udp_peers' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_utf8_feed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_utf8_is_whole' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_varint_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_varint_prepender' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_watchdog_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_watchdog_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_watcher_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_watcher_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_watcher_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_write_timeout' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_accepted_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_bytes_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_composite_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_datagram_batch_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_datagram_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_descriptor_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_drain_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_file_range_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_idle_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_marker_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_source_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='address.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='__uint16_t' type-id='f0981eeb' id='253c2d2a'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='weir_address' type-id='e1f74771' id='bff505e8'/>
    <typedef-decl name='weir_address_string' type-id='b691dc43' id='8f954b28'/>
    <typedef-decl name='weir_endpoint' type-id='08086a06' id='70c08889'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='bff505e8' const='yes' id='d0aa44f8'/>
    <pointer-type-def type-id='d0aa44f8' size-in-bits='64' id='4e0a5696'/>
    <pointer-type-def type-id='bff505e8' size-in-bits='64' id='db2f6699'/>
    <pointer-type-def type-id='70c08889' size-in-bits='64' id='5129128c'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_address' is-struct='yes' visibility='default' is-declaration-only='yes' id='e1f74771'/>
    <class-decl name='weir_address_string' is-struct='yes' visibility='default' is-declaration-only='yes' id='b691dc43'/>
    <class-decl name='weir_endpoint' is-struct='yes' visibility='default' is-declaration-only='yes' id='08086a06'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <function-decl name='weir_endpoint_parse' mangled-name='weir_endpoint_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_endpoint_parse'>
      <parameter type-id='80f4b756' name='text'/>
      <parameter type-id='5129128c' name='endpoint'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_address_parse' mangled-name='weir_address_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_address_parse'>
      <parameter type-id='80f4b756' name='text'/>
      <parameter type-id='db2f6699' name='address'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_address_text' mangled-name='weir_address_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_address_text'>
      <parameter type-id='4e0a5696' name='address'/>
      <return type-id='8f954b28'/>
    </function-decl>
    <function-decl name='weir_address_host' mangled-name='weir_address_host' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_address_host'>
      <parameter type-id='4e0a5696' name='address'/>
      <return type-id='8f954b28'/>
    </function-decl>
    <function-decl name='weir_address_port' mangled-name='weir_address_port' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_address_port'>
      <parameter type-id='4e0a5696' name='address'/>
      <return type-id='149c6638'/>
    </function-decl>
    <function-decl name='weir_address_set_port' mangled-name='weir_address_set_port' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_address_set_port'>
      <parameter type-id='db2f6699' name='address'/>
      <parameter type-id='149c6638' name='port'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_address_equal' mangled-name='weir_address_equal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_address_equal'>
      <parameter type-id='4e0a5696' name='a'/>
      <parameter type-id='4e0a5696' name='b'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='checking.c' language='LANG_C11'>
    <var-decl name='checking_is_on' type-id='c894953d' visibility='default'/>
    <var-decl name='checking_spends_blocks' type-id='c894953d' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='error.c' language='LANG_C11'>
    <class-decl name='__va_list_tag' size-in-bits='192' is-struct='yes' visibility='default' id='d5027220'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='gp_offset' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='fp_offset' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='overflow_arg_area' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reg_save_area' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <pointer-type-def type-id='d5027220' size-in-bits='64' id='b7f2d5e6'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <function-decl name='weir_strerror' mangled-name='weir_strerror' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_strerror'>
      <parameter type-id='95e97e5e' name='code'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='weir_error_vset' mangled-name='weir_error_vset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_error_vset'>
      <parameter type-id='6c24d3bb' name='error'/>
      <parameter type-id='95e97e5e' name='code'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter type-id='b7f2d5e6' name='arguments'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_error_set' mangled-name='weir_error_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_error_set'>
      <parameter type-id='6c24d3bb' name='error'/>
      <parameter type-id='95e97e5e' name='code'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_error_prefix' mangled-name='weir_error_prefix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_error_prefix'>
      <parameter type-id='6c24d3bb' name='error'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='log.c' language='LANG_C11'>
    <enum-decl name='weir_log_level' id='fe7d4663'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <typedef-decl name='weir_log_level' type-id='fe7d4663' id='ead3428f'/>
    <typedef-decl name='weir_logger' type-id='dca408c7' id='4a145a0c'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <pointer-type-def type-id='4a145a0c' size-in-bits='64' id='2e83f1eb'/>
    <function-decl name='weir_set_logger' mangled-name='weir_set_logger' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_set_logger'>
      <parameter type-id='ead3428f' name='least'/>
      <parameter type-id='2e83f1eb' name='logger'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_log_enabled' mangled-name='weir_log_enabled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_log_enabled'>
      <parameter type-id='ead3428f' name='level'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_log' mangled-name='weir_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_log'>
      <parameter type-id='ead3428f' name='level'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_log_limited' mangled-name='weir_log_limited' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_log_limited'>
      <parameter type-id='ead3428f' name='level'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='dca408c7'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='ead3428f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='memory.c' language='LANG_C11'>
    <typedef-decl name='size_t' type-id='f0981eed' id='b59d7dce'/>
    <typedef-decl name='weir_allocator' type-id='696fd3b0' id='f20ad58d'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eed'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='f20ad58d' size-in-bits='64' id='a55a481a'/>
    <function-decl name='weir_set_allocator' mangled-name='weir_set_allocator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_set_allocator'>
      <parameter type-id='a55a481a' name='allocator'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_realloc' mangled-name='weir_realloc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_realloc'>
      <parameter type-id='eaa32e2f' name='memory'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_malloc' mangled-name='weir_malloc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_malloc'>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_calloc' mangled-name='weir_calloc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_calloc'>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_strdup' mangled-name='weir_strdup' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_strdup'>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='weir_free' mangled-name='weir_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_free'>
      <parameter type-id='eaa32e2f' name='memory'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='696fd3b0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='options.c' language='LANG_C11'>
    <function-decl name='weir_options_copy' mangled-name='weir_options_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_options_copy'>
      <parameter type-id='eaa32e2f' name='copy'/>
      <parameter type-id='b59d7dce' name='size'/>
      <parameter type-id='eaa32e2f' name='options'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='recycler.c' language='LANG_C11'>
    <typedef-decl name='weir_recycler' type-id='46fc93da' id='242cbb25'/>
    <pointer-type-def type-id='242cbb25' size-in-bits='64' id='af88cf98'/>
    <class-decl name='weir_recycler' is-struct='yes' visibility='default' is-declaration-only='yes' id='46fc93da'/>
    <function-decl name='weir_recycler_get' mangled-name='weir_recycler_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_recycler_get'>
      <parameter type-id='af88cf98' name='recycler'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_recycler_put' mangled-name='weir_recycler_put' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_recycler_put'>
      <parameter type-id='af88cf98' name='recycler'/>
      <parameter type-id='eaa32e2f' name='object'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_recycler_clear' mangled-name='weir_recycler_clear' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_recycler_clear'>
      <parameter type-id='af88cf98' name='recycler'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='slot.c' language='LANG_C11'>
    <typedef-decl name='weir_slot' type-id='34251eef' id='4d395fe4'/>
    <qualified-type-def type-id='4d395fe4' const='yes' id='784ede74'/>
    <pointer-type-def type-id='784ede74' size-in-bits='64' id='c2280dfa'/>
    <pointer-type-def type-id='4d395fe4' size-in-bits='64' id='c411eb47'/>
    <class-decl name='weir_slot' is-struct='yes' visibility='default' is-declaration-only='yes' id='34251eef'/>
    <function-decl name='weir_slot_get' mangled-name='weir_slot_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_slot_get'>
      <parameter type-id='c2280dfa' name='slot'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_slot_set' mangled-name='weir_slot_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_slot_set'>
      <parameter type-id='c411eb47' name='slot'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_slot_clear' mangled-name='weir_slot_clear' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_slot_clear'>
      <parameter type-id='c411eb47' name='slot'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_slots_clear_thread' mangled-name='weir_slots_clear_thread' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_slots_clear_thread'>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='slot_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='30e548c6'/>
    <var-decl name='slot_table' type-id='30e548c6' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='acceptor.c' language='LANG_C11'>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <var-decl name='weir_accepted_type' type-id='3037d702' mangled-name='weir_accepted_type' visibility='default' elf-symbol-id='weir_accepted_type'/>
    <class-decl name='weir_handler' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e2d4015'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <class-decl name='weir_msg' is-struct='yes' visibility='default' is-declaration-only='yes' id='efb30274'/>
    <function-decl name='weir_accepted_peer_address' mangled-name='weir_accepted_peer_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_accepted_peer_address'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <parameter type-id='db2f6699' name='address'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <var-decl name='acceptor_handler' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='activation.c' language='LANG_C11'>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <function-decl name='weir_activation_fd' mangled-name='weir_activation_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_activation_fd'>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='b59d7dce' name='index'/>
      <parameter type-id='7292109c' name='fd'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='attempt.c' language='LANG_C11'>
    <typedef-decl name='weir_attempt' type-id='5542ef30' id='c8461061'/>
    <pointer-type-def type-id='c8461061' size-in-bits='64' id='4c4f5076'/>
    <function-decl name='weir_attempt_cancel' mangled-name='weir_attempt_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_attempt_cancel'>
      <parameter type-id='4c4f5076' name='attempt'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_attempt_release' mangled-name='weir_attempt_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_attempt_release'>
      <parameter type-id='4c4f5076' name='attempt'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='weir_attempt' is-struct='yes' visibility='default' is-declaration-only='yes' id='5542ef30'/>
  </abi-instr>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <typedef-decl name='weir_client_options' type-id='3fcf43e9' id='0e582bc6'/>
    <qualified-type-def type-id='0e582bc6' const='yes' id='767c3176'/>
    <pointer-type-def type-id='767c3176' size-in-bits='64' id='e181b3d4'/>
    <pointer-type-def type-id='4c4f5076' size-in-bits='64' id='7cdb80d4'/>
    <class-decl name='weir_client_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='3fcf43e9'/>
    <function-decl name='weir_connect' mangled-name='weir_connect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_connect'>
      <parameter type-id='e181b3d4' name='options'/>
      <parameter type-id='7cdb80d4' name='attempt'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='client_pool.c' language='LANG_C11'>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_client_pool' type-id='a765f337' id='73333a46'/>
    <typedef-decl name='weir_client_pool_options' type-id='8657f9c6' id='cbbe3e3f'/>
    <typedef-decl name='weir_connected' type-id='1c4da146' id='ead0324f'/>
    <typedef-decl name='weir_loop' type-id='138ff411' id='a0c38366'/>
    <qualified-type-def type-id='73333a46' const='yes' id='cca30b56'/>
    <pointer-type-def type-id='cca30b56' size-in-bits='64' id='a0ab1434'/>
    <qualified-type-def type-id='cbbe3e3f' const='yes' id='4383f6cf'/>
    <pointer-type-def type-id='4383f6cf' size-in-bits='64' id='2dbdaa7f'/>
    <qualified-type-def type-id='920d15be' const='yes' id='898d330e'/>
    <pointer-type-def type-id='898d330e' size-in-bits='64' id='ad4781ac'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='73333a46' size-in-bits='64' id='27d913ef'/>
    <pointer-type-def type-id='27d913ef' size-in-bits='64' id='7fba1f1f'/>
    <pointer-type-def type-id='ead0324f' size-in-bits='64' id='39f8091c'/>
    <pointer-type-def type-id='a0c38366' size-in-bits='64' id='369fbb99'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff411'/>
    <class-decl name='weir_client_pool_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='8657f9c6'/>
    <class-decl name='weir_client_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='a765f337'/>
    <function-decl name='weir_client_pool_new' mangled-name='weir_client_pool_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_client_pool_new'>
      <parameter type-id='2dbdaa7f' name='options'/>
      <parameter type-id='7fba1f1f' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_client_pool_free' mangled-name='weir_client_pool_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_client_pool_free'>
      <parameter type-id='27d913ef' name='pool'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_client_pool_loop' mangled-name='weir_client_pool_loop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_client_pool_loop'>
      <parameter type-id='a0ab1434' name='pool'/>
      <return type-id='369fbb99'/>
    </function-decl>
    <function-decl name='weir_client_pool_acquire' mangled-name='weir_client_pool_acquire' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_client_pool_acquire'>
      <parameter type-id='27d913ef' name='pool'/>
      <parameter type-id='39f8091c' name='done'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='7cdb80d4' name='attempt'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_client_pool_give_back' mangled-name='weir_client_pool_give_back' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_client_pool_give_back'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='1c4da146'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='ad4781ac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='hand_over.c' language='LANG_C11'>
    <typedef-decl name='weir_handover_options' type-id='1e1a1765' id='740d7692'/>
    <qualified-type-def type-id='740d7692' const='yes' id='d29a9222'/>
    <pointer-type-def type-id='d29a9222' size-in-bits='64' id='9153e298'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff412'/>
    <class-decl name='weir_handover_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='1e1a1765'/>
    <function-decl name='weir_hand_over' mangled-name='weir_hand_over' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_hand_over'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='9153e298' name='given'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='names.c' language='LANG_C11'>
    <typedef-decl name='weir_local_options' type-id='3c989003' id='3bbe5c7a'/>
    <typedef-decl name='weir_local_server' type-id='b88276ec' id='1e2f6027'/>
    <qualified-type-def type-id='3bbe5c7a' const='yes' id='c5e538aa'/>
    <pointer-type-def type-id='c5e538aa' size-in-bits='64' id='07d7f180'/>
    <pointer-type-def type-id='1e2f6027' size-in-bits='64' id='944da2ba'/>
    <pointer-type-def type-id='944da2ba' size-in-bits='64' id='0636e8b0'/>
    <class-decl name='weir_local_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='3c989003'/>
    <class-decl name='weir_local_server' is-struct='yes' visibility='default' is-declaration-only='yes' id='b88276ec'/>
    <function-decl name='weir_local_pair' mangled-name='weir_local_pair' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_local_pair'>
      <parameter type-id='07d7f180' name='given_one'/>
      <parameter type-id='07d7f180' name='given_other'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_local_listen' mangled-name='weir_local_listen' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_local_listen'>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='07d7f180' name='given'/>
      <parameter type-id='0636e8b0' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_local_server_free' mangled-name='weir_local_server_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_local_server_free'>
      <parameter type-id='944da2ba' name='server'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_local_connect' mangled-name='weir_local_connect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_local_connect'>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='07d7f180' name='given'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='process.c' language='LANG_C11'>
    <typedef-decl name='__pid_t' type-id='95e97e5e' id='3629bad8'/>
    <typedef-decl name='pid_t' type-id='3629bad8' id='587f89d2'/>
    <typedef-decl name='weir_process_options' type-id='6012f4c5' id='b7fad910'/>
    <qualified-type-def type-id='8fa04fd3' const='yes' id='0cc3a443'/>
    <pointer-type-def type-id='0cc3a443' size-in-bits='64' id='80fbd14b'/>
    <qualified-type-def type-id='b7fad910' const='yes' id='a8746e40'/>
    <pointer-type-def type-id='a8746e40' size-in-bits='64' id='9949d0de'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff413'/>
    <class-decl name='weir_process_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='6012f4c5'/>
    <function-decl name='weir_process_id' mangled-name='weir_process_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_process_id'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='587f89d2'/>
    </function-decl>
    <function-decl name='weir_spawn' mangled-name='weir_spawn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_spawn'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='9949d0de' name='given'/>
      <parameter type-id='3204ea76' name='channel'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='reconnect.c' language='LANG_C11'>
    <typedef-decl name='weir_backoff_options' type-id='174afd24' id='7080985d'/>
    <qualified-type-def type-id='7080985d' const='yes' id='5ad1694d'/>
    <pointer-type-def type-id='5ad1694d' size-in-bits='64' id='5ea8ed25'/>
    <class-decl name='weir_backoff_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='174afd24'/>
    <function-decl name='weir_reconnect' mangled-name='weir_reconnect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_reconnect'>
      <parameter type-id='e181b3d4' name='options'/>
      <parameter type-id='5ea8ed25' name='backoff'/>
      <parameter type-id='7cdb80d4' name='attempt'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='resolver.c' language='LANG_C11'>
    <typedef-decl name='weir_resolution' type-id='37bc0cc9' id='6c6bf18a'/>
    <typedef-decl name='weir_resolved' type-id='eb4fd53f' id='9222e3b0'/>
    <qualified-type-def type-id='6c6bf18a' const='yes' id='bcc5ac5a'/>
    <pointer-type-def type-id='bcc5ac5a' size-in-bits='64' id='9b2e7450'/>
    <pointer-type-def type-id='9222e3b0' size-in-bits='64' id='abfef15b'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff414'/>
    <class-decl name='weir_resolution' is-struct='yes' visibility='default' is-declaration-only='yes' id='37bc0cc9'/>
    <function-decl name='weir_system_resolve' mangled-name='weir_system_resolve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_system_resolve'>
      <parameter type-id='eaa32e2f' name='executor'/>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='80f4b756' name='host'/>
      <parameter type-id='abfef15b' name='resolved'/>
      <parameter type-id='eaa32e2f' name='resolved_arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='eb4fd53f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9b2e7450'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='serve.c' language='LANG_C11'>
    <typedef-decl name='weir_server_options' type-id='83add63d' id='78acd80a'/>
    <qualified-type-def type-id='78acd80a' const='yes' id='e8e95a9a'/>
    <pointer-type-def type-id='e8e95a9a' size-in-bits='64' id='5759c310'/>
    <class-decl name='weir_server_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='83add63d'/>
    <function-decl name='weir_serve' mangled-name='weir_serve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_serve'>
      <parameter type-id='5759c310' name='given'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='server.c' language='LANG_C11'>
    <typedef-decl name='weir_server' type-id='5f8058e0' id='51b58183'/>
    <qualified-type-def type-id='51b58183' const='yes' id='baff57d3'/>
    <pointer-type-def type-id='baff57d3' size-in-bits='64' id='58f77cfb'/>
    <pointer-type-def type-id='51b58183' size-in-bits='64' id='7a92afc6'/>
    <pointer-type-def type-id='7a92afc6' size-in-bits='64' id='e0eaf084'/>
    <function-decl name='weir_server_start' mangled-name='weir_server_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_server_start'>
      <parameter type-id='5759c310' name='given'/>
      <parameter type-id='e0eaf084' name='server'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_server_free' mangled-name='weir_server_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_server_free'>
      <parameter type-id='7a92afc6' name='server'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_server_address' mangled-name='weir_server_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_server_address'>
      <parameter type-id='58f77cfb' name='server'/>
      <return type-id='4e0a5696'/>
    </function-decl>
    <function-decl name='weir_server_share_budget' mangled-name='weir_server_share_budget' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_server_share_budget'>
      <parameter type-id='7a92afc6' name='server'/>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_server_fd' mangled-name='weir_server_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_server_fd'>
      <parameter type-id='7a92afc6' name='server'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <class-decl name='weir_server' is-struct='yes' visibility='default' is-declaration-only='yes' id='5f8058e0'/>
  </abi-instr>
  <abi-instr address-size='64' path='server_drain.c' language='LANG_C11'>
    <typedef-decl name='__uint64_t' type-id='f0981eed' id='8910171f'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='weir_callback' type-id='2922fb19' id='2dfd91c3'/>
    <pointer-type-def type-id='2dfd91c3' size-in-bits='64' id='d4bbbafa'/>
    <function-decl name='weir_server_drain' mangled-name='weir_server_drain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_server_drain'>
      <parameter type-id='7a92afc6' name='server'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <parameter type-id='d4bbbafa' name='done'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='2922fb19'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='take_over.c' language='LANG_C11'>
    <function-decl name='weir_take_over' mangled-name='weir_take_over' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_take_over'>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='datagram.c' language='LANG_C11'>
    <var-decl name='weir_datagram_type' type-id='3037d702' mangled-name='weir_datagram_type' visibility='default' elf-symbol-id='weir_datagram_type'/>
    <var-decl name='weir_datagram_batch_type' type-id='3037d702' mangled-name='weir_datagram_batch_type' visibility='default' elf-symbol-id='weir_datagram_batch_type'/>
  </abi-instr>
  <abi-instr address-size='64' path='multicast.c' language='LANG_C11'>
    <function-decl name='weir_udp_join' mangled-name='weir_udp_join' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_udp_join'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='80f4b756' name='group'/>
      <parameter type-id='80f4b756' name='interface'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_udp_leave' mangled-name='weir_udp_leave' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_udp_leave'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='80f4b756' name='group'/>
      <parameter type-id='80f4b756' name='interface'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='open.c' language='LANG_C11'>
    <typedef-decl name='weir_udp_options' type-id='0efb0bbf' id='8c01e8d2'/>
    <qualified-type-def type-id='8c01e8d2' const='yes' id='f4da1c02'/>
    <pointer-type-def type-id='f4da1c02' size-in-bits='64' id='9b5a52f8'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff415'/>
    <class-decl name='weir_udp_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='0efb0bbf'/>
    <function-decl name='weir_udp_open' mangled-name='weir_udp_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_udp_open'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='9b5a52f8' name='options'/>
      <parameter type-id='3204ea76' name='channel'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='block.c' language='LANG_C11'>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_block' type-id='1296447c' id='005d5649'/>
    <typedef-decl name='weir_pool' type-id='8937b4f1' id='10ec2ec6'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='005d5649' const='yes' id='f2aa6179'/>
    <pointer-type-def type-id='f2aa6179' size-in-bits='64' id='553735a9'/>
    <pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='005d5649' size-in-bits='64' id='e593bd0a'/>
    <pointer-type-def type-id='10ec2ec6' size-in-bits='64' id='03d42579'/>
    <function-decl name='weir_block_new' mangled-name='weir_block_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_block_new'>
      <parameter type-id='03d42579' name='pool'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='e593bd0a'/>
    </function-decl>
    <function-decl name='weir_block_for_library' mangled-name='weir_block_for_library' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_block_for_library'>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='e593bd0a'/>
    </function-decl>
    <function-decl name='weir_block_wrap' mangled-name='weir_block_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_block_wrap'>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='size'/>
      <parameter type-id='b7f9d8e6' name='release'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='e593bd0a'/>
    </function-decl>
    <function-decl name='weir_block_retain' mangled-name='weir_block_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_block_retain'>
      <parameter type-id='e593bd0a' name='block'/>
      <return type-id='e593bd0a'/>
    </function-decl>
    <function-decl name='weir_block_release' mangled-name='weir_block_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_block_release'>
      <parameter type-id='e593bd0a' name='block'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_block_data' mangled-name='weir_block_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_block_data'>
      <parameter type-id='553735a9' name='block'/>
      <return type-id='ae3e8ca6'/>
    </function-decl>
    <function-decl name='weir_block_capacity' mangled-name='weir_block_capacity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_block_capacity'>
      <parameter type-id='553735a9' name='block'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_block_is_shared' mangled-name='weir_block_is_shared' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_block_is_shared'>
      <parameter type-id='553735a9' name='block'/>
      <return type-id='c894953d'/>
    </function-decl>
    <class-decl name='weir_block' is-struct='yes' visibility='default' is-declaration-only='yes' id='1296447c'/>
    <class-decl name='weir_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='8937b4f1'/>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='buf.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='weir_layout' id='f54a7af2'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='weir_buf' type-id='56b620fc' id='fc0e08e5'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_layout' type-id='f54a7af2' id='9a38b7ce'/>
    <qualified-type-def type-id='65f1ff23' const='yes' id='438603b3'/>
    <pointer-type-def type-id='438603b3' size-in-bits='64' id='e4f7a9db'/>
    <pointer-type-def type-id='ae3e8ca6' size-in-bits='64' id='d8774064'/>
    <pointer-type-def type-id='fc0e08e5' size-in-bits='64' id='f049bcfa'/>
    <class-decl name='weir_buf' is-struct='yes' visibility='default' is-declaration-only='yes' id='56b620fc'/>
    <class-decl name='weir_bytes' is-struct='yes' visibility='default' is-declaration-only='yes' id='10a633f6'/>
    <function-decl name='weir_buf_ensure' mangled-name='weir_buf_ensure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_ensure'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_append' mangled-name='weir_buf_append' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_append'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_append_bytes' mangled-name='weir_buf_append_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_append_bytes'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_vprintf' mangled-name='weir_buf_vprintf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_vprintf'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter type-id='b7f2d5e6' name='arguments'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_printf' mangled-name='weir_buf_printf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_printf'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_edit' mangled-name='weir_buf_edit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_edit'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='d8774064' name='data'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_set' mangled-name='weir_buf_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_set'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_set_uint' mangled-name='weir_buf_set_uint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_set_uint'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9c313c2d' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_set_int' mangled-name='weir_buf_set_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_set_int'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9da381c4' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_set_float' mangled-name='weir_buf_set_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_set_float'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='a0eb0f08' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_truncate' mangled-name='weir_buf_truncate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_truncate'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_buf_compact' mangled-name='weir_buf_compact' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_compact'>
      <parameter type-id='f049bcfa' name='buf'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='bytes.c' language='LANG_C11'>
    <pointer-type-def type-id='65f1ff23' size-in-bits='64' id='ec6f7bfc'/>
    <class-decl name='weir_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='8937b4f2'/>
    <function-decl name='weir_bytes_find' mangled-name='weir_bytes_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_find'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='b59d7dce' name='from'/>
      <parameter type-id='eaa32e2f' name='needle'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_bytes_worth_sharing' mangled-name='weir_bytes_worth_sharing' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_worth_sharing'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_bytes_copy' mangled-name='weir_bytes_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_copy'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='03d42579' name='pool'/>
      <parameter type-id='ec6f7bfc' name='copy'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_keep' mangled-name='weir_bytes_keep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_keep'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='ec6f7bfc' name='kept'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_hex_dump' mangled-name='weir_bytes_hex_dump' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_hex_dump'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='26a90f95' name='text'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='cache.c' language='LANG_C11'>
    <pointer-type-def type-id='e67f1c8d' size-in-bits='64' id='347bc2dd'/>
    <function-decl name='weir_pool_trim' mangled-name='weir_pool_trim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pool_trim'>
      <parameter type-id='03d42579' name='pool'/>
      <parameter type-id='9c313c2d' name='now_ms'/>
      <return type-id='c894953d'/>
    </function-decl>
    <class-decl name='cache' is-struct='yes' visibility='default' is-declaration-only='yes' id='e67f1c8d'/>
    <var-decl name='cache_recent' type-id='347bc2dd' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='composite.c' language='LANG_C11'>
    <typedef-decl name='weir_composite' type-id='c2772956' id='36a771db'/>
    <qualified-type-def type-id='36a771db' const='yes' id='5328daeb'/>
    <pointer-type-def type-id='5328daeb' size-in-bits='64' id='aa505dd3'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='36a771db' size-in-bits='64' id='c7e2052c'/>
    <class-decl name='weir_composite' is-struct='yes' visibility='default' is-declaration-only='yes' id='c2772956'/>
    <function-decl name='weir_composite_release' mangled-name='weir_composite_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_release'>
      <parameter type-id='c7e2052c' name='composite'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_composite_append' mangled-name='weir_composite_append' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_append'>
      <parameter type-id='c7e2052c' name='composite'/>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_composite_skip' mangled-name='weir_composite_skip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_skip'>
      <parameter type-id='c7e2052c' name='composite'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_composite_slice' mangled-name='weir_composite_slice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_slice'>
      <parameter type-id='aa505dd3' name='composite'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='c7e2052c' name='slice'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_composite_peek' mangled-name='weir_composite_peek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_peek'>
      <parameter type-id='aa505dd3' name='composite'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='eaa32e2f' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_composite_read' mangled-name='weir_composite_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_read'>
      <parameter type-id='c7e2052c' name='composite'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='eaa32e2f' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_composite_peek_uint' mangled-name='weir_composite_peek_uint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_peek_uint'>
      <parameter type-id='aa505dd3' name='composite'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='5d6479ae' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_composite_read_uint' mangled-name='weir_composite_read_uint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_read_uint'>
      <parameter type-id='c7e2052c' name='composite'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='5d6479ae' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_composite_join' mangled-name='weir_composite_join' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_join'>
      <parameter type-id='c7e2052c' name='composite'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='ec6f7bfc' name='front'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_composite_find' mangled-name='weir_composite_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_find'>
      <parameter type-id='aa505dd3' name='composite'/>
      <parameter type-id='b59d7dce' name='from'/>
      <parameter type-id='eaa32e2f' name='needle'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='file.c' language='LANG_C11'>
    <typedef-decl name='weir_file' type-id='0d74c2bd' id='70b1b8ce'/>
    <typedef-decl name='weir_file_range' type-id='958885f3' id='a4f6cf18'/>
    <qualified-type-def type-id='70b1b8ce' const='yes' id='e521051e'/>
    <pointer-type-def type-id='e521051e' size-in-bits='64' id='e6fb30dc'/>
    <qualified-type-def type-id='a4f6cf18' const='yes' id='8cac52a8'/>
    <pointer-type-def type-id='8cac52a8' size-in-bits='64' id='f545e2a6'/>
    <pointer-type-def type-id='9efbfb11' size-in-bits='64' id='b9b212f5'/>
    <pointer-type-def type-id='70b1b8ce' size-in-bits='64' id='a6640a5d'/>
    <pointer-type-def type-id='a6640a5d' size-in-bits='64' id='667c7955'/>
    <pointer-type-def type-id='a4f6cf18' size-in-bits='64' id='47406ea3'/>
    <class-decl name='weir_file_range' is-struct='yes' visibility='default' is-declaration-only='yes' id='958885f3'/>
    <class-decl name='weir_file' is-struct='yes' visibility='default' is-declaration-only='yes' id='0d74c2bd'/>
    <function-decl name='weir_file_adopt' mangled-name='weir_file_adopt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_adopt'>
      <parameter type-id='95e97e5e' name='fd'/>
      <parameter type-id='667c7955' name='file'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_file_open' mangled-name='weir_file_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_open'>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='667c7955' name='file'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_file_retain' mangled-name='weir_file_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_retain'>
      <parameter type-id='a6640a5d' name='file'/>
      <return type-id='a6640a5d'/>
    </function-decl>
    <function-decl name='weir_file_release' mangled-name='weir_file_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_release'>
      <parameter type-id='a6640a5d' name='file'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_file_spare_descriptor' mangled-name='weir_file_spare_descriptor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_spare_descriptor'>
      <parameter type-id='a6640a5d' name='file'/>
      <parameter type-id='b9b212f5' name='reopen'/>
      <parameter type-id='b7f9d8e6' name='release'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_file_fd' mangled-name='weir_file_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_fd'>
      <parameter type-id='e6fb30dc' name='file'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_file_size' mangled-name='weir_file_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_size'>
      <parameter type-id='e6fb30dc' name='file'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_file_range_read' mangled-name='weir_file_range_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_range_read'>
      <parameter type-id='47406ea3' name='range'/>
      <parameter type-id='b59d7dce' name='max_len'/>
      <parameter type-id='f049bcfa' name='buf'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_file_range_map' mangled-name='weir_file_range_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_range_map'>
      <parameter type-id='f545e2a6' name='range'/>
      <parameter type-id='ec6f7bfc' name='bytes'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='9efbfb11'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='pool.c' language='LANG_C11'>
    <typedef-decl name='weir_pool_options' type-id='91fb9a84' id='e7d142bf'/>
    <qualified-type-def type-id='e7d142bf' const='yes' id='4fe6062f'/>
    <pointer-type-def type-id='4fe6062f' size-in-bits='64' id='cc1b79df'/>
    <pointer-type-def type-id='03d42579' size-in-bits='64' id='59f6c1a9'/>
    <class-decl name='weir_pool_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='91fb9a84'/>
    <function-decl name='weir_pool_default' mangled-name='weir_pool_default' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pool_default'>
      <return type-id='03d42579'/>
    </function-decl>
    <function-decl name='weir_pool_new' mangled-name='weir_pool_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pool_new'>
      <parameter type-id='cc1b79df' name='options'/>
      <parameter type-id='59f6c1a9' name='pool'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pool_retain' mangled-name='weir_pool_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pool_retain'>
      <parameter type-id='03d42579' name='pool'/>
      <return type-id='03d42579'/>
    </function-decl>
    <function-decl name='weir_pool_release' mangled-name='weir_pool_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pool_release'>
      <parameter type-id='03d42579' name='pool'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <var-decl name='pool_default' type-id='10ec2ec6' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='stats.c' language='LANG_C11'>
    <typedef-decl name='weir_pool_class_stats' type-id='09b83db2' id='58874a8d'/>
    <typedef-decl name='weir_pool_stats' type-id='0012cba9' id='8660bf66'/>
    <pointer-type-def type-id='58874a8d' size-in-bits='64' id='54350590'/>
    <pointer-type-def type-id='8660bf66' size-in-bits='64' id='a1b11381'/>
    <class-decl name='weir_pool_stats' is-struct='yes' visibility='default' is-declaration-only='yes' id='0012cba9'/>
    <class-decl name='weir_pool_class_stats' is-struct='yes' visibility='default' is-declaration-only='yes' id='09b83db2'/>
    <function-decl name='weir_pool_get_stats' mangled-name='weir_pool_get_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pool_get_stats'>
      <parameter type-id='03d42579' name='pool'/>
      <parameter type-id='a1b11381' name='stats'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_pool_get_class_stats' mangled-name='weir_pool_get_class_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pool_get_class_stats'>
      <parameter type-id='03d42579' name='pool'/>
      <parameter type-id='b59d7dce' name='index'/>
      <parameter type-id='54350590' name='stats'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='utf8.c' language='LANG_C11'>
    <typedef-decl name='weir_utf8' type-id='c1b9227c' id='287d54af'/>
    <pointer-type-def type-id='287d54af' size-in-bits='64' id='4c41841a'/>
    <class-decl name='weir_utf8' is-struct='yes' visibility='default' is-declaration-only='yes' id='c1b9227c'/>
    <function-decl name='weir_utf8_feed' mangled-name='weir_utf8_feed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_utf8_feed'>
      <parameter type-id='4c41841a' name='state'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='watch.c' language='LANG_C11'>
    <function-decl name='weir_report_leaks' mangled-name='weir_report_leaks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_report_leaks'>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='account.c' language='LANG_C11'>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <function-decl name='weir_ctx_set_memory' mangled-name='weir_ctx_set_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_set_memory'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='b59d7dce' name='bytes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
  </abi-instr>
  <abi-instr address-size='64' path='attribute.c' language='LANG_C11'>
    <typedef-decl name='weir_attribute' type-id='1651b9e9' id='f6532578'/>
    <qualified-type-def type-id='f6532578' const='yes' id='c0a56b08'/>
    <pointer-type-def type-id='c0a56b08' size-in-bits='64' id='6667a686'/>
    <class-decl name='weir_attribute' is-struct='yes' visibility='default' is-declaration-only='yes' id='1651b9e9'/>
    <function-decl name='weir_channel_set_attribute' mangled-name='weir_channel_set_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_set_attribute'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='6667a686' name='key'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_attribute' mangled-name='weir_channel_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_attribute'>
      <parameter type-id='80fbd14b' name='channel'/>
      <parameter type-id='6667a686' name='key'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='loop_side.c' language='LANG_C11'>
    <var-decl name='adapter_error_type' type-id='3037d702' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='offload.c' language='LANG_C11'>
    <typedef-decl name='weir_executor' type-id='6606249e' id='d5dee305'/>
    <typedef-decl name='weir_work' type-id='9efbfb11' id='e94758a5'/>
    <typedef-decl name='weir_work_done' type-id='e84c0b75' id='fadd8216'/>
    <pointer-type-def type-id='d5dee305' size-in-bits='64' id='08459684'/>
    <pointer-type-def type-id='e94758a5' size-in-bits='64' id='9c14b904'/>
    <pointer-type-def type-id='fadd8216' size-in-bits='64' id='826fa917'/>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6606249e'/>
    <function-decl name='weir_ctx_offload' mangled-name='weir_ctx_offload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_offload'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='08459684' name='executor'/>
      <parameter type-id='9c14b904' name='work'/>
      <parameter type-id='826fa917' name='done'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='e84c0b75'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='carrier.c' language='LANG_C11'>
    <typedef-decl name='weir_carrier_options' type-id='ca14f3dc' id='1d859089'/>
    <typedef-decl name='weir_setup' type-id='6b060dea' id='257074c5'/>
    <qualified-type-def type-id='1d859089' const='yes' id='07114f59'/>
    <pointer-type-def type-id='07114f59' size-in-bits='64' id='93401209'/>
    <qualified-type-def type-id='86671935' const='yes' id='871f0d25'/>
    <pointer-type-def type-id='871f0d25' size-in-bits='64' id='c4e18e9d'/>
    <pointer-type-def type-id='1c87e4e4' size-in-bits='64' id='b7ed304a'/>
    <pointer-type-def type-id='4947e5c6' size-in-bits='64' id='21047d20'/>
    <pointer-type-def type-id='d8bf9f1a' size-in-bits='64' id='65a79890'/>
    <pointer-type-def type-id='257074c5' size-in-bits='64' id='4a683e62'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff416'/>
    <class-decl name='weir_carrier_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='ca14f3dc'/>
    <function-decl name='weir_channel_open' mangled-name='weir_channel_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_open'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='93401209' name='given'/>
      <parameter type-id='65a79890' name='carrier'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_carrier_end_is_held' mangled-name='weir_carrier_end_is_held' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_carrier_end_is_held'>
      <parameter type-id='c4e18e9d' name='carrier'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_carrier_set_unacknowledged' mangled-name='weir_carrier_set_unacknowledged' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_carrier_set_unacknowledged'>
      <parameter type-id='d8bf9f1a' name='carrier'/>
      <parameter type-id='b59d7dce' name='bytes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_carrier_start' mangled-name='weir_carrier_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_carrier_start'>
      <parameter type-id='d8bf9f1a' name='carrier'/>
      <parameter type-id='4a683e62' name='setup'/>
      <parameter type-id='b7ed304a' name='handler'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_carrier_feed' mangled-name='weir_carrier_feed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_carrier_feed'>
      <parameter type-id='d8bf9f1a' name='carrier'/>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_carrier_end_input' mangled-name='weir_carrier_end_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_carrier_end_input'>
      <parameter type-id='d8bf9f1a' name='carrier'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_carrier_defer' mangled-name='weir_carrier_defer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_carrier_defer'>
      <parameter type-id='d8bf9f1a' name='carrier'/>
      <parameter type-id='21047d20' name='hook'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_channel_multiplex' mangled-name='weir_channel_multiplex' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_multiplex'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_channel_parent' mangled-name='weir_channel_parent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_parent'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='e5294d58'/>
    </function-decl>
    <function-type size-in-bits='64' id='6b060dea'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='4947e5c6'>
      <parameter type-id='d8bf9f1a'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='context.c' language='LANG_C11'>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff417'/>
    <class-decl name='weir_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='8937b4f3'/>
    <function-decl name='weir_ctx_state' mangled-name='weir_ctx_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_state'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_ctx_arg' mangled-name='weir_ctx_arg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_arg'>
      <parameter type-id='c4e18e9d' name='ctx'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_ctx_copy_options' mangled-name='weir_ctx_copy_options' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_copy_options'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='eaa32e2f' name='copy'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_channel' mangled-name='weir_ctx_channel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_channel'>
      <parameter type-id='c4e18e9d' name='ctx'/>
      <return type-id='e5294d58'/>
    </function-decl>
    <function-decl name='weir_ctx_loop' mangled-name='weir_ctx_loop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_loop'>
      <parameter type-id='c4e18e9d' name='ctx'/>
      <return type-id='369fbb99'/>
    </function-decl>
    <function-decl name='weir_ctx_pool' mangled-name='weir_ctx_pool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_pool'>
      <parameter type-id='c4e18e9d' name='ctx'/>
      <return type-id='03d42579'/>
    </function-decl>
    <function-decl name='weir_ctx_name' mangled-name='weir_ctx_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_name'>
      <parameter type-id='c4e18e9d' name='ctx'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='weir_ctx_start_timer' mangled-name='weir_ctx_start_timer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_start_timer'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='9c313c2d' name='delay_ms'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_ctx_stop_timer' mangled-name='weir_ctx_stop_timer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_stop_timer'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='credentials.c' language='LANG_C11'>
    <typedef-decl name='weir_credentials' type-id='a4ce106b' id='242660be'/>
    <pointer-type-def type-id='242660be' size-in-bits='64' id='9889d95b'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <class-decl name='weir_credentials' is-struct='yes' visibility='default' is-declaration-only='yes' id='a4ce106b'/>
    <function-decl name='weir_channel_peer_credentials' mangled-name='weir_channel_peer_credentials' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_peer_credentials'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='9889d95b' name='credentials'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='delivery.c' language='LANG_C11'>
    <function-decl name='weir_channel_delivered_bytes' mangled-name='weir_channel_delivered_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_delivered_bytes'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='adopt.c' language='LANG_C11'>
    <typedef-decl name='weir_adopt_options' type-id='f348d38e' id='0aff0d13'/>
    <qualified-type-def type-id='0aff0d13' const='yes' id='e74fb703'/>
    <pointer-type-def type-id='e74fb703' size-in-bits='64' id='4b7d558b'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff418'/>
    <class-decl name='weir_adopt_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='f348d38e'/>
    <function-decl name='weir_channel_adopt' mangled-name='weir_channel_adopt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_adopt'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='95e97e5e' name='input_fd'/>
      <parameter type-id='95e97e5e' name='output_fd'/>
      <parameter type-id='4b7d558b' name='given'/>
      <parameter type-id='3204ea76' name='channel'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <var-decl name='weir_descriptor_type' type-id='3037d702' mangled-name='weir_descriptor_type' visibility='default' elf-symbol-id='weir_descriptor_type'/>
  </abi-instr>
  <abi-instr address-size='64' path='drain.c' language='LANG_C11'>
    <function-decl name='weir_ctx_hold_drain' mangled-name='weir_ctx_hold_drain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_hold_drain'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='c894953d' name='holds'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_channel_drain_ms' mangled-name='weir_channel_drain_ms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_drain_ms'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_channel_unread_bytes' mangled-name='weir_channel_unread_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_unread_bytes'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='dump.c' language='LANG_C11'>
    <function-decl name='weir_channel_dump' mangled-name='weir_channel_dump' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_dump'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='f049bcfa' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='embedded.c' language='LANG_C11'>
    <typedef-decl name='weir_embedded' type-id='6b2eeac1' id='7d7c1eb2'/>
    <typedef-decl name='weir_embedded_options' type-id='d8382314' id='f64a6a63'/>
    <qualified-type-def type-id='f64a6a63' const='yes' id='6a4ec8f3'/>
    <pointer-type-def type-id='6a4ec8f3' size-in-bits='64' id='33062d9b'/>
    <pointer-type-def type-id='7d7c1eb2' size-in-bits='64' id='57edc609'/>
    <pointer-type-def type-id='57edc609' size-in-bits='64' id='8e4ee919'/>
    <pointer-type-def type-id='f9ed7e69' size-in-bits='64' id='fd58f5e2'/>
    <class-decl name='weir_embedded_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='d8382314'/>
    <class-decl name='weir_embedded' is-struct='yes' visibility='default' is-declaration-only='yes' id='6b2eeac1'/>
    <function-decl name='weir_embedded_advance' mangled-name='weir_embedded_advance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_advance'>
      <parameter type-id='57edc609' name='embedded'/>
      <parameter type-id='9c313c2d' name='ms'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_embedded_new' mangled-name='weir_embedded_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_new'>
      <parameter type-id='33062d9b' name='given'/>
      <parameter type-id='8e4ee919' name='embedded'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_embedded_free' mangled-name='weir_embedded_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_free'>
      <parameter type-id='57edc609' name='embedded'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_embedded_channel' mangled-name='weir_embedded_channel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_channel'>
      <parameter type-id='57edc609' name='embedded'/>
      <return type-id='e5294d58'/>
    </function-decl>
    <function-decl name='weir_embedded_feed' mangled-name='weir_embedded_feed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_feed'>
      <parameter type-id='57edc609' name='embedded'/>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_embedded_feed_data' mangled-name='weir_embedded_feed_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_feed_data'>
      <parameter type-id='57edc609' name='embedded'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_embedded_end_input' mangled-name='weir_embedded_end_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_end_input'>
      <parameter type-id='57edc609' name='embedded'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_embedded_take_read' mangled-name='weir_embedded_take_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_take_read'>
      <parameter type-id='57edc609' name='embedded'/>
      <parameter type-id='fd58f5e2' name='kept'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_embedded_take_event' mangled-name='weir_embedded_take_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_take_event'>
      <parameter type-id='57edc609' name='embedded'/>
      <parameter type-id='fd58f5e2' name='kept'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_embedded_take_write' mangled-name='weir_embedded_take_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_take_write'>
      <parameter type-id='57edc609' name='embedded'/>
      <parameter type-id='fd58f5e2' name='kept'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_embedded_take_output' mangled-name='weir_embedded_take_output' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_take_output'>
      <parameter type-id='57edc609' name='embedded'/>
      <parameter type-id='f049bcfa' name='output'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_embedded_take_error' mangled-name='weir_embedded_take_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_take_error'>
      <parameter type-id='57edc609' name='embedded'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_embedded_output_ended' mangled-name='weir_embedded_output_ended' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_embedded_output_ended'>
      <parameter type-id='57edc609' name='embedded'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='failure.c' language='LANG_C11'>
    <function-decl name='weir_ctx_fire_error' mangled-name='weir_ctx_fire_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_fire_error'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='ad4781ac' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_report' mangled-name='weir_ctx_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_report'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='95e97e5e' name='code'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='flow.c' language='LANG_C11'>
    <function-decl name='weir_channel_is_writable' mangled-name='weir_channel_is_writable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_is_writable'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_channel_pending_bytes' mangled-name='weir_channel_pending_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_pending_bytes'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_ctx_set_held' mangled-name='weir_ctx_set_held' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_set_held'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='b59d7dce' name='bytes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_channel_pace' mangled-name='weir_channel_pace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_pace'>
      <parameter type-id='e5294d58' name='source'/>
      <parameter type-id='e5294d58' name='sink'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='inbound.c' language='LANG_C11'>
    <var-decl name='weir_drain_event' type-id='3037d702' mangled-name='weir_drain_event' visibility='default' elf-symbol-id='weir_drain_event'/>
    <function-decl name='weir_ctx_fire_read' mangled-name='weir_ctx_fire_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_fire_read'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_fire_read_complete' mangled-name='weir_ctx_fire_read_complete' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_fire_read_complete'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_fire_event' mangled-name='weir_ctx_fire_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_fire_event'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='f9ed7e69' name='event'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_fire_event' mangled-name='weir_channel_fire_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_fire_event'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='f9ed7e69' name='event'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_fire_input_end' mangled-name='weir_ctx_fire_input_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_fire_input_end'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='initializer.c' language='LANG_C11'>
    <typedef-decl name='weir_initializer_options' type-id='4d816a14' id='a8a11969'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <qualified-type-def type-id='a8a11969' const='yes' id='718a7cb9'/>
    <pointer-type-def type-id='718a7cb9' size-in-bits='64' id='50021b69'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_initializer_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='4d816a14'/>
    <function-decl name='weir_initializer' mangled-name='weir_initializer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_initializer'>
      <parameter type-id='50021b69' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='marker.c' language='LANG_C11'>
    <var-decl name='weir_marker_type' type-id='3037d702' mangled-name='weir_marker_type' visibility='default' elf-symbol-id='weir_marker_type'/>
    <function-decl name='weir_marker_reached' mangled-name='weir_marker_reached' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_marker_reached'>
      <parameter type-id='f9ed7e69' name='marker'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_ctx_mark' mangled-name='weir_ctx_mark' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_mark'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='d4bbbafa' name='callback'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <typedef-decl name='weir_msg_queue' type-id='1a7e2e1c' id='98aa0065'/>
    <qualified-type-def type-id='98aa0065' const='yes' id='7be2ca75'/>
    <pointer-type-def type-id='7be2ca75' size-in-bits='64' id='6504938d'/>
    <pointer-type-def type-id='98aa0065' size-in-bits='64' id='95d3ad7a'/>
    <var-decl name='weir_bytes_type' type-id='3037d702' mangled-name='weir_bytes_type' visibility='default' elf-symbol-id='weir_bytes_type'/>
    <var-decl name='weir_composite_type' type-id='3037d702' mangled-name='weir_composite_type' visibility='default' elf-symbol-id='weir_composite_type'/>
    <var-decl name='weir_file_range_type' type-id='3037d702' mangled-name='weir_file_range_type' visibility='default' elf-symbol-id='weir_file_range_type'/>
    <class-decl name='weir_msg_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='1a7e2e1c'/>
    <function-decl name='weir_msg_size' mangled-name='weir_msg_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_size'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_msg_keep' mangled-name='weir_msg_keep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_keep'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <parameter type-id='fd58f5e2' name='kept'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_msg_release' mangled-name='weir_msg_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_release'>
      <parameter type-id='fd58f5e2' name='kept'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_msg_queue_overhead_bytes' mangled-name='weir_msg_queue_overhead_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_queue_overhead_bytes'>
      <parameter type-id='6504938d' name='queue'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_msg_queue_push' mangled-name='weir_msg_queue_push' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_queue_push'>
      <parameter type-id='95d3ad7a' name='queue'/>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_msg_queue_peek' mangled-name='weir_msg_queue_peek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_queue_peek'>
      <parameter type-id='6504938d' name='queue'/>
      <return type-id='f9ed7e69'/>
    </function-decl>
    <function-decl name='weir_msg_queue_pop' mangled-name='weir_msg_queue_pop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_queue_pop'>
      <parameter type-id='95d3ad7a' name='queue'/>
      <parameter type-id='fd58f5e2' name='kept'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_msg_queue_clear' mangled-name='weir_msg_queue_clear' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_queue_clear'>
      <parameter type-id='95d3ad7a' name='queue'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='misuse.c' language='LANG_C11'>
    <var-decl name='misuse_running_stand_in' type-id='80fbd14b' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='outbound.c' language='LANG_C11'>
    <function-decl name='weir_ctx_write' mangled-name='weir_ctx_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_write'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_write_data' mangled-name='weir_ctx_write_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_write_data'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_write_text' mangled-name='weir_ctx_write_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_write_text'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_printf' mangled-name='weir_ctx_printf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_printf'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_flush' mangled-name='weir_ctx_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_flush'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_shutdown' mangled-name='weir_ctx_shutdown' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_shutdown'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ctx_close' mangled-name='weir_ctx_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_close'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='pause.c' language='LANG_C11'>
    <function-decl name='weir_ctx_pause' mangled-name='weir_ctx_pause' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_pause'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_ctx_resume' mangled-name='weir_ctx_resume' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_resume'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_ctx_is_paused' mangled-name='weir_ctx_is_paused' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_is_paused'>
      <parameter type-id='c4e18e9d' name='ctx'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='peer_wait.c' language='LANG_C11'>
    <typedef-decl name='weir_peer_wait' type-id='c68275f5' id='4aa736b4'/>
    <pointer-type-def type-id='4aa736b4' size-in-bits='64' id='5f8098e5'/>
    <class-decl name='weir_peer_wait' is-struct='yes' visibility='default' is-declaration-only='yes' id='c68275f5'/>
    <function-decl name='weir_peer_wait_check' mangled-name='weir_peer_wait_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_peer_wait_check'>
      <parameter type-id='5f8098e5' name='stored'/>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='9c313c2d' name='since_ms'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='pipeline.c' language='LANG_C11'>
    <qualified-type-def type-id='901392a6' const='yes' id='1e37de96'/>
    <pointer-type-def type-id='1e37de96' size-in-bits='64' id='4df3a1f4'/>
    <function-decl name='weir_ctx_fire_active' mangled-name='weir_ctx_fire_active' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_fire_active'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pipeline_add_all' mangled-name='weir_pipeline_add_all' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_add_all'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='4df3a1f4' name='stages'/>
      <parameter type-id='b59d7dce' name='count'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pipeline_build' mangled-name='weir_pipeline_build' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_build'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='4a683e62' name='setup'/>
      <parameter type-id='b7ed304a' name='handler'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pipeline_add_first' mangled-name='weir_pipeline_add_first' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_add_first'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='901392a6' name='stage'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pipeline_add_before' mangled-name='weir_pipeline_add_before' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_add_before'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='901392a6' name='stage'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pipeline_add_after' mangled-name='weir_pipeline_add_after' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_add_after'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='901392a6' name='stage'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pipeline_replace' mangled-name='weir_pipeline_replace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_replace'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='901392a6' name='stage'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pipeline_remove' mangled-name='weir_pipeline_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_remove'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pipeline_find' mangled-name='weir_pipeline_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_find'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='d8bf9f1a'/>
    </function-decl>
    <function-decl name='weir_pipeline_find_handler' mangled-name='weir_pipeline_find_handler' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_find_handler'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='b7ed304a' name='handler'/>
      <return type-id='d8bf9f1a'/>
    </function-decl>
    <function-decl name='weir_pipeline_find_state' mangled-name='weir_pipeline_find_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_find_state'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='b7ed304a' name='handler'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_pipeline_undecoded_bytes' mangled-name='weir_pipeline_undecoded_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pipeline_undecoded_bytes'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='remote.c' language='LANG_C11'>
    <typedef-decl name='weir_channel_task' type-id='16f8049a' id='f0c6d461'/>
    <pointer-type-def type-id='f0c6d461' size-in-bits='64' id='96c0fe2c'/>
    <function-decl name='weir_channel_write' mangled-name='weir_channel_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_write'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_write_data' mangled-name='weir_channel_write_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_write_data'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_write_text' mangled-name='weir_channel_write_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_write_text'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_printf' mangled-name='weir_channel_printf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_printf'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_mark' mangled-name='weir_channel_mark' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_mark'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='d4bbbafa' name='callback'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_flush' mangled-name='weir_channel_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_flush'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_shutdown' mangled-name='weir_channel_shutdown' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_shutdown'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_post' mangled-name='weir_channel_post' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_post'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='96c0fe2c' name='task'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_close' mangled-name='weir_channel_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_close'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_abort' mangled-name='weir_channel_abort' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_abort'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='95e97e5e' name='reason'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='16f8049a'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='scheduler.c' language='LANG_C11'>
    <typedef-decl name='weir_channel_visitor' type-id='6b060dea' id='e235c69e'/>
    <pointer-type-def type-id='e235c69e' size-in-bits='64' id='3da45167'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff419'/>
    <function-decl name='weir_loop_walk_channels' mangled-name='weir_loop_walk_channels' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_walk_channels'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='3da45167' name='visit'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='settings.c' language='LANG_C11'>
    <typedef-decl name='weir_channel_options' type-id='38983cab' id='05b1529a'/>
    <qualified-type-def type-id='05b1529a' const='yes' id='af882dca'/>
    <pointer-type-def type-id='af882dca' size-in-bits='64' id='336037a0'/>
    <class-decl name='weir_channel_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='38983cab'/>
    <function-decl name='weir_channel_configure' mangled-name='weir_channel_configure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_configure'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='336037a0' name='options'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='socket.c' language='LANG_C11'>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <function-decl name='weir_channel_local_address' mangled-name='weir_channel_local_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_local_address'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='db2f6699' name='address'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_peer_address' mangled-name='weir_channel_peer_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_peer_address'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='db2f6699' name='address'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_set_addresses' mangled-name='weir_channel_set_addresses' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_set_addresses'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='4e0a5696' name='local'/>
      <parameter type-id='4e0a5696' name='peer'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_set_socket_option' mangled-name='weir_channel_set_socket_option' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_set_socket_option'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='95e97e5e' name='level'/>
      <parameter type-id='95e97e5e' name='name'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channel_get_socket_option' mangled-name='weir_channel_get_socket_option' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_get_socket_option'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='95e97e5e' name='level'/>
      <parameter type-id='95e97e5e' name='name'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <parameter type-id='78c01427' name='size'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='state.c' language='LANG_C11'>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff41a'/>
    <function-decl name='weir_channel_retain' mangled-name='weir_channel_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_retain'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='e5294d58'/>
    </function-decl>
    <function-decl name='weir_channel_release' mangled-name='weir_channel_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_release'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_channel_id' mangled-name='weir_channel_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_id'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_channel_loop' mangled-name='weir_channel_loop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_loop'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='369fbb99'/>
    </function-decl>
    <function-decl name='weir_channel_is_open' mangled-name='weir_channel_is_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_is_open'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_channel_close_reason' mangled-name='weir_channel_close_reason' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_close_reason'>
      <parameter type-id='80fbd14b' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='stream.c' language='LANG_C11'>
    <function-decl name='weir_ctx_write_in_place' mangled-name='weir_ctx_write_in_place' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_write_in_place'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='ticket.c' language='LANG_C11'>
    <typedef-decl name='weir_ticket' type-id='8cffcefb' id='259e550c'/>
    <typedef-decl name='weir_ticket_done' type-id='d8c1820a' id='a8498fd5'/>
    <qualified-type-def type-id='f9ed7e69' const='yes' id='daa53ff9'/>
    <pointer-type-def type-id='daa53ff9' size-in-bits='64' id='05237929'/>
    <qualified-type-def type-id='259e550c' const='yes' id='26282bdc'/>
    <pointer-type-def type-id='26282bdc' size-in-bits='64' id='073d3442'/>
    <pointer-type-def type-id='259e550c' size-in-bits='64' id='ff3e886b'/>
    <pointer-type-def type-id='ff3e886b' size-in-bits='64' id='10707e53'/>
    <pointer-type-def type-id='a8498fd5' size-in-bits='64' id='0fe6c57a'/>
    <class-decl name='weir_ticket' is-struct='yes' visibility='default' is-declaration-only='yes' id='8cffcefb'/>
    <function-decl name='weir_ctx_ticket' mangled-name='weir_ctx_ticket' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_ticket'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='0fe6c57a' name='done'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='10707e53' name='made'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ticket_complete' mangled-name='weir_ticket_complete' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ticket_complete'>
      <parameter type-id='ff3e886b' name='ticket'/>
      <parameter type-id='95e97e5e' name='status'/>
      <parameter type-id='05237929' name='result'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_ticket_is_awaited' mangled-name='weir_ticket_is_awaited' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ticket_is_awaited'>
      <parameter type-id='073d3442' name='ticket'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-type size-in-bits='64' id='d8c1820a'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='f9ed7e69'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='tie.c' language='LANG_C11'>
    <typedef-decl name='weir_tie' type-id='b397aa03' id='2866a496'/>
    <pointer-type-def type-id='2866a496' size-in-bits='64' id='a85fcf33'/>
    <pointer-type-def type-id='a85fcf33' size-in-bits='64' id='27d3045b'/>
    <class-decl name='weir_tie' is-struct='yes' visibility='default' is-declaration-only='yes' id='b397aa03'/>
    <function-decl name='weir_tie_undo' mangled-name='weir_tie_undo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tie_undo'>
      <parameter type-id='a85fcf33' name='tie'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_ctx_tie' mangled-name='weir_ctx_tie' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_tie'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='d4bbbafa' name='gone'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='27d3045b' name='made'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='wait.c' language='LANG_C11'>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0c'/>
    <function-decl name='weir_channel_wait_writable' mangled-name='weir_channel_wait_writable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channel_wait_writable'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='words.c' language='LANG_C11'>
    <function-decl name='weir_ctx_fail' mangled-name='weir_ctx_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_fail'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='95e97e5e' name='code'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='yield.c' language='LANG_C11'>
    <function-decl name='weir_ctx_ask_share' mangled-name='weir_ctx_ask_share' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_ask_share'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='9c313c2d' name='work_ns'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_spend_share' mangled-name='weir_spend_share' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_spend_share'>
      <parameter type-id='9c313c2d' name='work_ns'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='delimiter.c' language='LANG_C11'>
    <typedef-decl name='weir_delimiter_options' type-id='65526dfd' id='0c349d2c'/>
    <qualified-type-def type-id='0c349d2c' const='yes' id='42d4da5c'/>
    <pointer-type-def type-id='42d4da5c' size-in-bits='64' id='ab13e7c2'/>
    <class-decl name='weir_delimiter_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='65526dfd'/>
    <function-decl name='weir_delimiter_decoder' mangled-name='weir_delimiter_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_delimiter_decoder'>
      <parameter type-id='ab13e7c2' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_delimiter_encoder' mangled-name='weir_delimiter_encoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_delimiter_encoder'>
      <parameter type-id='ab13e7c2' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fixed.c' language='LANG_C11'>
    <typedef-decl name='weir_fixed_options' type-id='76e44dee' id='186c2733'/>
    <qualified-type-def type-id='186c2733' const='yes' id='e61d7b03'/>
    <pointer-type-def type-id='e61d7b03' size-in-bits='64' id='6968e18b'/>
    <class-decl name='weir_fixed_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='76e44dee'/>
    <function-decl name='weir_fixed_decoder' mangled-name='weir_fixed_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_fixed_decoder'>
      <parameter type-id='6968e18b' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='length.c' language='LANG_C11'>
    <typedef-decl name='weir_length_decoder_options' type-id='990faff1' id='763cdbda'/>
    <typedef-decl name='weir_length_prepender_options' type-id='d9fac002' id='b4ce059d'/>
    <qualified-type-def type-id='763cdbda' const='yes' id='f22b66ca'/>
    <pointer-type-def type-id='f22b66ca' size-in-bits='64' id='1a52f2a0'/>
    <qualified-type-def type-id='b4ce059d' const='yes' id='98c3236d'/>
    <pointer-type-def type-id='98c3236d' size-in-bits='64' id='c23088c5'/>
    <class-decl name='weir_length_decoder_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='990faff1'/>
    <class-decl name='weir_length_prepender_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='d9fac002'/>
    <function-decl name='weir_length_decoder' mangled-name='weir_length_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_length_decoder'>
      <parameter type-id='1a52f2a0' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_length_prepender' mangled-name='weir_length_prepender' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_length_prepender'>
      <parameter type-id='c23088c5' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='line.c' language='LANG_C11'>
    <typedef-decl name='weir_line_encoder_options' type-id='b669fd87' id='7fdda308'/>
    <typedef-decl name='weir_line_options' type-id='8b2be72c' id='2e699093'/>
    <qualified-type-def type-id='7fdda308' const='yes' id='bb1727d8'/>
    <pointer-type-def type-id='bb1727d8' size-in-bits='64' id='7773e1f6'/>
    <qualified-type-def type-id='2e699093' const='yes' id='4ff2bfa3'/>
    <pointer-type-def type-id='4ff2bfa3' size-in-bits='64' id='642384ab'/>
    <class-decl name='weir_line_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='8b2be72c'/>
    <class-decl name='weir_line_encoder_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='b669fd87'/>
    <function-decl name='weir_line_decoder' mangled-name='weir_line_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_line_decoder'>
      <parameter type-id='642384ab' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_line_encoder' mangled-name='weir_line_encoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_line_encoder'>
      <parameter type-id='7773e1f6' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='packer.c' language='LANG_C11'>
    <typedef-decl name='weir_packer_options' type-id='fd24030c' id='321b4ba3'/>
    <qualified-type-def type-id='321b4ba3' const='yes' id='9cb3e1f3'/>
    <pointer-type-def type-id='9cb3e1f3' size-in-bits='64' id='882c889b'/>
    <class-decl name='weir_packer_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='fd24030c'/>
    <function-decl name='weir_packer' mangled-name='weir_packer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_packer'>
      <parameter type-id='882c889b' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='varint.c' language='LANG_C11'>
    <typedef-decl name='weir_varint_decoder_options' type-id='0d744c53' id='df35aa44'/>
    <qualified-type-def type-id='df35aa44' const='yes' id='26f7f074'/>
    <pointer-type-def type-id='26f7f074' size-in-bits='64' id='b64f63fa'/>
    <class-decl name='weir_varint_decoder_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='0d744c53'/>
    <function-decl name='weir_varint_decoder' mangled-name='weir_varint_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_varint_decoder'>
      <parameter type-id='b64f63fa' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_varint_prepender' mangled-name='weir_varint_prepender' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_varint_prepender'>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='calls.c' language='LANG_C11'>
    <typedef-decl name='weir_call_options' type-id='b5417f5a' id='2000e4a5'/>
    <typedef-decl name='weir_calls_options' type-id='90882bfd' id='48385404'/>
    <qualified-type-def type-id='2000e4a5' const='yes' id='ce70d835'/>
    <pointer-type-def type-id='ce70d835' size-in-bits='64' id='1aa438cd'/>
    <qualified-type-def type-id='48385404' const='yes' id='e0fafb54'/>
    <pointer-type-def type-id='e0fafb54' size-in-bits='64' id='a919e75a'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0d'/>
    <class-decl name='weir_calls_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='90882bfd'/>
    <class-decl name='weir_call_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='b5417f5a'/>
    <function-decl name='weir_calls' mangled-name='weir_calls' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_calls'>
      <parameter type-id='a919e75a' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_call' mangled-name='weir_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_call'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='f9ed7e69' name='request'/>
      <parameter type-id='1aa438cd' name='given'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='channelset.c' language='LANG_C11'>
    <typedef-decl name='weir_channelset' type-id='8930daca' id='be825eb1'/>
    <typedef-decl name='weir_channelset_options' type-id='ad364a6b' id='6d53c744'/>
    <qualified-type-def type-id='be825eb1' const='yes' id='d7393ac1'/>
    <pointer-type-def type-id='d7393ac1' size-in-bits='64' id='ba17bff1'/>
    <qualified-type-def type-id='6d53c744' const='yes' id='e93c7314'/>
    <pointer-type-def type-id='e93c7314' size-in-bits='64' id='68296a9a'/>
    <pointer-type-def type-id='be825eb1' size-in-bits='64' id='152d8668'/>
    <pointer-type-def type-id='152d8668' size-in-bits='64' id='98aa59e6'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0e'/>
    <class-decl name='weir_channelset_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='ad364a6b'/>
    <class-decl name='weir_channelset' is-struct='yes' visibility='default' is-declaration-only='yes' id='8930daca'/>
    <function-decl name='weir_channelset_add' mangled-name='weir_channelset_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_add'>
      <parameter type-id='152d8668' name='set'/>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channelset_remove' mangled-name='weir_channelset_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_remove'>
      <parameter type-id='152d8668' name='set'/>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channelset_find' mangled-name='weir_channelset_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_find'>
      <parameter type-id='152d8668' name='set'/>
      <parameter type-id='9c313c2d' name='id'/>
      <return type-id='e5294d58'/>
    </function-decl>
    <function-decl name='weir_channelset_size' mangled-name='weir_channelset_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_size'>
      <parameter type-id='152d8668' name='set'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_channelset_walk' mangled-name='weir_channelset_walk' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_walk'>
      <parameter type-id='152d8668' name='set'/>
      <parameter type-id='3da45167' name='visit'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channelset_broadcast' mangled-name='weir_channelset_broadcast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_broadcast'>
      <parameter type-id='152d8668' name='set'/>
      <parameter type-id='f9ed7e69' name='msg'/>
      <parameter type-id='80fbd14b' name='except'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channelset_backlog_bytes' mangled-name='weir_channelset_backlog_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_backlog_bytes'>
      <parameter type-id='ba17bff1' name='set'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_channelset_close' mangled-name='weir_channelset_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_close'>
      <parameter type-id='152d8668' name='set'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channelset_new' mangled-name='weir_channelset_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_new'>
      <parameter type-id='68296a9a' name='given'/>
      <parameter type-id='98aa59e6' name='out'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_channelset_free' mangled-name='weir_channelset_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_channelset_free'>
      <parameter type-id='152d8668' name='set'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='chunked.c' language='LANG_C11'>
    <typedef-decl name='weir_chunked_writer_options' type-id='3b0fd3c0' id='7b0701af'/>
    <qualified-type-def type-id='7b0701af' const='yes' id='95206e7f'/>
    <pointer-type-def type-id='95206e7f' size-in-bits='64' id='170dafcf'/>
    <class-decl name='weir_chunked_writer_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='3b0fd3c0'/>
    <function-decl name='weir_chunked_writer' mangled-name='weir_chunked_writer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_chunked_writer'>
      <parameter type-id='170dafcf' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='connection_limit.c' language='LANG_C11'>
    <typedef-decl name='weir_connection_limit' type-id='9975a497' id='eeb91a3c'/>
    <typedef-decl name='weir_connection_limit_options' type-id='9e85ac66' id='6cf95921'/>
    <qualified-type-def type-id='6cf95921' const='yes' id='9178fd91'/>
    <pointer-type-def type-id='9178fd91' size-in-bits='64' id='bc776d61'/>
    <pointer-type-def type-id='eeb91a3c' size-in-bits='64' id='1ce7cebf'/>
    <pointer-type-def type-id='1ce7cebf' size-in-bits='64' id='15ea348f'/>
    <class-decl name='weir_connection_limit_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='9e85ac66'/>
    <class-decl name='weir_connection_limit' is-struct='yes' visibility='default' is-declaration-only='yes' id='9975a497'/>
    <function-decl name='weir_connection_limit_new' mangled-name='weir_connection_limit_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_connection_limit_new'>
      <parameter type-id='bc776d61' name='given'/>
      <parameter type-id='15ea348f' name='out'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_connection_limit_free' mangled-name='weir_connection_limit_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_connection_limit_free'>
      <parameter type-id='1ce7cebf' name='limit'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_connection_limit_count' mangled-name='weir_connection_limit_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_connection_limit_count'>
      <parameter type-id='1ce7cebf' name='limit'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_connection_guard' mangled-name='weir_connection_guard' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_connection_guard'>
      <parameter type-id='1ce7cebf' name='limit'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='http_tunnel.c' language='LANG_C11'>
    <typedef-decl name='weir_tunnel_options' type-id='0503dda0' id='1ef154d3'/>
    <qualified-type-def type-id='1ef154d3' const='yes' id='772ac463'/>
    <pointer-type-def type-id='772ac463' size-in-bits='64' id='e152feeb'/>
    <class-decl name='weir_tunnel_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='0503dda0'/>
    <function-decl name='weir_http_tunnel' mangled-name='weir_http_tunnel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_tunnel'>
      <parameter type-id='e152feeb' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='idle.c' language='LANG_C11'>
    <typedef-decl name='weir_idle_options' type-id='6b85cb3c' id='adc69eab'/>
    <qualified-type-def type-id='adc69eab' const='yes' id='60e7107b'/>
    <pointer-type-def type-id='60e7107b' size-in-bits='64' id='dcbeaf83'/>
    <class-decl name='weir_idle_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='6b85cb3c'/>
    <var-decl name='weir_idle_event' type-id='3037d702' mangled-name='weir_idle_event' visibility='default' elf-symbol-id='weir_idle_event'/>
    <function-decl name='weir_idle' mangled-name='weir_idle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_idle'>
      <parameter type-id='dcbeaf83' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='inlines.c' language='LANG_C11'>
    <typedef-decl name='weir_datagram' type-id='4392a8fc' id='c29ba063'/>
    <typedef-decl name='weir_datagram_batch' type-id='44c7479f' id='74e2e7fc'/>
    <typedef-decl name='weir_reader' type-id='dcf39eec' id='12dc3e3b'/>
    <typedef-decl name='weir_source' type-id='413d78b6' id='eeba202d'/>
    <qualified-type-def type-id='95e97e5e' const='yes' id='2448a865'/>
    <pointer-type-def type-id='2448a865' size-in-bits='64' id='6d60f45d'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <qualified-type-def type-id='fc0e08e5' const='yes' id='1cc49c35'/>
    <pointer-type-def type-id='1cc49c35' size-in-bits='64' id='6881c4cd'/>
    <pointer-type-def type-id='e4f7a9db' size-in-bits='64' id='62e08663'/>
    <qualified-type-def type-id='c29ba063' const='yes' id='7f9d4033'/>
    <pointer-type-def type-id='7f9d4033' size-in-bits='64' id='fd8be75b'/>
    <qualified-type-def type-id='74e2e7fc' const='yes' id='5ff7e28c'/>
    <pointer-type-def type-id='5ff7e28c' size-in-bits='64' id='b939cb52'/>
    <pointer-type-def type-id='3037d702' size-in-bits='64' id='0fe7b3f8'/>
    <qualified-type-def type-id='12dc3e3b' const='yes' id='55aca78b'/>
    <pointer-type-def type-id='55aca78b' size-in-bits='64' id='7fcbe273'/>
    <qualified-type-def type-id='287d54af' const='yes' id='5995c25f'/>
    <pointer-type-def type-id='5995c25f' size-in-bits='64' id='7bc11e2f'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='12dc3e3b' size-in-bits='64' id='249ea29a'/>
    <pointer-type-def type-id='eeba202d' size-in-bits='64' id='5884ef4c'/>
    <class-decl name='weir_block' is-struct='yes' visibility='default' is-declaration-only='yes' id='1296447d'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4d'/>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6606249f'/>
    <class-decl name='weir_file' is-struct='yes' visibility='default' is-declaration-only='yes' id='0d74c2be'/>
    <class-decl name='weir_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='8937b4f4'/>
    <class-decl name='weir_source' is-struct='yes' visibility='default' is-declaration-only='yes' id='413d78b6'/>
    <class-decl name='weir_datagram' is-struct='yes' visibility='default' is-declaration-only='yes' id='4392a8fc'/>
    <function-decl name='weir_msg_of_datagram' mangled-name='weir_msg_of_datagram' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_of_datagram'>
      <parameter type-id='fd8be75b' name='datagram'/>
      <return type-id='f9ed7e69'/>
    </function-decl>
    <function-decl name='weir_msg_datagram' mangled-name='weir_msg_datagram' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_datagram'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='fd8be75b'/>
    </function-decl>
    <class-decl name='weir_datagram_batch' is-struct='yes' visibility='default' is-declaration-only='yes' id='44c7479f'/>
    <function-decl name='weir_msg_of_datagram_batch' mangled-name='weir_msg_of_datagram_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_of_datagram_batch'>
      <parameter type-id='b939cb52' name='batch'/>
      <return type-id='f9ed7e69'/>
    </function-decl>
    <function-decl name='weir_msg_datagram_batch' mangled-name='weir_msg_datagram_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_datagram_batch'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='b939cb52'/>
    </function-decl>
    <function-decl name='weir_buf_in' mangled-name='weir_buf_in' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_in'>
      <parameter type-id='03d42579' name='pool'/>
      <return type-id='fc0e08e5'/>
    </function-decl>
    <function-decl name='weir_buf_release' mangled-name='weir_buf_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_release'>
      <parameter type-id='f049bcfa' name='buf'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_buf_detach' mangled-name='weir_buf_detach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_detach'>
      <parameter type-id='f049bcfa' name='buf'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_buf_fits' mangled-name='weir_buf_fits' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_fits'>
      <parameter type-id='6881c4cd' name='buf'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_buf_reserve' mangled-name='weir_buf_reserve' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_reserve'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='d8774064' name='room'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_commit' mangled-name='weir_buf_commit' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_commit'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_buf_append_text' mangled-name='weir_buf_append_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_append_text'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_write_uint' mangled-name='weir_buf_write_uint' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_write_uint'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9c313c2d' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_write_int' mangled-name='weir_buf_write_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_write_int'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9da381c4' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_buf_write_float' mangled-name='weir_buf_write_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_buf_write_float'>
      <parameter type-id='f049bcfa' name='buf'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='a0eb0f08' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_of' mangled-name='weir_bytes_of' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_of'>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_bytes_of_text' mangled-name='weir_bytes_of_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_of_text'>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_bytes_of_block' mangled-name='weir_bytes_of_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_of_block'>
      <parameter type-id='e593bd0a' name='block'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_bytes_skip' mangled-name='weir_bytes_skip' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_skip'>
      <parameter type-id='ec6f7bfc' name='from'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_bytes_take' mangled-name='weir_bytes_take' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_take'>
      <parameter type-id='ec6f7bfc' name='from'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_bytes_slice' mangled-name='weir_bytes_slice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_slice'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='ec6f7bfc' name='slice'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_starts_with' mangled-name='weir_bytes_starts_with' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_starts_with'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_bytes_equal' mangled-name='weir_bytes_equal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_equal'>
      <parameter type-id='e4f7a9db' name='a'/>
      <parameter type-id='e4f7a9db' name='b'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_bytes_equal_text' mangled-name='weir_bytes_equal_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_equal_text'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_bytes_compare' mangled-name='weir_bytes_compare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_compare'>
      <parameter type-id='e4f7a9db' name='a'/>
      <parameter type-id='e4f7a9db' name='b'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_find_byte' mangled-name='weir_bytes_find_byte' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_find_byte'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='b59d7dce' name='from'/>
      <parameter type-id='b96825af' name='byte'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_bytes_release' mangled-name='weir_bytes_release' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_release'>
      <parameter type-id='ec6f7bfc' name='kept'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_composite_in' mangled-name='weir_composite_in' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_in'>
      <parameter type-id='03d42579' name='pool'/>
      <return type-id='36a771db'/>
    </function-decl>
    <function-decl name='weir_composite_of' mangled-name='weir_composite_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_composite_of'>
      <parameter type-id='ec6f7bfc' name='parts'/>
      <parameter type-id='b59d7dce' name='count'/>
      <return type-id='36a771db'/>
    </function-decl>
    <function-decl name='weir_file_whole' mangled-name='weir_file_whole' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_file_whole'>
      <parameter type-id='a6640a5d' name='file'/>
      <return type-id='a4f6cf18'/>
    </function-decl>
    <function-decl name='weir_layout_width' mangled-name='weir_layout_width' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_layout_width'>
      <parameter type-id='9a38b7ce' name='layout'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_number_size' mangled-name='weir_number_size' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_number_size'>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9c313c2d' name='value'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_number_load' mangled-name='weir_number_load' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_number_load'>
      <parameter type-id='9f7200cf' name='from'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_number_store' mangled-name='weir_number_store' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_number_store'>
      <parameter type-id='ae3e8ca6' name='to'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9c313c2d' name='value'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_number_to_int' mangled-name='weir_number_to_int' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_number_to_int'>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9c313c2d' name='bits'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='weir_number_of_int' mangled-name='weir_number_of_int' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_number_of_int'>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9da381c4' name='value'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_layout_holds_float' mangled-name='weir_layout_holds_float' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_layout_holds_float'>
      <parameter type-id='9a38b7ce' name='layout'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_number_to_float' mangled-name='weir_number_to_float' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_number_to_float'>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='9c313c2d' name='bits'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='weir_number_of_float' mangled-name='weir_number_of_float' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_number_of_float'>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='a0eb0f08' name='value'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_bytes_read_uint' mangled-name='weir_bytes_read_uint' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_read_uint'>
      <parameter type-id='ec6f7bfc' name='from'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='5d6479ae' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_read_int' mangled-name='weir_bytes_read_int' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_read_int'>
      <parameter type-id='ec6f7bfc' name='from'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='cb785ebf' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_read_float' mangled-name='weir_bytes_read_float' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_read_float'>
      <parameter type-id='ec6f7bfc' name='from'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='7408d286' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_peek_uint' mangled-name='weir_bytes_peek_uint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_peek_uint'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='5d6479ae' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_peek_int' mangled-name='weir_bytes_peek_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_peek_int'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='cb785ebf' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_peek_float' mangled-name='weir_bytes_peek_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_peek_float'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <parameter type-id='7408d286' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_peek' mangled-name='weir_bytes_peek' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_peek'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <parameter type-id='b59d7dce' name='offset'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='eaa32e2f' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_bytes_read' mangled-name='weir_bytes_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_read'>
      <parameter type-id='ec6f7bfc' name='from'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='eaa32e2f' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <class-decl name='weir_reader' is-struct='yes' visibility='default' is-declaration-only='yes' id='dcf39eec'/>
    <function-decl name='weir_reader_of' mangled-name='weir_reader_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_reader_of'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <return type-id='12dc3e3b'/>
    </function-decl>
    <function-decl name='weir_reader_uint' mangled-name='weir_reader_uint' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_reader_uint'>
      <parameter type-id='249ea29a' name='reader'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_reader_int' mangled-name='weir_reader_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_reader_int'>
      <parameter type-id='249ea29a' name='reader'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='weir_reader_float' mangled-name='weir_reader_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_reader_float'>
      <parameter type-id='249ea29a' name='reader'/>
      <parameter type-id='9a38b7ce' name='layout'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='weir_reader_bytes' mangled-name='weir_reader_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_reader_bytes'>
      <parameter type-id='249ea29a' name='reader'/>
      <parameter type-id='9c313c2d' name='len'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_reader_finish' mangled-name='weir_reader_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_reader_finish'>
      <parameter type-id='7fcbe273' name='reader'/>
      <parameter type-id='ec6f7bfc' name='from'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_utf8_is_whole' mangled-name='weir_utf8_is_whole' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_utf8_is_whole'>
      <parameter type-id='7bc11e2f' name='state'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_bytes_is_utf8' mangled-name='weir_bytes_is_utf8' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_bytes_is_utf8'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_ctx_fail_text' mangled-name='weir_ctx_fail_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ctx_fail_text'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='95e97e5e' name='code'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_msg_of_descriptor' mangled-name='weir_msg_of_descriptor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_of_descriptor'>
      <parameter type-id='6d60f45d' name='fd'/>
      <return type-id='f9ed7e69'/>
    </function-decl>
    <function-decl name='weir_msg_descriptor' mangled-name='weir_msg_descriptor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_descriptor'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_stage_of' mangled-name='weir_stage_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_stage_of'>
      <parameter type-id='b7ed304a' name='handler'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_stage_named' mangled-name='weir_stage_named' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_stage_named'>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='901392a6' name='stage'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_stage_on' mangled-name='weir_stage_on' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_stage_on'>
      <parameter type-id='08459684' name='executor'/>
      <parameter type-id='901392a6' name='stage'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_msg_of' mangled-name='weir_msg_of' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_of'>
      <parameter type-id='0fe7b3f8' name='type'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='f9ed7e69'/>
    </function-decl>
    <function-decl name='weir_msg_of_bytes' mangled-name='weir_msg_of_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_of_bytes'>
      <parameter type-id='e4f7a9db' name='bytes'/>
      <return type-id='f9ed7e69'/>
    </function-decl>
    <function-decl name='weir_msg_as' mangled-name='weir_msg_as' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_as'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <parameter type-id='0fe7b3f8' name='type'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_msg_bytes' mangled-name='weir_msg_bytes' declared-inline='yes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_bytes'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='e4f7a9db'/>
    </function-decl>
    <function-decl name='weir_msg_parts' mangled-name='weir_msg_parts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_parts'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <parameter type-id='62e08663' name='parts'/>
      <parameter type-id='78c01427' name='count'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_msg_of_source' mangled-name='weir_msg_of_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_of_source'>
      <parameter type-id='5884ef4c' name='source'/>
      <return type-id='f9ed7e69'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='ip_filter.c' language='LANG_C11'>
    <typedef-decl name='weir_ip_filter' type-id='6987c749' id='35d4793c'/>
    <typedef-decl name='weir_ip_filter_options' type-id='6ca8c5ac' id='bec19821'/>
    <qualified-type-def type-id='35d4793c' const='yes' id='e655a6ac'/>
    <pointer-type-def type-id='e655a6ac' size-in-bits='64' id='1ed524f2'/>
    <qualified-type-def type-id='bec19821' const='yes' id='3444f9d1'/>
    <pointer-type-def type-id='3444f9d1' size-in-bits='64' id='43958621'/>
    <pointer-type-def type-id='35d4793c' size-in-bits='64' id='72641031'/>
    <pointer-type-def type-id='72641031' size-in-bits='64' id='2e855a81'/>
    <class-decl name='weir_ip_filter_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='6ca8c5ac'/>
    <class-decl name='weir_ip_filter' is-struct='yes' visibility='default' is-declaration-only='yes' id='6987c749'/>
    <function-decl name='weir_ip_filter_new' mangled-name='weir_ip_filter_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ip_filter_new'>
      <parameter type-id='43958621' name='given'/>
      <parameter type-id='2e855a81' name='out'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_ip_filter_free' mangled-name='weir_ip_filter_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ip_filter_free'>
      <parameter type-id='72641031' name='filter'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_ip_filter_allows' mangled-name='weir_ip_filter_allows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ip_filter_allows'>
      <parameter type-id='1ed524f2' name='filter'/>
      <parameter type-id='4e0a5696' name='address'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_ip_guard' mangled-name='weir_ip_guard' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_ip_guard'>
      <parameter type-id='72641031' name='filter'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='logging.c' language='LANG_C11'>
    <typedef-decl name='weir_logging_options' type-id='33e00451' id='b220e434'/>
    <qualified-type-def type-id='b220e434' const='yes' id='995f27a4'/>
    <pointer-type-def type-id='995f27a4' size-in-bits='64' id='fecb448a'/>
    <class-decl name='weir_logging_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='33e00451'/>
    <function-decl name='weir_logging' mangled-name='weir_logging' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_logging'>
      <parameter type-id='fecb448a' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='newest.c' language='LANG_C11'>
    <typedef-decl name='weir_newest_options' type-id='1dca5c10' id='b64dd5f7'/>
    <qualified-type-def type-id='b64dd5f7' const='yes' id='eaec3ea7'/>
    <pointer-type-def type-id='eaec3ea7' size-in-bits='64' id='5ee677f7'/>
    <class-decl name='weir_newest_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='1dca5c10'/>
    <function-decl name='weir_newest' mangled-name='weir_newest' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_newest'>
      <parameter type-id='5ee677f7' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='pcap.c' language='LANG_C11'>
    <typedef-decl name='weir_pcap' type-id='55f5d327' id='c29c7ad0'/>
    <typedef-decl name='weir_pcap_options' type-id='a8485db6' id='8f71056d'/>
    <qualified-type-def type-id='8f71056d' const='yes' id='831247bd'/>
    <pointer-type-def type-id='831247bd' size-in-bits='64' id='ecc6b2b5'/>
    <pointer-type-def type-id='c29c7ad0' size-in-bits='64' id='a660891f'/>
    <pointer-type-def type-id='a660891f' size-in-bits='64' id='1ef7fe6f'/>
    <class-decl name='weir_pcap_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='a8485db6'/>
    <class-decl name='weir_pcap' is-struct='yes' visibility='default' is-declaration-only='yes' id='55f5d327'/>
    <function-decl name='weir_pcap_new' mangled-name='weir_pcap_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pcap_new'>
      <parameter type-id='ecc6b2b5' name='given'/>
      <parameter type-id='1ef7fe6f' name='out'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_pcap_free' mangled-name='weir_pcap_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pcap_free'>
      <parameter type-id='a660891f' name='pcap'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_pcap_tap' mangled-name='weir_pcap_tap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_pcap_tap'>
      <parameter type-id='a660891f' name='pcap'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='proxy_protocol.c' language='LANG_C11'>
    <typedef-decl name='weir_proxy_protocol_options' type-id='09c9f327' id='91645e80'/>
    <qualified-type-def type-id='91645e80' const='yes' id='09bb7f50'/>
    <pointer-type-def type-id='09bb7f50' size-in-bits='64' id='cc29ad0e'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0f'/>
    <class-decl name='weir_proxy_protocol_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='09c9f327'/>
    <function-decl name='weir_proxy_protocol' mangled-name='weir_proxy_protocol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_proxy_protocol'>
      <parameter type-id='cc29ad0e' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_proxy_protocol_tlv' mangled-name='weir_proxy_protocol_tlv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_proxy_protocol_tlv'>
      <parameter type-id='80fbd14b' name='channel'/>
      <parameter type-id='b96825af' name='type'/>
      <parameter type-id='ec6f7bfc' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='proxy_sender.c' language='LANG_C11'>
    <typedef-decl name='weir_proxy_sender_options' type-id='bf6f0ae2' id='d37b8349'/>
    <qualified-type-def type-id='d37b8349' const='yes' id='17e84739'/>
    <pointer-type-def type-id='17e84739' size-in-bits='64' id='b5a7e2e9'/>
    <class-decl name='weir_proxy_sender_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='bf6f0ae2'/>
    <function-decl name='weir_proxy_sender' mangled-name='weir_proxy_sender' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_proxy_sender'>
      <parameter type-id='b5a7e2e9' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='rate_limit.c' language='LANG_C11'>
    <typedef-decl name='weir_rate_budget' type-id='80451303' id='18dc9b92'/>
    <typedef-decl name='weir_rate_options' type-id='5bef8a2c' id='3209355b'/>
    <qualified-type-def type-id='3209355b' const='yes' id='91293ceb'/>
    <pointer-type-def type-id='91293ceb' size-in-bits='64' id='44eaa3d3'/>
    <pointer-type-def type-id='18dc9b92' size-in-bits='64' id='adcdcdd3'/>
    <pointer-type-def type-id='adcdcdd3' size-in-bits='64' id='93fb3efb'/>
    <class-decl name='weir_rate_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='5bef8a2c'/>
    <class-decl name='weir_rate_budget' is-struct='yes' visibility='default' is-declaration-only='yes' id='80451303'/>
    <function-decl name='weir_rate_budget_new' mangled-name='weir_rate_budget_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_rate_budget_new'>
      <parameter type-id='44eaa3d3' name='given'/>
      <parameter type-id='93fb3efb' name='out'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_rate_budget_free' mangled-name='weir_rate_budget_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_rate_budget_free'>
      <parameter type-id='adcdcdd3' name='budget'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_rate_limit' mangled-name='weir_rate_limit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_rate_limit'>
      <parameter type-id='44eaa3d3' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='relay.c' language='LANG_C11'>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f10'/>
    <function-decl name='weir_relay' mangled-name='weir_relay' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_relay'>
      <parameter type-id='e5294d58' name='one'/>
      <parameter type-id='e5294d58' name='other'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='socks5_server.c' language='LANG_C11'>
    <typedef-decl name='weir_socks5_server_options' type-id='f2938eb2' id='3e89615f'/>
    <qualified-type-def type-id='3e89615f' const='yes' id='0d7e6f4f'/>
    <pointer-type-def type-id='0d7e6f4f' size-in-bits='64' id='a3095bff'/>
    <class-decl name='weir_socks5_server_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='f2938eb2'/>
    <function-decl name='weir_socks5_server' mangled-name='weir_socks5_server' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_socks5_server'>
      <parameter type-id='a3095bff' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='socks5_tunnel.c' language='LANG_C11'>
    <function-decl name='weir_socks5_tunnel' mangled-name='weir_socks5_tunnel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_socks5_tunnel'>
      <parameter type-id='e152feeb' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='source.c' language='LANG_C11'>
    <typedef-decl name='weir_source_options' type-id='4489e5ef' id='6dfd47d8'/>
    <qualified-type-def type-id='6dfd47d8' const='yes' id='ebdd2648'/>
    <pointer-type-def type-id='ebdd2648' size-in-bits='64' id='af236c46'/>
    <pointer-type-def type-id='5884ef4c' size-in-bits='64' id='bf44dd92'/>
    <class-decl name='weir_source_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='4489e5ef'/>
    <var-decl name='weir_source_type' type-id='3037d702' mangled-name='weir_source_type' visibility='default' elf-symbol-id='weir_source_type'/>
    <function-decl name='weir_source_new' mangled-name='weir_source_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_source_new'>
      <parameter type-id='af236c46' name='options'/>
      <parameter type-id='bf44dd92' name='source'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_source_of_file' mangled-name='weir_source_of_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_source_of_file'>
      <parameter type-id='f545e2a6' name='range'/>
      <parameter type-id='bf44dd92' name='source'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_source_retain' mangled-name='weir_source_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_source_retain'>
      <parameter type-id='5884ef4c' name='source'/>
      <return type-id='5884ef4c'/>
    </function-decl>
    <function-decl name='weir_source_release' mangled-name='weir_source_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_source_release'>
      <parameter type-id='5884ef4c' name='source'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_source_resume' mangled-name='weir_source_resume' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_source_resume'>
      <parameter type-id='5884ef4c' name='source'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <var-decl name='source_resumed_event' type-id='3037d702' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='timeout.c' language='LANG_C11'>
    <typedef-decl name='weir_timeout_options' type-id='dd7d4ff7' id='02f9c362'/>
    <qualified-type-def type-id='02f9c362' const='yes' id='20a2e7f2'/>
    <pointer-type-def type-id='20a2e7f2' size-in-bits='64' id='3872f908'/>
    <class-decl name='weir_timeout_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='dd7d4ff7'/>
    <function-decl name='weir_read_timeout' mangled-name='weir_read_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_read_timeout'>
      <parameter type-id='3872f908' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_write_timeout' mangled-name='weir_write_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_write_timeout'>
      <parameter type-id='3872f908' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='udp_peers.c' language='LANG_C11'>
    <typedef-decl name='weir_udp_peers_options' type-id='6de50975' id='f1bde24c'/>
    <qualified-type-def type-id='f1bde24c' const='yes' id='61dd5dbc'/>
    <pointer-type-def type-id='61dd5dbc' size-in-bits='64' id='a57a5322'/>
    <class-decl name='weir_udp_peers_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='6de50975'/>
    <function-decl name='weir_udp_peers' mangled-name='weir_udp_peers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_udp_peers'>
      <parameter type-id='a57a5322' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='drain_hook.c' language='LANG_C11'>
    <enum-decl name='weir_drain_phase' id='ead80bf6'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <typedef-decl name='weir_drain_hook' type-id='18e240c3' id='805ae238'/>
    <typedef-decl name='weir_drain_phase' type-id='ead80bf6' id='b4ab49aa'/>
    <pointer-type-def type-id='805ae238' size-in-bits='64' id='b40fc083'/>
    <pointer-type-def type-id='b40fc083' size-in-bits='64' id='1dcc4a0b'/>
    <class-decl name='weir_drain_hook' is-struct='yes' visibility='default' is-declaration-only='yes' id='18e240c3'/>
    <function-decl name='weir_loop_on_drain' mangled-name='weir_loop_on_drain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_on_drain'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='b4ab49aa' name='phase'/>
      <parameter type-id='d4bbbafa' name='callback'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='1dcc4a0b' name='hook'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_drain_hook_free' mangled-name='weir_drain_hook_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_drain_hook_free'>
      <parameter type-id='b40fc083' name='hook'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='executor.c' language='LANG_C11'>
    <typedef-decl name='weir_executor_options' type-id='59ee6da7' id='02b3fea0'/>
    <typedef-decl name='weir_executor_stats' type-id='dadfc02e' id='e8a163d5'/>
    <qualified-type-def type-id='02b3fea0' const='yes' id='0741ba70'/>
    <pointer-type-def type-id='0741ba70' size-in-bits='64' id='c6785bae'/>
    <pointer-type-def type-id='08459684' size-in-bits='64' id='b38c33ea'/>
    <pointer-type-def type-id='e8a163d5' size-in-bits='64' id='f33f15a4'/>
    <class-decl name='weir_executor_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='59ee6da7'/>
    <class-decl name='weir_executor_stats' is-struct='yes' visibility='default' is-declaration-only='yes' id='dadfc02e'/>
    <function-decl name='weir_executor_new' mangled-name='weir_executor_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_executor_new'>
      <parameter type-id='c6785bae' name='given'/>
      <parameter type-id='b38c33ea' name='executor'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_executor_get_stats' mangled-name='weir_executor_get_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_executor_get_stats'>
      <parameter type-id='08459684' name='executor'/>
      <parameter type-id='f33f15a4' name='stats'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_executor_free' mangled-name='weir_executor_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_executor_free'>
      <parameter type-id='08459684' name='executor'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='future.c' language='LANG_C11'>
    <typedef-decl name='weir_future' type-id='d84a1874' id='93c38a67'/>
    <typedef-decl name='weir_future_options' type-id='b9c35bc9' id='a9a98ef6'/>
    <qualified-type-def type-id='93c38a67' const='yes' id='228242b7'/>
    <pointer-type-def type-id='228242b7' size-in-bits='64' id='f00edd27'/>
    <qualified-type-def type-id='a9a98ef6' const='yes' id='85feb946'/>
    <pointer-type-def type-id='85feb946' size-in-bits='64' id='5bfde504'/>
    <pointer-type-def type-id='93c38a67' size-in-bits='64' id='b18bc482'/>
    <pointer-type-def type-id='b18bc482' size-in-bits='64' id='27069478'/>
    <class-decl name='weir_future_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='b9c35bc9'/>
    <class-decl name='weir_future' is-struct='yes' visibility='default' is-declaration-only='yes' id='d84a1874'/>
    <function-decl name='weir_future_new' mangled-name='weir_future_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_future_new'>
      <parameter type-id='5bfde504' name='given'/>
      <parameter type-id='27069478' name='future'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_future_retain' mangled-name='weir_future_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_future_retain'>
      <parameter type-id='b18bc482' name='future'/>
      <return type-id='b18bc482'/>
    </function-decl>
    <function-decl name='weir_future_release' mangled-name='weir_future_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_future_release'>
      <parameter type-id='b18bc482' name='future'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_future_value' mangled-name='weir_future_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_future_value'>
      <parameter type-id='b18bc482' name='future'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_future_complete' mangled-name='weir_future_complete' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_future_complete'>
      <parameter type-id='b18bc482' name='future'/>
      <parameter type-id='95e97e5e' name='status'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_future_callback' mangled-name='weir_future_callback' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_future_callback'>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='95e97e5e' name='status'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_future_is_done' mangled-name='weir_future_is_done' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_future_is_done'>
      <parameter type-id='f00edd27' name='future'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_future_wait' mangled-name='weir_future_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_future_wait'>
      <parameter type-id='b18bc482' name='future'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='group.c' language='LANG_C11'>
    <typedef-decl name='weir_group' type-id='408f955a' id='166b439b'/>
    <typedef-decl name='weir_group_options' type-id='060cc6fb' id='e0be2ad2'/>
    <qualified-type-def type-id='166b439b' const='yes' id='6309556b'/>
    <pointer-type-def type-id='6309556b' size-in-bits='64' id='28b13553'/>
    <qualified-type-def type-id='e0be2ad2' const='yes' id='802ef022'/>
    <pointer-type-def type-id='802ef022' size-in-bits='64' id='d1e3dc98'/>
    <pointer-type-def type-id='166b439b' size-in-bits='64' id='25e8a9f8'/>
    <pointer-type-def type-id='25e8a9f8' size-in-bits='64' id='7f435596'/>
    <class-decl name='weir_group_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='060cc6fb'/>
    <function-decl name='weir_group_new' mangled-name='weir_group_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_group_new'>
      <parameter type-id='d1e3dc98' name='given'/>
      <parameter type-id='7f435596' name='group'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_group_drain' mangled-name='weir_group_drain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_group_drain'>
      <parameter type-id='25e8a9f8' name='group'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_group_stop' mangled-name='weir_group_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_group_stop'>
      <parameter type-id='25e8a9f8' name='group'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_group_free' mangled-name='weir_group_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_group_free'>
      <parameter type-id='25e8a9f8' name='group'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_group_size' mangled-name='weir_group_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_group_size'>
      <parameter type-id='28b13553' name='group'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_group_loop' mangled-name='weir_group_loop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_group_loop'>
      <parameter type-id='25e8a9f8' name='group'/>
      <parameter type-id='b59d7dce' name='index'/>
      <return type-id='369fbb99'/>
    </function-decl>
    <function-decl name='weir_group_next' mangled-name='weir_group_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_group_next'>
      <parameter type-id='25e8a9f8' name='group'/>
      <return type-id='369fbb99'/>
    </function-decl>
    <class-decl name='weir_group' is-struct='yes' visibility='default' is-declaration-only='yes' id='408f955a'/>
  </abi-instr>
  <abi-instr address-size='64' path='job.c' language='LANG_C11'>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='660624a0'/>
    <function-decl name='weir_loop_offload' mangled-name='weir_loop_offload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_offload'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='08459684' name='executor'/>
      <parameter type-id='9c14b904' name='work'/>
      <parameter type-id='d4bbbafa' name='done'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='loop.c' language='LANG_C11'>
    <enum-decl name='weir_io' id='dcc14de0'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <typedef-decl name='weir_io' type-id='dcc14de0' id='11524784'/>
    <qualified-type-def type-id='a0c38366' const='yes' id='32b89916'/>
    <pointer-type-def type-id='32b89916' size-in-bits='64' id='14993974'/>
    <class-decl name='weir_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='8937b4f5'/>
    <function-decl name='weir_loop_current' mangled-name='weir_loop_current' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_current'>
      <return type-id='369fbb99'/>
    </function-decl>
    <function-decl name='weir_loop_is_current' mangled-name='weir_loop_is_current' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_is_current'>
      <parameter type-id='14993974' name='loop'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_loop_now_ns' mangled-name='weir_loop_now_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_now_ns'>
      <parameter type-id='14993974' name='loop'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_loop_now_ms' mangled-name='weir_loop_now_ms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_now_ms'>
      <parameter type-id='14993974' name='loop'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_loop_wall_ms' mangled-name='weir_loop_wall_ms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_wall_ms'>
      <parameter type-id='369fbb99' name='loop'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_loop_random' mangled-name='weir_loop_random' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_random'>
      <parameter type-id='369fbb99' name='loop'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_loop_pool' mangled-name='weir_loop_pool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_pool'>
      <parameter type-id='14993974' name='loop'/>
      <return type-id='03d42579'/>
    </function-decl>
    <function-decl name='weir_loop_io' mangled-name='weir_loop_io' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_io'>
      <parameter type-id='14993974' name='loop'/>
      <return type-id='11524784'/>
    </function-decl>
    <var-decl name='loop_current' type-id='369fbb99' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='metric.c' language='LANG_C11'>
    <typedef-decl name='weir_metric' type-id='cd575c2f' id='a828cb5c'/>
    <typedef-decl name='weir_metric_options' type-id='1aa8f22e' id='d793b581'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='d793b581' const='yes' id='03582611'/>
    <pointer-type-def type-id='03582611' size-in-bits='64' id='7ec42ee1'/>
    <pointer-type-def type-id='a828cb5c' size-in-bits='64' id='574d0f47'/>
    <pointer-type-def type-id='574d0f47' size-in-bits='64' id='db4f4897'/>
    <class-decl name='weir_metric_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='1aa8f22e'/>
    <function-decl name='weir_metric_add' mangled-name='weir_metric_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_metric_add'>
      <parameter type-id='574d0f47' name='metric'/>
      <parameter type-id='13956559' name='values'/>
      <parameter type-id='a0eb0f08' name='amount'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_metric_set' mangled-name='weir_metric_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_metric_set'>
      <parameter type-id='574d0f47' name='metric'/>
      <parameter type-id='13956559' name='values'/>
      <parameter type-id='a0eb0f08' name='number'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_metric_observe' mangled-name='weir_metric_observe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_metric_observe'>
      <parameter type-id='574d0f47' name='metric'/>
      <parameter type-id='13956559' name='values'/>
      <parameter type-id='a0eb0f08' name='number'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_metric_new' mangled-name='weir_metric_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_metric_new'>
      <parameter type-id='7ec42ee1' name='given'/>
      <parameter type-id='db4f4897' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_metric_free' mangled-name='weir_metric_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_metric_free'>
      <parameter type-id='574d0f47' name='metric'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='weir_metric' is-struct='yes' visibility='default' is-declaration-only='yes' id='cd575c2f'/>
  </abi-instr>
  <abi-instr address-size='64' path='prometheus.c' language='LANG_C11'>
    <function-decl name='weir_metrics_write' mangled-name='weir_metrics_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_metrics_write'>
      <parameter type-id='f049bcfa' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='run.c' language='LANG_C11'>
    <function-decl name='weir_loop_run_once' mangled-name='weir_loop_run_once' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_run_once'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_loop_run' mangled-name='weir_loop_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_run'>
      <parameter type-id='369fbb99' name='loop'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_loop_descriptor' mangled-name='weir_loop_descriptor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_descriptor'>
      <parameter type-id='369fbb99' name='loop'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_loop_prepare' mangled-name='weir_loop_prepare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_prepare'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='7292109c' name='timeout_ms'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='share.c' language='LANG_C11'>
    <class-decl name='share' is-struct='yes' visibility='default' is-declaration-only='yes' id='ac729a20'/>
    <var-decl name='share' type-id='ac729a20' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='signal.c' language='LANG_C11'>
    <typedef-decl name='weir_signal' type-id='7e631483' id='f277c3bc'/>
    <typedef-decl name='weir_signal_callback' type-id='2922fb19' id='85b5850a'/>
    <pointer-type-def type-id='f277c3bc' size-in-bits='64' id='a2dd7ce3'/>
    <pointer-type-def type-id='a2dd7ce3' size-in-bits='64' id='2bab706b'/>
    <pointer-type-def type-id='85b5850a' size-in-bits='64' id='29ff2fb7'/>
    <class-decl name='weir_signal' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e631483'/>
    <function-decl name='weir_signal_new' mangled-name='weir_signal_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_signal_new'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='95e97e5e' name='signo'/>
      <parameter type-id='29ff2fb7' name='callback'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='2bab706b' name='signal'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_signal_free' mangled-name='weir_signal_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_signal_free'>
      <parameter type-id='a2dd7ce3' name='signal'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='slots.c' language='LANG_C11'>
    <typedef-decl name='weir_loop_slot' type-id='3db41dee' id='f5e91307'/>
    <qualified-type-def type-id='f5e91307' const='yes' id='f12dadf7'/>
    <pointer-type-def type-id='f12dadf7' size-in-bits='64' id='87e8b2e7'/>
    <class-decl name='weir_loop_slot' is-struct='yes' visibility='default' is-declaration-only='yes' id='3db41dee'/>
    <function-decl name='weir_loop_slot_get' mangled-name='weir_loop_slot_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_slot_get'>
      <parameter type-id='14993974' name='loop'/>
      <parameter type-id='87e8b2e7' name='slot'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_loop_slot_set' mangled-name='weir_loop_slot_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_slot_set'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='87e8b2e7' name='slot'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='stats.c' language='LANG_C11'>
    <typedef-decl name='weir_loop_stats' type-id='821f2c09' id='f9c5f5c6'/>
    <pointer-type-def type-id='f9c5f5c6' size-in-bits='64' id='d439c361'/>
    <class-decl name='weir_loop_stats' is-struct='yes' visibility='default' is-declaration-only='yes' id='821f2c09'/>
    <function-decl name='weir_loop_get_stats' mangled-name='weir_loop_get_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_get_stats'>
      <parameter type-id='14993974' name='loop'/>
      <parameter type-id='d439c361' name='stats'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='task.c' language='LANG_C11'>
    <function-decl name='weir_loop_post' mangled-name='weir_loop_post' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_loop_post'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='d4bbbafa' name='task'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='timer.c' language='LANG_C11'>
    <typedef-decl name='weir_timer' type-id='2e6acb78' id='a132f6d9'/>
    <pointer-type-def type-id='a132f6d9' size-in-bits='64' id='55fa13ee'/>
    <pointer-type-def type-id='55fa13ee' size-in-bits='64' id='1cad1d8c'/>
    <class-decl name='weir_timer' is-struct='yes' visibility='default' is-declaration-only='yes' id='2e6acb78'/>
    <function-decl name='weir_timer_new' mangled-name='weir_timer_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_timer_new'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='d4bbbafa' name='callback'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='1cad1d8c' name='timer'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_timer_start' mangled-name='weir_timer_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_timer_start'>
      <parameter type-id='55fa13ee' name='timer'/>
      <parameter type-id='9c313c2d' name='delay_ms'/>
      <parameter type-id='9c313c2d' name='period_ms'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_timer_start_ns' mangled-name='weir_timer_start_ns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_timer_start_ns'>
      <parameter type-id='55fa13ee' name='timer'/>
      <parameter type-id='9c313c2d' name='delay_ns'/>
      <parameter type-id='9c313c2d' name='period_ns'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_timer_stop' mangled-name='weir_timer_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_timer_stop'>
      <parameter type-id='55fa13ee' name='timer'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_timer_free' mangled-name='weir_timer_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_timer_free'>
      <parameter type-id='55fa13ee' name='timer'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='watchdog.c' language='LANG_C11'>
    <typedef-decl name='weir_watchdog' type-id='84f65e60' id='a016737b'/>
    <typedef-decl name='weir_watchdog_options' type-id='b96f0bbd' id='cc003372'/>
    <qualified-type-def type-id='cc003372' const='yes' id='38a91c82'/>
    <pointer-type-def type-id='38a91c82' size-in-bits='64' id='da381c78'/>
    <pointer-type-def type-id='a016737b' size-in-bits='64' id='24a62a66'/>
    <pointer-type-def type-id='24a62a66' size-in-bits='64' id='fd9495a4'/>
    <class-decl name='weir_watchdog_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='b96f0bbd'/>
    <class-decl name='weir_watchdog' is-struct='yes' visibility='default' is-declaration-only='yes' id='84f65e60'/>
    <function-decl name='weir_watchdog_new' mangled-name='weir_watchdog_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_watchdog_new'>
      <parameter type-id='25e8a9f8' name='group'/>
      <parameter type-id='da381c78' name='given'/>
      <parameter type-id='fd9495a4' name='watchdog'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_watchdog_free' mangled-name='weir_watchdog_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_watchdog_free'>
      <parameter type-id='24a62a66' name='watchdog'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='watcher.c' language='LANG_C11'>
    <typedef-decl name='weir_watcher' type-id='41bec4f5' id='bd365d40'/>
    <typedef-decl name='weir_watcher_callback' type-id='1f4cd8fb' id='4e9ec67e'/>
    <pointer-type-def type-id='bd365d40' size-in-bits='64' id='f1d6c655'/>
    <pointer-type-def type-id='f1d6c655' size-in-bits='64' id='341a79ed'/>
    <pointer-type-def type-id='4e9ec67e' size-in-bits='64' id='00f3e409'/>
    <class-decl name='weir_watcher' is-struct='yes' visibility='default' is-declaration-only='yes' id='41bec4f5'/>
    <function-decl name='weir_watcher_new' mangled-name='weir_watcher_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_watcher_new'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='95e97e5e' name='fd'/>
      <parameter type-id='00f3e409' name='callback'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <parameter type-id='341a79ed' name='watcher'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_watcher_set' mangled-name='weir_watcher_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_watcher_set'>
      <parameter type-id='f1d6c655' name='watcher'/>
      <parameter type-id='f0981eec' name='wanted'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_watcher_free' mangled-name='weir_watcher_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_watcher_free'>
      <parameter type-id='f1d6c655' name='watcher'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='1f4cd8fb'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='f0981eec'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='chance.c' language='LANG_C11'>
    <typedef-decl name='weir_sim' type-id='c54ceb22' id='a018d05f'/>
    <pointer-type-def type-id='a018d05f' size-in-bits='64' id='07dcf990'/>
    <function-decl name='weir_sim_random' mangled-name='weir_sim_random' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_random'>
      <parameter type-id='07dcf990' name='sim'/>
      <parameter type-id='9c313c2d' name='bound'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <class-decl name='weir_sim' is-struct='yes' visibility='default' is-declaration-only='yes' id='c54ceb22'/>
  </abi-instr>
  <abi-instr address-size='64' path='explore.c' language='LANG_C11'>
    <typedef-decl name='weir_sim_options' type-id='ca37ca13' id='aea6df9e'/>
    <typedef-decl name='weir_sim_test' type-id='d004a221' id='f355ad04'/>
    <qualified-type-def type-id='aea6df9e' const='yes' id='0782da2e'/>
    <pointer-type-def type-id='0782da2e' size-in-bits='64' id='d6fd344c'/>
    <pointer-type-def type-id='f355ad04' size-in-bits='64' id='969ee7b3'/>
    <class-decl name='weir_sim_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='ca37ca13'/>
    <function-decl name='weir_sim_explore' mangled-name='weir_sim_explore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_explore'>
      <parameter type-id='d6fd344c' name='given'/>
      <parameter type-id='969ee7b3' name='test'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='d004a221'>
      <parameter type-id='07dcf990'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='faults.c' language='LANG_C11'>
    <typedef-decl name='weir_sim_host' type-id='6265d611' id='cd6c0772'/>
    <pointer-type-def type-id='cd6c0772' size-in-bits='64' id='f1164999'/>
    <function-decl name='weir_sim_partition' mangled-name='weir_sim_partition' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_partition'>
      <parameter type-id='f1164999' name='a'/>
      <parameter type-id='f1164999' name='b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_partition_one_way' mangled-name='weir_sim_partition_one_way' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_partition_one_way'>
      <parameter type-id='f1164999' name='from'/>
      <parameter type-id='f1164999' name='to'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_heal' mangled-name='weir_sim_heal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_heal'>
      <parameter type-id='f1164999' name='a'/>
      <parameter type-id='f1164999' name='b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_set_faults' mangled-name='weir_sim_set_faults' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_set_faults'>
      <parameter type-id='07dcf990' name='sim'/>
      <parameter type-id='f0981eec' name='faults'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='weir_sim_host' is-struct='yes' visibility='default' is-declaration-only='yes' id='6265d611'/>
  </abi-instr>
  <abi-instr address-size='64' path='host.c' language='LANG_C11'>
    <typedef-decl name='weir_sim_host_options' type-id='e70980e4' id='039ac923'/>
    <qualified-type-def type-id='039ac923' const='yes' id='6d3eff73'/>
    <pointer-type-def type-id='6d3eff73' size-in-bits='64' id='532bf91b'/>
    <class-decl name='weir_group' is-struct='yes' visibility='default' is-declaration-only='yes' id='408f955b'/>
    <class-decl name='weir_sim_host_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='e70980e4'/>
    <function-decl name='weir_sim_freeze' mangled-name='weir_sim_freeze' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_freeze'>
      <parameter type-id='f1164999' name='host'/>
      <parameter type-id='9c313c2d' name='duration_ms'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_crash' mangled-name='weir_sim_crash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_crash'>
      <parameter type-id='f1164999' name='host'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_restart' mangled-name='weir_sim_restart' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_restart'>
      <parameter type-id='f1164999' name='host'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_group' mangled-name='weir_sim_group' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_group'>
      <parameter type-id='f1164999' name='host'/>
      <return type-id='25e8a9f8'/>
    </function-decl>
    <function-decl name='weir_sim_add_host' mangled-name='weir_sim_add_host' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_add_host'>
      <parameter type-id='07dcf990' name='sim'/>
      <parameter type-id='532bf91b' name='given'/>
      <return type-id='f1164999'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='loop.c' language='LANG_C11'>
    <function-decl name='weir_sim_spend' mangled-name='weir_sim_spend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_spend'>
      <parameter type-id='07dcf990' name='sim'/>
      <parameter type-id='9c313c2d' name='duration_ms'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='path.c' language='LANG_C11'>
    <typedef-decl name='weir_sim_datagram_link' type-id='24846531' id='ebf29c9c'/>
    <qualified-type-def type-id='ebf29c9c' const='yes' id='f69f4aac'/>
    <pointer-type-def type-id='f69f4aac' size-in-bits='64' id='c2c250f2'/>
    <class-decl name='weir_sim_datagram_link' is-struct='yes' visibility='default' is-declaration-only='yes' id='24846531'/>
    <function-decl name='weir_sim_set_datagram_link' mangled-name='weir_sim_set_datagram_link' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_set_datagram_link'>
      <parameter type-id='f1164999' name='host'/>
      <parameter type-id='c2c250f2' name='given'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_rebind' mangled-name='weir_sim_rebind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_rebind'>
      <parameter type-id='f1164999' name='host'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_move' mangled-name='weir_sim_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_move'>
      <parameter type-id='f1164999' name='host'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='points.c' language='LANG_C11'>
    <function-decl name='weir_sim_fault_point' mangled-name='weir_sim_fault_point' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_fault_point'>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_sim_sometimes' mangled-name='weir_sim_sometimes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_sometimes'>
      <parameter type-id='c894953d' name='happened'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='trace.c' language='LANG_C11'>
    <function-decl name='weir_sim_note' mangled-name='weir_sim_note' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_note'>
      <parameter type-id='07dcf990' name='sim'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='world.c' language='LANG_C11'>
    <qualified-type-def type-id='c894953d' const='yes' id='4ab96a04'/>
    <pointer-type-def type-id='4ab96a04' size-in-bits='64' id='cfe2266a'/>
    <qualified-type-def type-id='a018d05f' const='yes' id='5b7c442f'/>
    <pointer-type-def type-id='5b7c442f' size-in-bits='64' id='099f13df'/>
    <function-decl name='weir_sim_state' mangled-name='weir_sim_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_state'>
      <parameter type-id='07dcf990' name='sim'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_sim_seed' mangled-name='weir_sim_seed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_seed'>
      <parameter type-id='099f13df' name='sim'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_sim_now_ms' mangled-name='weir_sim_now_ms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_now_ms'>
      <parameter type-id='099f13df' name='sim'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_sim_check' mangled-name='weir_sim_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_check'>
      <parameter type-id='07dcf990' name='sim'/>
      <parameter type-id='c894953d' name='holds'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_sim_run_until' mangled-name='weir_sim_run_until' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_run_until'>
      <parameter type-id='07dcf990' name='sim'/>
      <parameter type-id='cfe2266a' name='done'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_sim_run' mangled-name='weir_sim_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_run'>
      <parameter type-id='07dcf990' name='sim'/>
      <parameter type-id='9c313c2d' name='duration_ms'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_sim_stop' mangled-name='weir_sim_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_sim_stop'>
      <parameter type-id='07dcf990' name='sim'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='io.c' language='LANG_C11'>
    <pointer-type-def type-id='11524784' size-in-bits='64' id='18b997b3'/>
    <function-decl name='weir_io_parse' mangled-name='weir_io_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_io_parse'>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='18b997b3' name='io'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_io_name' mangled-name='weir_io_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_io_name'>
      <parameter type-id='11524784' name='io'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='weir_io_probe' mangled-name='weir_io_probe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_io_probe'>
      <parameter type-id='11524784' name='io'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='network.c' language='LANG_C11'>
    <var-decl name='kernel_network' type-id='3819304d' visibility='default'/>
    <class-decl name='network' is-struct='yes' visibility='default' is-declaration-only='yes' id='3819304d'/>
  </abi-instr>
</abi-corpus>
