<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-http.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_http_aggregator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_begin_request' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_begin_response' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_client_codec' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_client_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_client_loop' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_client_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_compressor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_date_now' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_date_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_date_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_decompressor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_fetch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_fields_are_valid' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_files_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_files_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_forwardable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_has_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_is_field_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_is_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_list_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_path_param' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_percent_decode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_percent_encode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_query' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_query_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_query_param' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_reason' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_reply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_respond' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_router' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_serve_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_server_codec' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_split' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_text_is' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_url_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_http_piece' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_http_end_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_request_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_response_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_whole_request_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http_whole_response_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='aggregator.c' language='LANG_C11'>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_http_aggregator_options' type-id='6c534ba8' id='cf1dc401'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <qualified-type-def type-id='cf1dc401' const='yes' id='4a59ef91'/>
    <pointer-type-def type-id='4a59ef91' size-in-bits='64' id='c6946361'/>
    <class-decl name='weir_handler' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e2d4015'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_http_aggregator_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='6c534ba8'/>
    <function-decl name='weir_http_aggregator' mangled-name='weir_http_aggregator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_aggregator'>
      <parameter type-id='c6946361' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <var-decl name='http_aggregator_handler' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_http_client' type-id='811908f3' id='34d658ae'/>
    <typedef-decl name='weir_http_client_options' type-id='ff24777a' id='246357b7'/>
    <typedef-decl name='weir_loop' type-id='138ff411' id='a0c38366'/>
    <qualified-type-def type-id='34d658ae' const='yes' id='d86a857e'/>
    <pointer-type-def type-id='d86a857e' size-in-bits='64' id='03afe33c'/>
    <qualified-type-def type-id='246357b7' const='yes' id='bb73ab47'/>
    <pointer-type-def type-id='bb73ab47' size-in-bits='64' id='8416dc97'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='34d658ae' size-in-bits='64' id='36ead3e3'/>
    <pointer-type-def type-id='36ead3e3' size-in-bits='64' id='3cab656b'/>
    <pointer-type-def type-id='a0c38366' size-in-bits='64' id='369fbb99'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff411'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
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
    <function-decl name='weir_http_client_loop' mangled-name='weir_http_client_loop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_client_loop'>
      <parameter type-id='03afe33c' name='client'/>
      <return type-id='369fbb99'/>
    </function-decl>
    <class-decl name='weir_http_client' is-struct='yes' visibility='default' is-declaration-only='yes' id='811908f3'/>
  </abi-instr>
  <abi-instr address-size='64' path='exchange.c' language='LANG_C11'>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_http_exchange_options' type-id='e74e0d84' id='c50ee40d'/>
    <qualified-type-def type-id='c50ee40d' const='yes' id='eb20135d'/>
    <pointer-type-def type-id='eb20135d' size-in-bits='64' id='9a7ea455'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_http_exchange_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='e74e0d84'/>
    <function-decl name='weir_http_open' mangled-name='weir_http_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_open'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='9a7ea455' name='given'/>
      <parameter type-id='3204ea76' name='opened'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fetch.c' language='LANG_C11'>
    <typedef-decl name='weir_http_fetch_options' type-id='013f9121' id='551b501a'/>
    <qualified-type-def type-id='551b501a' const='yes' id='c2dfa94a'/>
    <pointer-type-def type-id='c2dfa94a' size-in-bits='64' id='2617a220'/>
    <class-decl name='weir_http_fetch_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='013f9121'/>
    <function-decl name='weir_http_fetch' mangled-name='weir_http_fetch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_fetch'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='2617a220' name='given'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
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
  <abi-instr address-size='64' path='compressor.c' language='LANG_C11'>
    <typedef-decl name='weir_http_compressor_options' type-id='88357580' id='95e5b4d1'/>
    <qualified-type-def type-id='95e5b4d1' const='yes' id='762db8a1'/>
    <pointer-type-def type-id='762db8a1' size-in-bits='64' id='94f982d1'/>
    <class-decl name='weir_http_compressor_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='88357580'/>
    <function-decl name='weir_http_compressor' mangled-name='weir_http_compressor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_compressor'>
      <parameter type-id='94f982d1' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <var-decl name='http_compressor_handler' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='date.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_http_date' type-id='febc0920' id='88fe5069'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='65f1ff23' const='yes' id='438603b3'/>
    <pointer-type-def type-id='438603b3' size-in-bits='64' id='e4f7a9db'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff412'/>
    <class-decl name='weir_bytes' is-struct='yes' visibility='default' is-declaration-only='yes' id='10a633f6'/>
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
  <abi-instr address-size='64' path='decompressor.c' language='LANG_C11'>
    <typedef-decl name='weir_http_decompressor_options' type-id='3c75f3eb' id='25ee5fae'/>
    <qualified-type-def type-id='25ee5fae' const='yes' id='c8808f3e'/>
    <pointer-type-def type-id='c8808f3e' size-in-bits='64' id='b6613c7c'/>
    <class-decl name='weir_http_decompressor_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='3c75f3eb'/>
    <function-decl name='weir_http_decompressor' mangled-name='weir_http_decompressor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_decompressor'>
      <parameter type-id='b6613c7c' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <var-decl name='http_decompressor_handler' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='fields.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='weir_http_field' type-id='8b1ef378' id='a7cfa277'/>
    <typedef-decl name='weir_http_fields' type-id='0cb89a51' id='2fdc0c4c'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='65f1ff23' size-in-bits='64' id='ec6f7bfc'/>
    <pointer-type-def type-id='a7cfa277' size-in-bits='64' id='468fb39e'/>
    <class-decl name='weir_http_field' is-struct='yes' visibility='default' is-declaration-only='yes' id='8b1ef378'/>
    <class-decl name='weir_http_fields' is-struct='yes' visibility='default' is-declaration-only='yes' id='0cb89a51'/>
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
  <abi-instr address-size='64' path='files.c' language='LANG_C11'>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_http_files' type-id='8fe0ec13' id='a1114b40'/>
    <typedef-decl name='weir_http_files_options' type-id='ce03f2da' id='9fe2fadd'/>
    <typedef-decl name='weir_http_request' type-id='252b8c7d' id='62b64562'/>
    <qualified-type-def type-id='9fe2fadd' const='yes' id='bd412ccd'/>
    <pointer-type-def type-id='bd412ccd' size-in-bits='64' id='d499afa5'/>
    <qualified-type-def type-id='62b64562' const='yes' id='eed0f692'/>
    <pointer-type-def type-id='eed0f692' size-in-bits='64' id='aaf463a8'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <pointer-type-def type-id='a1114b40' size-in-bits='64' id='ce7440a3'/>
    <pointer-type-def type-id='ce7440a3' size-in-bits='64' id='8a0197ab'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_http_files_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='ce03f2da'/>
    <class-decl name='weir_http_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='252b8c7d'/>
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
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='weir_http_response' type-id='717ae5a3' id='7bf8644e'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <qualified-type-def type-id='2fdc0c4c' const='yes' id='bd3d50dc'/>
    <pointer-type-def type-id='bd3d50dc' size-in-bits='64' id='dd867342'/>
    <qualified-type-def type-id='7bf8644e' const='yes' id='1f5bb53e'/>
    <pointer-type-def type-id='1f5bb53e' size-in-bits='64' id='715e0e7c'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='1ba94325' size-in-bits='64' id='8a7c2281'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4d'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <class-decl name='weir_msg' is-struct='yes' visibility='default' is-declaration-only='yes' id='efb30274'/>
    <class-decl name='weir_http_response' is-struct='yes' visibility='default' is-declaration-only='yes' id='717ae5a3'/>
    <var-decl name='weir_http_request_type' type-id='3037d702' mangled-name='weir_http_request_type' visibility='default' elf-symbol-id='weir_http_request_type'/>
    <var-decl name='weir_http_response_type' type-id='3037d702' mangled-name='weir_http_response_type' visibility='default' elf-symbol-id='weir_http_response_type'/>
    <var-decl name='weir_http_end_type' type-id='3037d702' mangled-name='weir_http_end_type' visibility='default' elf-symbol-id='weir_http_end_type'/>
    <var-decl name='weir_http_whole_request_type' type-id='3037d702' mangled-name='weir_http_whole_request_type' visibility='default' elf-symbol-id='weir_http_whole_request_type'/>
    <var-decl name='weir_http_whole_response_type' type-id='3037d702' mangled-name='weir_http_whole_response_type' visibility='default' elf-symbol-id='weir_http_whole_response_type'/>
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
  <abi-instr address-size='64' path='router.c' language='LANG_C11'>
    <typedef-decl name='weir_buf' type-id='56b620fc' id='fc0e08e5'/>
    <typedef-decl name='weir_http_router_options' type-id='a97052b4' id='fd0aa389'/>
    <qualified-type-def type-id='fd0aa389' const='yes' id='0a0943f9'/>
    <pointer-type-def type-id='0a0943f9' size-in-bits='64' id='9f95c529'/>
    <pointer-type-def type-id='fc0e08e5' size-in-bits='64' id='f049bcfa'/>
    <class-decl name='weir_buf' is-struct='yes' visibility='default' is-declaration-only='yes' id='56b620fc'/>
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
  <abi-instr address-size='64' path='server_codec.c' language='LANG_C11'>
    <function-decl name='weir_http_server_codec' mangled-name='weir_http_server_codec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_server_codec'>
      <parameter type-id='9448feee' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='status.c' language='LANG_C11'>
    <function-decl name='weir_http_reason' mangled-name='weir_http_reason' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_reason'>
      <parameter type-id='95e97e5e' name='status'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='text.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='2b61797f' size-in-bits='2048' id='4e4bc084'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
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
</abi-corpus>
