<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-http.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_http_access_log_dropped' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_access_log_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_access_log_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_access_log_reopen' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_access_log_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_add_response_field' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_aggregator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_alt_svc_attribute' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_basic_credentials' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_basic_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_bearer_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_begin_events' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_begin_request' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_begin_response' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_call_cancel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_call_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_call_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_challenge' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_client_codec' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_client_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_client_loop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_client_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_codec_options_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_compressor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_cookie_append' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_cookie_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_cookie_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_cors_filter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_cors_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_cors_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_date_now' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_date_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_date_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_decompressor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_default_client' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_drop_response_field' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_edit_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_edit_drop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_edit_printf' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_edit_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_edit_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_event_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_fetch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_field_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_field_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_fields_are_valid' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_files_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_files_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_form_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_form_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_form_memory_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_form_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_form_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_form_refuse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_forwardable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_get_outcome' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_has_coding' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_has_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_is_field_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_is_never_indexed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_is_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_limit_filter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_limiter_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_limiter_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_limiter_take' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_list_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_name_mark' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_negotiate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_normalize_target' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_note' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_pass' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_path_param' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_percent_decode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_percent_encode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_proxy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_proxy_handler' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_query' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_query_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_query_param' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_reason' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_reply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_respond' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_router' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_secret_equal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_send_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_serve_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_serve_metrics' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_server_codec' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_set_cookie_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_set_cookie_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_set_timeouts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_site_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_site_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_site_replace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_site_router' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_split' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_await_body' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_describe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_drain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_note_refusal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_observe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_patience_ms' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_read_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_read_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_read_fields' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_shutdown' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_text_is' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_upstreams_count_up' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_upstreams_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_upstreams_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_upstreams_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_upstreams_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_url_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_url_resolve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_waiting_request' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_http_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_http_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_http_is_whole' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_http_piece' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_http_request' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_http_response' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_http_end_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_event_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_fallback_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_probe_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_request_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_response_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_stream_limit_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_upgrade_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_whole_request_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_whole_response_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_http_client' type-id='811908f3' id='34d658ae'/>
    <typedef-decl name='weir_http_client_options' type-id='ff24777a' id='246357b7'/>
    <typedef-decl name='weir_loop' type-id='138ff411' id='a0c38366'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <qualified-type-def type-id='34d658ae' const='yes' id='d86a857e'/>
    <pointer-type-def type-id='d86a857e' size-in-bits='64' id='03afe33c'/>
    <qualified-type-def type-id='246357b7' const='yes' id='bb73ab47'/>
    <pointer-type-def type-id='bb73ab47' size-in-bits='64' id='8416dc97'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='34d658ae' size-in-bits='64' id='36ead3e3'/>
    <pointer-type-def type-id='36ead3e3' size-in-bits='64' id='3cab656b'/>
    <pointer-type-def type-id='a0c38366' size-in-bits='64' id='369fbb99'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff411'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <var-decl name='weir_http_stream_limit_event' type-id='3037d702' mangled-name='weir_http_stream_limit_event' visibility='default' elf-symbol-id='weir_http_stream_limit_event'/>
    <var-decl name='weir_http_probe_event' type-id='3037d702' mangled-name='weir_http_probe_event' visibility='default' elf-symbol-id='weir_http_probe_event'/>
    <var-decl name='weir_http_fallback_event' type-id='3037d702' mangled-name='weir_http_fallback_event' visibility='default' elf-symbol-id='weir_http_fallback_event'/>
    <class-decl name='weir_http_client_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='ff24777a'/>
    <function-decl name='weir_http_client_new' mangled-name='weir_http_client_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_client_new'>
      <parameter type-id='8416dc97' name='options'/>
      <parameter type-id='3cab656b' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_client_free' mangled-name='weir_http_client_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_client_free'>
      <parameter type-id='36ead3e3' name='client'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_default_client' mangled-name='weir_http_default_client' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_default_client'>
      <parameter type-id='369fbb99' name='loop'/>
      <return type-id='36ead3e3'/>
    </function-decl>
    <function-decl name='weir_http_client_loop' mangled-name='weir_http_client_loop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_client_loop'>
      <parameter type-id='03afe33c' name='client'/>
      <return type-id='369fbb99'/>
    </function-decl>
    <class-decl name='weir_http_client' is-struct='yes' visibility='default' is-declaration-only='yes' id='811908f3'/>
  </abi-instr>
  <abi-instr address-size='64' path='exchange.c' language='LANG_C11'>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_http_outcome' type-id='2db4fa70' id='0fcf3e83'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='0fcf3e83' size-in-bits='64' id='d2644566'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_handler' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e2d4015'/>
    <class-decl name='weir_http_outcome' is-struct='yes' visibility='default' is-declaration-only='yes' id='2db4fa70'/>
    <function-decl name='weir_http_get_outcome' mangled-name='weir_http_get_outcome' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_get_outcome'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='d2644566' name='outcome'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <var-decl name='http_exchange_carrier' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='fetch.c' language='LANG_C11'>
    <typedef-decl name='weir_http_call' type-id='4460e1c4' id='26536fd9'/>
    <typedef-decl name='weir_http_fetch_options' type-id='013f9121' id='551b501a'/>
    <qualified-type-def type-id='551b501a' const='yes' id='c2dfa94a'/>
    <pointer-type-def type-id='c2dfa94a' size-in-bits='64' id='2617a220'/>
    <pointer-type-def type-id='26536fd9' size-in-bits='64' id='e4e940a2'/>
    <pointer-type-def type-id='e4e940a2' size-in-bits='64' id='e3309618'/>
    <class-decl name='weir_http_fetch_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='013f9121'/>
    <class-decl name='weir_http_call' is-struct='yes' visibility='default' is-declaration-only='yes' id='4460e1c4'/>
    <function-decl name='weir_http_call_release' mangled-name='weir_http_call_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_call_release'>
      <parameter type-id='e4e940a2' name='call'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_call_cancel' mangled-name='weir_http_call_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_call_cancel'>
      <parameter type-id='e4e940a2' name='call'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_call_start' mangled-name='weir_http_call_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_call_start'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='2617a220' name='given'/>
      <parameter type-id='e3309618' name='handle'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_fetch' mangled-name='weir_http_fetch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_fetch'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='2617a220' name='options'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='open.c' language='LANG_C11'>
    <typedef-decl name='weir_http_exchange_options' type-id='e74e0d84' id='c50ee40d'/>
    <qualified-type-def type-id='c50ee40d' const='yes' id='eb20135d'/>
    <pointer-type-def type-id='eb20135d' size-in-bits='64' id='9a7ea455'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <class-decl name='weir_http_exchange_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='e74e0d84'/>
    <function-decl name='weir_http_open' mangled-name='weir_http_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_open'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='9a7ea455' name='given'/>
      <parameter type-id='3204ea76' name='opened'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='brotli.c' language='LANG_C11'>
    <qualified-type-def type-id='cf78c406' const='yes' id='0b5a0c0b'/>
    <pointer-type-def type-id='0b5a0c0b' size-in-bits='64' id='ffc117f3'/>
    <qualified-type-def type-id='ffc117f3' const='yes' id='d843a108'/>
    <qualified-type-def type-id='4b7fdf22' const='yes' id='ab59dc13'/>
    <pointer-type-def type-id='ab59dc13' size-in-bits='64' id='f775adbb'/>
    <qualified-type-def type-id='f775adbb' const='yes' id='dac9fbb0'/>
    <class-decl name='http_encoder' is-struct='yes' visibility='default' is-declaration-only='yes' id='4b7fdf22'/>
    <class-decl name='http_decoder' is-struct='yes' visibility='default' is-declaration-only='yes' id='cf78c406'/>
    <var-decl name='http_brotli_encoder' type-id='dac9fbb0' visibility='default'/>
    <var-decl name='http_brotli_decoder' type-id='d843a108' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='coding.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <function-decl name='weir_http_has_coding' mangled-name='weir_http_has_coding' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_has_coding'>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='gzip.c' language='LANG_C11'>
    <var-decl name='http_gzip_encoder' type-id='dac9fbb0' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='zstd.c' language='LANG_C11'>
    <var-decl name='http_zstd_encoder' type-id='dac9fbb0' visibility='default'/>
    <var-decl name='http_zstd_decoder' type-id='d843a108' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='decoder.c' language='LANG_C11'>
    <typedef-decl name='weir_http_event_decoder_options' type-id='2c938d22' id='7d85eeed'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <qualified-type-def type-id='7d85eeed' const='yes' id='9b9c933d'/>
    <pointer-type-def type-id='9b9c933d' size-in-bits='64' id='0e7b8d35'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_http_event_decoder_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='2c938d22'/>
    <function-decl name='weir_http_event_decoder' mangled-name='weir_http_event_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_event_decoder'>
      <parameter type-id='0e7b8d35' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='encoder.c' language='LANG_C11'>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_http_event' type-id='ff0584dc' id='5c4e24af'/>
    <typedef-decl name='weir_http_events_options' type-id='e4823b68' id='0d156be9'/>
    <typedef-decl name='weir_http_request' type-id='252b8c7d' id='62b64562'/>
    <qualified-type-def type-id='5c4e24af' const='yes' id='7297e47f'/>
    <pointer-type-def type-id='7297e47f' size-in-bits='64' id='ba1c71cf'/>
    <qualified-type-def type-id='0d156be9' const='yes' id='5d293479'/>
    <pointer-type-def type-id='5d293479' size-in-bits='64' id='fadd5ea9'/>
    <qualified-type-def type-id='62b64562' const='yes' id='eed0f692'/>
    <pointer-type-def type-id='eed0f692' size-in-bits='64' id='aaf463a8'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_http_event' is-struct='yes' visibility='default' is-declaration-only='yes' id='ff0584dc'/>
    <class-decl name='weir_http_events_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4823b68'/>
    <class-decl name='weir_http_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='252b8c7d'/>
    <function-decl name='weir_http_begin_events' mangled-name='weir_http_begin_events' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_begin_events'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='fadd5ea9' name='given'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_send_event' mangled-name='weir_http_send_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_send_event'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='ba1c71cf' name='event'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <var-decl name='weir_http_event_type' type-id='3037d702' mangled-name='weir_http_event_type' visibility='default' elf-symbol-id='weir_http_event_type'/>
  </abi-instr>
  <abi-instr address-size='64' path='cors.c' language='LANG_C11'>
    <typedef-decl name='weir_http_cors' type-id='e159a5d5' id='8170e884'/>
    <typedef-decl name='weir_http_cors_options' type-id='2b3cd770' id='81a13959'/>
    <qualified-type-def type-id='81a13959' const='yes' id='11653d89'/>
    <pointer-type-def type-id='11653d89' size-in-bits='64' id='05600799'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='8170e884' size-in-bits='64' id='ee233d75'/>
    <pointer-type-def type-id='ee233d75' size-in-bits='64' id='40799c8d'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4d'/>
    <class-decl name='weir_http_cors_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b3cd770'/>
    <class-decl name='weir_http_cors' is-struct='yes' visibility='default' is-declaration-only='yes' id='e159a5d5'/>
    <function-decl name='weir_http_cors_filter' mangled-name='weir_http_cors_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_cors_filter'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_cors_new' mangled-name='weir_http_cors_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_cors_new'>
      <parameter type-id='05600799' name='given'/>
      <parameter type-id='40799c8d' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_cors_free' mangled-name='weir_http_cors_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_cors_free'>
      <parameter type-id='ee233d75' name='cors'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='limit.c' language='LANG_C11'>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_http_limiter' type-id='78fa264c' id='0728f633'/>
    <typedef-decl name='weir_http_limiter_options' type-id='b9c0c1b1' id='643858ba'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='65f1ff23' const='yes' id='438603b3'/>
    <pointer-type-def type-id='438603b3' size-in-bits='64' id='e4f7a9db'/>
    <qualified-type-def type-id='643858ba' const='yes' id='8d7381ca'/>
    <pointer-type-def type-id='8d7381ca' size-in-bits='64' id='8cd573a0'/>
    <pointer-type-def type-id='0728f633' size-in-bits='64' id='395f82fa'/>
    <pointer-type-def type-id='395f82fa' size-in-bits='64' id='215aed70'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4e'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff412'/>
    <class-decl name='weir_bytes' is-struct='yes' visibility='default' is-declaration-only='yes' id='10a633f6'/>
    <class-decl name='weir_http_limiter_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='b9c0c1b1'/>
    <class-decl name='weir_http_limiter' is-struct='yes' visibility='default' is-declaration-only='yes' id='78fa264c'/>
    <function-decl name='weir_http_limiter_take' mangled-name='weir_http_limiter_take' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_limiter_take'>
      <parameter type-id='395f82fa' name='limiter'/>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='e4f7a9db' name='key'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_http_limit_filter' mangled-name='weir_http_limit_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_limit_filter'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_limiter_new' mangled-name='weir_http_limiter_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_limiter_new'>
      <parameter type-id='8cd573a0' name='given'/>
      <parameter type-id='215aed70' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_limiter_free' mangled-name='weir_http_limiter_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_limiter_free'>
      <parameter type-id='395f82fa' name='limiter'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='form.c' language='LANG_C11'>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='weir_http_form' type-id='40b2be42' id='cbb7b597'/>
    <typedef-decl name='weir_http_form_options' type-id='09e9f573' id='0e58dd66'/>
    <qualified-type-def type-id='920d15be' const='yes' id='898d330e'/>
    <pointer-type-def type-id='898d330e' size-in-bits='64' id='ad4781ac'/>
    <qualified-type-def type-id='cbb7b597' const='yes' id='b1d471a7'/>
    <pointer-type-def type-id='b1d471a7' size-in-bits='64' id='7e6ec0f7'/>
    <qualified-type-def type-id='0e58dd66' const='yes' id='ab4c4c36'/>
    <pointer-type-def type-id='ab4c4c36' size-in-bits='64' id='c51bd014'/>
    <pointer-type-def type-id='cbb7b597' size-in-bits='64' id='103d0430'/>
    <pointer-type-def type-id='103d0430' size-in-bits='64' id='aa0d74ee'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4f'/>
    <class-decl name='weir_http_form_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='09e9f573'/>
    <function-decl name='weir_http_form_new' mangled-name='weir_http_form_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_form_new'>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='c51bd014' name='given'/>
      <parameter type-id='aa0d74ee' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_form_read' mangled-name='weir_http_form_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_form_read'>
      <parameter type-id='103d0430' name='form'/>
      <parameter type-id='e4f7a9db' name='piece'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_form_end' mangled-name='weir_http_form_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_form_end'>
      <parameter type-id='103d0430' name='form'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_form_free' mangled-name='weir_http_form_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_form_free'>
      <parameter type-id='103d0430' name='form'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_form_memory_bytes' mangled-name='weir_http_form_memory_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_form_memory_bytes'>
      <parameter type-id='7e6ec0f7' name='form'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_http_form_refuse' mangled-name='weir_http_form_refuse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_form_refuse'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='ad4781ac' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <class-decl name='weir_http_form' is-struct='yes' visibility='default' is-declaration-only='yes' id='40b2be42'/>
  </abi-instr>
  <abi-instr address-size='64' path='client_codec.c' language='LANG_C11'>
    <typedef-decl name='weir_http_codec_options' type-id='bd17fd4f' id='594f8060'/>
    <qualified-type-def type-id='594f8060' const='yes' id='caf19230'/>
    <pointer-type-def type-id='caf19230' size-in-bits='64' id='9448feee'/>
    <class-decl name='weir_http_codec_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='bd17fd4f'/>
    <function-decl name='weir_http_client_codec' mangled-name='weir_http_client_codec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_client_codec'>
      <parameter type-id='9448feee' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='server_codec.c' language='LANG_C11'>
    <function-decl name='weir_http_server_codec' mangled-name='weir_http_server_codec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_server_codec'>
      <parameter type-id='9448feee' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='inlines.c' language='LANG_C11'>
    <typedef-decl name='__uint16_t' type-id='f0981eec' id='253c2d2a'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='weir_http_field' type-id='8b1ef378' id='a7cfa277'/>
    <typedef-decl name='weir_http_fields' type-id='0cb89a51' id='2fdc0c4c'/>
    <typedef-decl name='weir_http_response' type-id='717ae5a3' id='7bf8644e'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eec'/>
    <qualified-type-def type-id='2fdc0c4c' const='yes' id='bd3d50dc'/>
    <pointer-type-def type-id='bd3d50dc' size-in-bits='64' id='dd867342'/>
    <qualified-type-def type-id='7bf8644e' const='yes' id='1f5bb53e'/>
    <pointer-type-def type-id='1f5bb53e' size-in-bits='64' id='715e0e7c'/>
    <class-decl name='weir_msg' is-struct='yes' visibility='default' is-declaration-only='yes' id='efb30274'/>
    <function-decl name='weir_msg_http_event' mangled-name='weir_msg_http_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_http_event'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='ba1c71cf'/>
    </function-decl>
    <class-decl name='weir_http_field' is-struct='yes' visibility='default' is-declaration-only='yes' id='8b1ef378'/>
    <class-decl name='weir_http_fields' is-struct='yes' visibility='default' is-declaration-only='yes' id='0cb89a51'/>
    <function-decl name='weir_http_field_of' mangled-name='weir_http_field_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_field_of'>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='80f4b756' name='value'/>
      <return type-id='a7cfa277'/>
    </function-decl>
    <class-decl name='weir_http_response' is-struct='yes' visibility='default' is-declaration-only='yes' id='717ae5a3'/>
    <function-decl name='weir_http_is_never_indexed' mangled-name='weir_http_is_never_indexed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_is_never_indexed'>
      <parameter type-id='149c6638' name='never_indexed'/>
      <parameter type-id='e4f7a9db' name='name'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_msg_http_request' mangled-name='weir_msg_http_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_http_request'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='aaf463a8'/>
    </function-decl>
    <function-decl name='weir_msg_http_response' mangled-name='weir_msg_http_response' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_http_response'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='715e0e7c'/>
    </function-decl>
    <function-decl name='weir_msg_http_end' mangled-name='weir_msg_http_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_http_end'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='dd867342'/>
    </function-decl>
    <function-decl name='weir_msg_http_is_whole' mangled-name='weir_msg_http_is_whole' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_http_is_whole'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='cookies.c' language='LANG_C11'>
    <typedef-decl name='weir_buf' type-id='56b620fc' id='fc0e08e5'/>
    <typedef-decl name='weir_http_cookies' type-id='c38c5693' id='771e0c54'/>
    <pointer-type-def type-id='fc0e08e5' size-in-bits='64' id='f049bcfa'/>
    <pointer-type-def type-id='65f1ff23' size-in-bits='64' id='ec6f7bfc'/>
    <pointer-type-def type-id='771e0c54' size-in-bits='64' id='3395bf03'/>
    <pointer-type-def type-id='a7cfa277' size-in-bits='64' id='468fb39e'/>
    <class-decl name='weir_buf' is-struct='yes' visibility='default' is-declaration-only='yes' id='56b620fc'/>
    <class-decl name='weir_http_cookies' is-struct='yes' visibility='default' is-declaration-only='yes' id='c38c5693'/>
    <function-decl name='weir_http_cookie_next' mangled-name='weir_http_cookie_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_cookie_next'>
      <parameter type-id='3395bf03' name='cookies'/>
      <parameter type-id='468fb39e' name='cookie'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_cookie_find' mangled-name='weir_http_cookie_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_cookie_find'>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='ec6f7bfc' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_cookie_append' mangled-name='weir_http_cookie_append' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_cookie_append'>
      <parameter type-id='a7cfa277' name='cookie'/>
      <parameter type-id='f049bcfa' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='credentials.c' language='LANG_C11'>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c50'/>
    <function-decl name='weir_http_bearer_token' mangled-name='weir_http_bearer_token' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_bearer_token'>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <parameter type-id='ec6f7bfc' name='token'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_basic_credentials' mangled-name='weir_http_basic_credentials' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_basic_credentials'>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <parameter type-id='f049bcfa' name='text'/>
      <parameter type-id='ec6f7bfc' name='user'/>
      <parameter type-id='ec6f7bfc' name='password'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_basic_write' mangled-name='weir_http_basic_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_basic_write'>
      <parameter type-id='80f4b756' name='user'/>
      <parameter type-id='80f4b756' name='password'/>
      <parameter type-id='f049bcfa' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_secret_equal' mangled-name='weir_http_secret_equal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_secret_equal'>
      <parameter type-id='e4f7a9db' name='given'/>
      <parameter type-id='e4f7a9db' name='secret'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_challenge' mangled-name='weir_http_challenge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_challenge'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='80f4b756' name='scheme'/>
      <parameter type-id='80f4b756' name='realm'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='date.c' language='LANG_C11'>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='weir_http_date' type-id='febc0920' id='88fe5069'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff413'/>
    <class-decl name='weir_http_date' is-struct='yes' visibility='default' is-declaration-only='yes' id='febc0920'/>
    <function-decl name='weir_http_date_of' mangled-name='weir_http_date_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_date_of'>
      <parameter type-id='9da381c4' name='seconds'/>
      <return type-id='88fe5069'/>
    </function-decl>
    <function-decl name='weir_http_date_now' mangled-name='weir_http_date_now' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_date_now'>
      <parameter type-id='369fbb99' name='loop'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='weir_http_date_parse' mangled-name='weir_http_date_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_date_parse'>
      <parameter type-id='e4f7a9db' name='text'/>
      <parameter type-id='cb785ebf' name='seconds'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='edit.c' language='LANG_C11'>
    <typedef-decl name='weir_http_edit' type-id='10a6ca40' id='293330e1'/>
    <pointer-type-def type-id='293330e1' size-in-bits='64' id='4ea646a6'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <class-decl name='weir_http_edit' is-struct='yes' visibility='default' is-declaration-only='yes' id='10a6ca40'/>
    <function-decl name='weir_http_edit_add' mangled-name='weir_http_edit_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_edit_add'>
      <parameter type-id='4ea646a6' name='edit'/>
      <parameter type-id='a7cfa277' name='field'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_edit_set' mangled-name='weir_http_edit_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_edit_set'>
      <parameter type-id='4ea646a6' name='edit'/>
      <parameter type-id='a7cfa277' name='field'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_edit_printf' mangled-name='weir_http_edit_printf' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_edit_printf'>
      <parameter type-id='4ea646a6' name='edit'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_edit_drop' mangled-name='weir_http_edit_drop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_edit_drop'>
      <parameter type-id='4ea646a6' name='edit'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_edit_release' mangled-name='weir_http_edit_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_edit_release'>
      <parameter type-id='4ea646a6' name='edit'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fields.c' language='LANG_C11'>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <function-decl name='weir_http_text_is' mangled-name='weir_http_text_is' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_text_is'>
      <parameter type-id='e4f7a9db' name='text'/>
      <parameter type-id='80f4b756' name='word'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_find' mangled-name='weir_http_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_find'>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='e4f7a9db'/>
    </function-decl>
    <function-decl name='weir_http_list_next' mangled-name='weir_http_list_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_list_next'>
      <parameter type-id='ec6f7bfc' name='list'/>
      <parameter type-id='a84c031d' name='separator'/>
      <parameter type-id='ec6f7bfc' name='item'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_has_token' mangled-name='weir_http_has_token' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_has_token'>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='80f4b756' name='token'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_is_token' mangled-name='weir_http_is_token' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_is_token'>
      <parameter type-id='e4f7a9db' name='text'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_is_field_value' mangled-name='weir_http_is_field_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_is_field_value'>
      <parameter type-id='e4f7a9db' name='text'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_fields_are_valid' mangled-name='weir_http_fields_are_valid' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_fields_are_valid'>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_forwardable' mangled-name='weir_http_forwardable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_forwardable'>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <parameter type-id='468fb39e' name='to'/>
      <parameter type-id='78c01427' name='count'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <pointer-type-def type-id='1ba94325' size-in-bits='64' id='8a7c2281'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c51'/>
    <var-decl name='weir_http_request_type' type-id='3037d702' mangled-name='weir_http_request_type' visibility='default' elf-symbol-id='weir_http_request_type'/>
    <var-decl name='weir_http_response_type' type-id='3037d702' mangled-name='weir_http_response_type' visibility='default' elf-symbol-id='weir_http_response_type'/>
    <var-decl name='weir_http_end_type' type-id='3037d702' mangled-name='weir_http_end_type' visibility='default' elf-symbol-id='weir_http_end_type'/>
    <var-decl name='weir_http_whole_request_type' type-id='3037d702' mangled-name='weir_http_whole_request_type' visibility='default' elf-symbol-id='weir_http_whole_request_type'/>
    <var-decl name='weir_http_whole_response_type' type-id='3037d702' mangled-name='weir_http_whole_response_type' visibility='default' elf-symbol-id='weir_http_whole_response_type'/>
    <function-decl name='weir_http_name_mark' mangled-name='weir_http_name_mark' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_name_mark'>
      <parameter type-id='e4f7a9db' name='name'/>
      <return type-id='149c6638'/>
    </function-decl>
    <function-decl name='weir_msg_http_piece' mangled-name='weir_msg_http_piece' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_http_piece'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <parameter type-id='5d6479ae' name='len'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_split' mangled-name='weir_http_split' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_split'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='f9ed7e69' name='whole'/>
      <parameter type-id='8a7c2281' name='hook'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_respond' mangled-name='weir_http_respond' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_respond'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='715e0e7c' name='response'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_reply' mangled-name='weir_http_reply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_reply'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='95e97e5e' name='status'/>
      <parameter type-id='80f4b756' name='content_type'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_begin_response' mangled-name='weir_http_begin_response' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_begin_response'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='715e0e7c' name='response'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_begin_request' mangled-name='weir_http_begin_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_begin_request'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='aaf463a8' name='request'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_end' mangled-name='weir_http_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_end'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='dd867342' name='trailers'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='1ba94325'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='f9ed7e69'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='negotiate.c' language='LANG_C11'>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <function-decl name='weir_http_negotiate' mangled-name='weir_http_negotiate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_negotiate'>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='13956559' name='offers'/>
      <parameter type-id='b59d7dce' name='count'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='options.c' language='LANG_C11'>
    <typedef-decl name='weir_attribute' type-id='1651b9e9' id='f6532578'/>
    <typedef-decl name='weir_http_timeouts' type-id='bd5b4724' id='abfe0c11'/>
    <qualified-type-def type-id='f6532578' const='yes' id='c0a56b08'/>
    <pointer-type-def type-id='c0a56b08' size-in-bits='64' id='6667a686'/>
    <qualified-type-def type-id='abfe0c11' const='yes' id='f6b47581'/>
    <pointer-type-def type-id='f6b47581' size-in-bits='64' id='09153c31'/>
    <pointer-type-def type-id='594f8060' size-in-bits='64' id='c1d83d07'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c52'/>
    <class-decl name='weir_attribute' is-struct='yes' visibility='default' is-declaration-only='yes' id='1651b9e9'/>
    <class-decl name='weir_http_timeouts' is-struct='yes' visibility='default' is-declaration-only='yes' id='bd5b4724'/>
    <function-decl name='weir_http_alt_svc_attribute' mangled-name='weir_http_alt_svc_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_alt_svc_attribute'>
      <return type-id='6667a686'/>
    </function-decl>
    <function-decl name='weir_http_codec_options_load' mangled-name='weir_http_codec_options_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_codec_options_load'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='c1d83d07' name='copy'/>
      <parameter type-id='b59d7dce' name='size'/>
      <parameter type-id='9448feee' name='given'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_set_timeouts' mangled-name='weir_http_set_timeouts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_set_timeouts'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='09153c31' name='given'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <var-decl name='http_timeouts_type' type-id='3037d702' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='rules.c' language='LANG_C11'>
    <var-decl name='weir_http_upgrade_event' type-id='3037d702' mangled-name='weir_http_upgrade_event' visibility='default' elf-symbol-id='weir_http_upgrade_event'/>
  </abi-instr>
  <abi-instr address-size='64' path='set_cookie.c' language='LANG_C11'>
    <typedef-decl name='weir_http_set_cookie' type-id='4894a15b' id='9744bcb2'/>
    <qualified-type-def type-id='9744bcb2' const='yes' id='bf7bb302'/>
    <pointer-type-def type-id='bf7bb302' size-in-bits='64' id='97bb07f8'/>
    <pointer-type-def type-id='9744bcb2' size-in-bits='64' id='c8664f4b'/>
    <class-decl name='weir_http_set_cookie' is-struct='yes' visibility='default' is-declaration-only='yes' id='4894a15b'/>
    <function-decl name='weir_http_set_cookie_write' mangled-name='weir_http_set_cookie_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_set_cookie_write'>
      <parameter type-id='97bb07f8' name='given'/>
      <parameter type-id='f049bcfa' name='to'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_set_cookie_parse' mangled-name='weir_http_set_cookie_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_set_cookie_parse'>
      <parameter type-id='e4f7a9db' name='text'/>
      <parameter type-id='c8664f4b' name='result'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='status.c' language='LANG_C11'>
    <function-decl name='weir_http_reason' mangled-name='weir_http_reason' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_reason'>
      <parameter type-id='95e97e5e' name='status'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='stream_read.c' language='LANG_C11'>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_http_stream' type-id='9daac93c' id='62ac84f5'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <qualified-type-def type-id='a7cfa277' const='yes' id='afaa6547'/>
    <pointer-type-def type-id='afaa6547' size-in-bits='64' id='f63daa97'/>
    <pointer-type-def type-id='62ac84f5' size-in-bits='64' id='ca7072aa'/>
    <class-decl name='weir_http_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='9daac93c'/>
    <function-decl name='weir_http_field_kind' mangled-name='weir_http_field_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_field_kind'>
      <parameter type-id='f63daa97' name='field'/>
      <return type-id='b96825af'/>
    </function-decl>
    <function-decl name='weir_http_stream_read_fields' mangled-name='weir_http_stream_read_fields' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_read_fields'>
      <parameter type-id='ca7072aa' name='stream'/>
      <parameter type-id='468fb39e' name='items'/>
      <parameter type-id='9f7200cf' name='kinds'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='c894953d' name='ends'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_stream_read_data' mangled-name='weir_http_stream_read_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_read_data'>
      <parameter type-id='ca7072aa' name='stream'/>
      <parameter type-id='9c313c2d' name='len'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_http_stream_read_end' mangled-name='weir_http_stream_read_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_read_end'>
      <parameter type-id='ca7072aa' name='stream'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='stream_write.c' language='LANG_C11'>
    <qualified-type-def type-id='62ac84f5' const='yes' id='2fb90dc5'/>
    <pointer-type-def type-id='2fb90dc5' size-in-bits='64' id='0f50ef3d'/>
    <function-decl name='weir_http_stream_write' mangled-name='weir_http_stream_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_write'>
      <parameter type-id='ca7072aa' name='stream'/>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_stream_await_body' mangled-name='weir_http_stream_await_body' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_await_body'>
      <parameter type-id='ca7072aa' name='stream'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_stream_shutdown' mangled-name='weir_http_stream_shutdown' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_shutdown'>
      <parameter type-id='ca7072aa' name='stream'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_stream_close' mangled-name='weir_http_stream_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_close'>
      <parameter type-id='ca7072aa' name='stream'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_stream_patience_ms' mangled-name='weir_http_stream_patience_ms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_patience_ms'>
      <parameter type-id='0f50ef3d' name='stream'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_http_stream_drain' mangled-name='weir_http_stream_drain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_drain'>
      <parameter type-id='ca7072aa' name='stream'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='text.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='2b61797f' size-in-bits='2048' id='4e4bc084'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <var-decl name='http_byte_class' type-id='4e4bc084' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='url.c' language='LANG_C11'>
    <typedef-decl name='weir_http_url' type-id='92757f9d' id='1a6bbb6e'/>
    <pointer-type-def type-id='1a6bbb6e' size-in-bits='64' id='f67cd62d'/>
    <class-decl name='weir_http_url' is-struct='yes' visibility='default' is-declaration-only='yes' id='92757f9d'/>
    <function-decl name='weir_http_url_parse' mangled-name='weir_http_url_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_url_parse'>
      <parameter type-id='80f4b756' name='text'/>
      <parameter type-id='f67cd62d' name='url'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_path' mangled-name='weir_http_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_path'>
      <parameter type-id='aaf463a8' name='request'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_http_query' mangled-name='weir_http_query' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_query'>
      <parameter type-id='aaf463a8' name='request'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_http_percent_decode' mangled-name='weir_http_percent_decode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_percent_decode'>
      <parameter type-id='e4f7a9db' name='text'/>
      <parameter type-id='f049bcfa' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_percent_encode' mangled-name='weir_http_percent_encode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_percent_encode'>
      <parameter type-id='e4f7a9db' name='text'/>
      <parameter type-id='f049bcfa' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_query_next' mangled-name='weir_http_query_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_query_next'>
      <parameter type-id='ec6f7bfc' name='query'/>
      <parameter type-id='f049bcfa' name='name'/>
      <parameter type-id='f049bcfa' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_query_param' mangled-name='weir_http_query_param' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_query_param'>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='f049bcfa' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='url_resolve.c' language='LANG_C11'>
    <qualified-type-def type-id='1a6bbb6e' const='yes' id='7430f4fe'/>
    <pointer-type-def type-id='7430f4fe' size-in-bits='64' id='bd1169bc'/>
    <function-decl name='weir_http_url_resolve' mangled-name='weir_http_url_resolve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_url_resolve'>
      <parameter type-id='bd1169bc' name='base'/>
      <parameter type-id='e4f7a9db' name='reference'/>
      <parameter type-id='f049bcfa' name='text'/>
      <parameter type-id='f67cd62d' name='url'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='access_log.c' language='LANG_C11'>
    <typedef-decl name='weir_http_access_log' type-id='d3f47a73' id='fb4b9bce'/>
    <typedef-decl name='weir_http_access_log_options' type-id='9e0c98fa' id='c99e0117'/>
    <typedef-decl name='weir_http_summary' type-id='aac6172c' id='ab41d923'/>
    <qualified-type-def type-id='c99e0117' const='yes' id='f0d3aa67'/>
    <pointer-type-def type-id='f0d3aa67' size-in-bits='64' id='6a351737'/>
    <qualified-type-def type-id='ab41d923' const='yes' id='da17e8f3'/>
    <pointer-type-def type-id='da17e8f3' size-in-bits='64' id='2ca38d9b'/>
    <pointer-type-def type-id='fb4b9bce' size-in-bits='64' id='62ecf183'/>
    <pointer-type-def type-id='62ecf183' size-in-bits='64' id='64006d0b'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0c'/>
    <class-decl name='weir_http_access_log_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='9e0c98fa'/>
    <class-decl name='weir_http_summary' is-struct='yes' visibility='default' is-declaration-only='yes' id='aac6172c'/>
    <class-decl name='weir_http_access_log' is-struct='yes' visibility='default' is-declaration-only='yes' id='d3f47a73'/>
    <function-decl name='weir_http_access_log_write' mangled-name='weir_http_access_log_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_access_log_write'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='2ca38d9b' name='summary'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_access_log_reopen' mangled-name='weir_http_access_log_reopen' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_access_log_reopen'>
      <parameter type-id='62ecf183' name='log'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_access_log_dropped' mangled-name='weir_http_access_log_dropped' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_access_log_dropped'>
      <parameter type-id='62ecf183' name='log'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_http_access_log_new' mangled-name='weir_http_access_log_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_access_log_new'>
      <parameter type-id='6a351737' name='given'/>
      <parameter type-id='64006d0b' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_access_log_free' mangled-name='weir_http_access_log_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_access_log_free'>
      <parameter type-id='62ecf183' name='log'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='observer.c' language='LANG_C11'>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c53'/>
    <function-decl name='weir_http_note' mangled-name='weir_http_note' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_note'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='65f1ff23' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_stream_observe' mangled-name='weir_http_stream_observe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_observe'>
      <parameter type-id='ca7072aa' name='stream'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_stream_note_refusal' mangled-name='weir_http_stream_note_refusal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_note_refusal'>
      <parameter type-id='ca7072aa' name='stream'/>
      <parameter type-id='2fdc0c4c' name='fields'/>
      <parameter type-id='95e97e5e' name='status'/>
      <parameter type-id='95e97e5e' name='err'/>
      <parameter type-id='80f4b756' name='why'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='phase.c' language='LANG_C11'>
    <function-decl name='weir_http_stream_describe' mangled-name='weir_http_stream_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_stream_describe'>
      <parameter type-id='0f50ef3d' name='stream'/>
      <parameter type-id='f049bcfa' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='serve_metrics.c' language='LANG_C11'>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c54'/>
    <function-decl name='weir_http_serve_metrics' mangled-name='weir_http_serve_metrics' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_serve_metrics'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='load.c' language='LANG_C11'>
    <typedef-decl name='weir_http_upstreams' type-id='09803866' id='88f8fd99'/>
    <pointer-type-def type-id='88f8fd99' size-in-bits='64' id='0187825c'/>
    <function-decl name='weir_http_upstreams_load' mangled-name='weir_http_upstreams_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_upstreams_load'>
      <parameter type-id='0187825c' name='set'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <class-decl name='weir_http_upstreams' is-struct='yes' visibility='default' is-declaration-only='yes' id='09803866'/>
  </abi-instr>
  <abi-instr address-size='64' path='stage.c' language='LANG_C11'>
    <typedef-decl name='weir_http_proxy_options' type-id='5c8309c9' id='7c786ae2'/>
    <pointer-type-def type-id='1c87e4e4' size-in-bits='64' id='b7ed304a'/>
    <qualified-type-def type-id='7c786ae2' const='yes' id='903fd232'/>
    <pointer-type-def type-id='903fd232' size-in-bits='64' id='2c77bbc8'/>
    <class-decl name='weir_http_proxy_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='5c8309c9'/>
    <function-decl name='weir_http_proxy_handler' mangled-name='weir_http_proxy_handler' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_proxy_handler'>
      <return type-id='b7ed304a'/>
    </function-decl>
    <function-decl name='weir_http_proxy' mangled-name='weir_http_proxy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_proxy'>
      <parameter type-id='2c77bbc8' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='upstreams.c' language='LANG_C11'>
    <typedef-decl name='weir_http_upstreams_options' type-id='d5dc931f' id='e8e728bc'/>
    <qualified-type-def type-id='e8e728bc' const='yes' id='f8443ecc'/>
    <pointer-type-def type-id='f8443ecc' size-in-bits='64' id='b96f0412'/>
    <pointer-type-def type-id='0187825c' size-in-bits='64' id='de525fc2'/>
    <class-decl name='weir_http_upstreams_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='d5dc931f'/>
    <function-decl name='weir_http_upstreams_new' mangled-name='weir_http_upstreams_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_upstreams_new'>
      <parameter type-id='b96f0412' name='options'/>
      <parameter type-id='de525fc2' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_upstreams_free' mangled-name='weir_http_upstreams_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_upstreams_free'>
      <parameter type-id='0187825c' name='set'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_upstreams_set' mangled-name='weir_http_upstreams_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_upstreams_set'>
      <parameter type-id='0187825c' name='set'/>
      <parameter type-id='80f4b756' name='urls'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_upstreams_count_up' mangled-name='weir_http_upstreams_count_up' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_upstreams_count_up'>
      <parameter type-id='0187825c' name='set'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='path.c' language='LANG_C11'>
    <function-decl name='weir_http_normalize_target' mangled-name='weir_http_normalize_target' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_normalize_target'>
      <parameter type-id='e4f7a9db' name='target'/>
      <parameter type-id='f049bcfa' name='to'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='site.c' language='LANG_C11'>
    <typedef-decl name='weir_http_site' type-id='0e38bb1f' id='8082627e'/>
    <typedef-decl name='weir_http_site_options' type-id='948c0f5e' id='fe8a2847'/>
    <qualified-type-def type-id='fe8a2847' const='yes' id='29038ab7'/>
    <pointer-type-def type-id='29038ab7' size-in-bits='64' id='2d933527'/>
    <pointer-type-def type-id='8082627e' size-in-bits='64' id='ead1faf7'/>
    <pointer-type-def type-id='ead1faf7' size-in-bits='64' id='858de9e7'/>
    <class-decl name='weir_http_site_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='948c0f5e'/>
    <function-decl name='weir_http_site_new' mangled-name='weir_http_site_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_site_new'>
      <parameter type-id='2d933527' name='options'/>
      <parameter type-id='858de9e7' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_site_replace' mangled-name='weir_http_site_replace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_site_replace'>
      <parameter type-id='ead1faf7' name='site'/>
      <parameter type-id='2d933527' name='options'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_site_free' mangled-name='weir_http_site_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_site_free'>
      <parameter type-id='ead1faf7' name='site'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='weir_http_site' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e38bb1f'/>
  </abi-instr>
  <abi-instr address-size='64' path='site_router.c' language='LANG_C11'>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c55'/>
    <function-decl name='weir_http_pass' mangled-name='weir_http_pass' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_pass'>
      <parameter type-id='d8bf9f1a' name='router'/>
      <parameter type-id='aaf463a8' name='request'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_waiting_request' mangled-name='weir_http_waiting_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_waiting_request'>
      <parameter type-id='d8bf9f1a' name='router'/>
      <return type-id='aaf463a8'/>
    </function-decl>
    <function-decl name='weir_http_add_response_field' mangled-name='weir_http_add_response_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_add_response_field'>
      <parameter type-id='d8bf9f1a' name='router'/>
      <parameter type-id='a7cfa277' name='field'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_drop_response_field' mangled-name='weir_http_drop_response_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_drop_response_field'>
      <parameter type-id='d8bf9f1a' name='router'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_site_router' mangled-name='weir_http_site_router' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_site_router'>
      <parameter type-id='ead1faf7' name='site'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='aggregator.c' language='LANG_C11'>
    <typedef-decl name='weir_http_aggregator_options' type-id='6c534ba8' id='cf1dc401'/>
    <qualified-type-def type-id='cf1dc401' const='yes' id='4a59ef91'/>
    <pointer-type-def type-id='4a59ef91' size-in-bits='64' id='c6946361'/>
    <class-decl name='weir_http_aggregator_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='6c534ba8'/>
    <var-decl name='http_aggregator_handler' type-id='1c87e4e4' visibility='default'/>
    <function-decl name='weir_http_aggregator' mangled-name='weir_http_aggregator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_aggregator'>
      <parameter type-id='c6946361' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='compressor.c' language='LANG_C11'>
    <typedef-decl name='weir_http_compressor_options' type-id='88357580' id='95e5b4d1'/>
    <qualified-type-def type-id='95e5b4d1' const='yes' id='762db8a1'/>
    <pointer-type-def type-id='762db8a1' size-in-bits='64' id='94f982d1'/>
    <class-decl name='weir_http_compressor_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='88357580'/>
    <var-decl name='http_compressor_handler' type-id='1c87e4e4' visibility='default'/>
    <function-decl name='weir_http_compressor' mangled-name='weir_http_compressor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_compressor'>
      <parameter type-id='94f982d1' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='decompressor.c' language='LANG_C11'>
    <typedef-decl name='weir_http_decompressor_options' type-id='3c75f3eb' id='25ee5fae'/>
    <qualified-type-def type-id='25ee5fae' const='yes' id='c8808f3e'/>
    <pointer-type-def type-id='c8808f3e' size-in-bits='64' id='b6613c7c'/>
    <class-decl name='weir_http_decompressor_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='3c75f3eb'/>
    <var-decl name='http_decompressor_handler' type-id='1c87e4e4' visibility='default'/>
    <function-decl name='weir_http_decompressor' mangled-name='weir_http_decompressor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_decompressor'>
      <parameter type-id='b6613c7c' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='files.c' language='LANG_C11'>
    <typedef-decl name='weir_http_files' type-id='8fe0ec13' id='a1114b40'/>
    <typedef-decl name='weir_http_files_options' type-id='ce03f2da' id='9fe2fadd'/>
    <qualified-type-def type-id='9fe2fadd' const='yes' id='bd412ccd'/>
    <pointer-type-def type-id='bd412ccd' size-in-bits='64' id='d499afa5'/>
    <pointer-type-def type-id='a1114b40' size-in-bits='64' id='ce7440a3'/>
    <pointer-type-def type-id='ce7440a3' size-in-bits='64' id='8a0197ab'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c56'/>
    <class-decl name='weir_http_files_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='ce03f2da'/>
    <class-decl name='weir_http_files' is-struct='yes' visibility='default' is-declaration-only='yes' id='8fe0ec13'/>
    <function-decl name='weir_http_files_new' mangled-name='weir_http_files_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_files_new'>
      <parameter type-id='d499afa5' name='given'/>
      <parameter type-id='8a0197ab' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_files_free' mangled-name='weir_http_files_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_files_free'>
      <parameter type-id='ce7440a3' name='files'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_http_serve_file' mangled-name='weir_http_serve_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_serve_file'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='eaa32e2f' name='files'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='router.c' language='LANG_C11'>
    <typedef-decl name='weir_http_router_options' type-id='a97052b4' id='fd0aa389'/>
    <qualified-type-def type-id='fd0aa389' const='yes' id='0a0943f9'/>
    <pointer-type-def type-id='0a0943f9' size-in-bits='64' id='9f95c529'/>
    <class-decl name='weir_http_router_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='a97052b4'/>
    <var-decl name='http_router_handler' type-id='1c87e4e4' visibility='default'/>
    <function-decl name='weir_http_path_param' mangled-name='weir_http_path_param' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_path_param'>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='f049bcfa' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http_router' mangled-name='weir_http_router' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_router'>
      <parameter type-id='9f95c529' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
