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
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2016' id='116ad34e'>
      <subrange length='252' type-id='f0981eeb' id='36eeb456'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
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
    <class-decl name='weir_error' size-in-bits='2048' is-struct='yes' visibility='default' id='8ffdfbeb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='message' type-id='116ad34e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_handler' size-in-bits='1344' is-struct='yes' visibility='default' id='7e2d4015'>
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
    </class-decl>
    <class-decl name='weir_http_aggregator_options' size-in-bits='128' is-struct='yes' visibility='default' id='6c534ba8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_body_bytes' type-id='b59d7dce' visibility='default'/>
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
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_block' type-id='1296447c' id='005d5649'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_executor' type-id='6606249e' id='d5dee305'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_http_aggregator_options' type-id='6c534ba8' id='cf1dc401'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <qualified-type-def type-id='920d15be' const='yes' id='898d330e'/>
    <pointer-type-def type-id='898d330e' size-in-bits='64' id='ad4781ac'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <pointer-type-def type-id='1c87e4e4' size-in-bits='64' id='b7ed304a'/>
    <qualified-type-def type-id='cf1dc401' const='yes' id='4a59ef91'/>
    <pointer-type-def type-id='4a59ef91' size-in-bits='64' id='c6946361'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='3037d702' size-in-bits='64' id='0fe7b3f8'/>
    <pointer-type-def type-id='a4dc031f' size-in-bits='64' id='1938e4f3'/>
    <pointer-type-def type-id='4947e5c6' size-in-bits='64' id='21047d20'/>
    <pointer-type-def type-id='f7ddb6f1' size-in-bits='64' id='564c5c5d'/>
    <pointer-type-def type-id='1ba94325' size-in-bits='64' id='8a7c2281'/>
    <pointer-type-def type-id='5e28f3c9' size-in-bits='64' id='5093b6cd'/>
    <pointer-type-def type-id='2ea97d28' size-in-bits='64' id='caa804f2'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='3bae3d2b' size-in-bits='64' id='1735832f'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <pointer-type-def type-id='005d5649' size-in-bits='64' id='e593bd0a'/>
    <pointer-type-def type-id='65f1ff23' size-in-bits='64' id='ec6f7bfc'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <pointer-type-def type-id='d5dee305' size-in-bits='64' id='08459684'/>
    <class-decl name='weir_block' is-struct='yes' visibility='default' is-declaration-only='yes' id='1296447c'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6606249e'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='weir_http_aggregator' mangled-name='weir_http_aggregator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_aggregator'>
      <parameter type-id='c6946361' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <var-decl name='http_aggregator_handler' type-id='1c87e4e4' visibility='default'/>
    <function-type size-in-bits='64' id='a4dc031f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='63e171df'/>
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
    <function-type size-in-bits='64' id='5e28f3c9'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='ec6f7bfc'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='2ea97d28'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3bae3d2b'>
      <parameter type-id='d8bf9f1a'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='e7f43f72' size-in-bits='16384' id='770da423'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='56' id='8ad163c6'>
      <subrange length='7' type-id='f0981eeb' id='16fc326e'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='864' id='44dbe8dc'>
      <subrange length='108' type-id='f0981eeb' id='81aa42b4'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='112' id='f01a039e'>
      <subrange length='14' type-id='f0981eeb' id='48882d96'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2032' id='cd65eb14'>
      <subrange length='254' type-id='f0981eeb' id='72ea959c'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2112' id='3effd88d'>
      <subrange length='264' type-id='f0981eeb' id='a39508b5'/>
    </array-type-def>
    <class-decl name='http_exchange' size-in-bits='2048' is-struct='yes' visibility='default' id='d739d337'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='ctx' type-id='d8bf9f1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='origin' type-id='b37e1e16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='link' type-id='825a6c64' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='in_origin' type-id='e7f43f73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='url_text' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='url' type-id='1a6bbb6e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='unsent' type-id='98aa0065' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='sent' type-id='98aa0065' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='unread' type-id='98aa0065' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='deadline_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='since_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='refusals' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1952'>
        <var-decl name='waiting' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1960'>
        <var-decl name='resting' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1968'>
        <var-decl name='began' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1976'>
        <var-decl name='request_ended' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='is_connect' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1992'>
        <var-decl name='idempotent' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2000'>
        <var-decl name='replayable' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2008'>
        <var-decl name='replayed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2016'>
        <var-decl name='tunnel' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2024'>
        <var-decl name='input_ended' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2032'>
        <var-decl name='end_fired' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='http_link' size-in-bits='448' is-struct='yes' visibility='default' id='ea81d99e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='ctx' type-id='d8bf9f1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='origin' type-id='b37e1e16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='exchange' type-id='64d587ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_stream' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='busy' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='reused' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='216'>
        <var-decl name='spent' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='multiplexes' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='listed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='streams' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='in_origin' type-id='e7f43f74' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='http_origin' size-in-bits='4928' is-struct='yes' visibility='default' id='affcff10'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='in_client' type-id='e7f43f75' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='client' type-id='36ead3e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pool' type-id='27d913ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='waiters' type-id='e7f43f76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='multiplexed' type-id='e7f43f77' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='users' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='waiting' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='asked' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='busy' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='secure' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='712'>
        <var-decl name='may_multiplex' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='720'>
        <var-decl name='drained' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='728'>
        <var-decl name='host' type-id='cd65eb14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2760'>
        <var-decl name='address' type-id='3effd88d' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='weir_http_client' size-in-bits='18432' is-struct='yes' visibility='default' id='811908f3'>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='options' type-id='246357b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='codec' type-id='594f8060' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='multiplexer' type-id='008a3508' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='resolver' type-id='8822d3f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='closed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='origins' type-id='770da423' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_client_options' size-in-bits='832' is-struct='yes' visibility='default' id='ff24777a'>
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
        <var-decl name='tls' type-id='44e4f16f' visibility='default'/>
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
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_codec_options' size-in-bits='576' is-struct='yes' visibility='default' id='bd17fd4f'>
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
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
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
    <class-decl name='__anonymous_struct__4' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tqe_next' type-id='64d587ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tqe_prev' type-id='9124d44f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__2' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f76'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tqh_first' type-id='64d587ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tqh_last' type-id='9124d44f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__3' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f74'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='le_next' type-id='825a6c64' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='le_prev' type-id='82587eca' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__5' size-in-bits='64' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f77'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='lh_first' type-id='825a6c64' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__1' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f75'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='le_next' type-id='b37e1e16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='le_prev' type-id='cb899874' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='64' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='lh_first' type-id='b37e1e16' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__socklen_t' type-id='f0981eec' id='83f97a0a'/>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='in_addr_t' type-id='8f92235e' id='f8234714'/>
    <typedef-decl name='in_port_t' type-id='149c6638' id='306989bc'/>
    <typedef-decl name='sa_family_t' type-id='f0981eed' id='376fda66'/>
    <typedef-decl name='socklen_t' type-id='83f97a0a' id='6b2697b0'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='weir_address' type-id='e1f74771' id='bff505e8'/>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_client_pool' type-id='a765f337' id='73333a46'/>
    <typedef-decl name='weir_group' type-id='408f955a' id='166b439b'/>
    <typedef-decl name='weir_http_client' type-id='811908f3' id='34d658ae'/>
    <typedef-decl name='weir_http_client_options' type-id='ff24777a' id='246357b7'/>
    <typedef-decl name='weir_http_codec_options' type-id='bd17fd4f' id='594f8060'/>
    <typedef-decl name='weir_http_multiplexer' type-id='b9311137' id='008a3508'/>
    <typedef-decl name='weir_http_url' type-id='92757f9d' id='1a6bbb6e'/>
    <typedef-decl name='weir_loop' type-id='138ff411' id='a0c38366'/>
    <typedef-decl name='weir_msg_queue' type-id='1a7e2e1c' id='98aa0065'/>
    <typedef-decl name='weir_resolution' type-id='37bc0cc9' id='6c6bf18a'/>
    <typedef-decl name='weir_resolved' type-id='eb4fd53f' id='9222e3b0'/>
    <typedef-decl name='weir_resolver' type-id='c6028b4d' id='8822d3f2'/>
    <array-type-def dimensions='1' type-id='149c6638' size-in-bits='128' id='8559ca65'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='128' id='6f6d70c7'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='128' id='fa9986a5'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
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
    <array-type-def dimensions='1' type-id='002ac4a6' size-in-bits='64' id='491d0410'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='bff505e8' const='yes' id='d0aa44f8'/>
    <pointer-type-def type-id='d0aa44f8' size-in-bits='64' id='4e0a5696'/>
    <qualified-type-def type-id='34d658ae' const='yes' id='d86a857e'/>
    <pointer-type-def type-id='d86a857e' size-in-bits='64' id='03afe33c'/>
    <qualified-type-def type-id='246357b7' const='yes' id='bb73ab47'/>
    <pointer-type-def type-id='bb73ab47' size-in-bits='64' id='8416dc97'/>
    <qualified-type-def type-id='594f8060' const='yes' id='caf19230'/>
    <pointer-type-def type-id='caf19230' size-in-bits='64' id='9448feee'/>
    <qualified-type-def type-id='008a3508' const='yes' id='777213f8'/>
    <pointer-type-def type-id='777213f8' size-in-bits='64' id='da953396'/>
    <qualified-type-def type-id='6c6bf18a' const='yes' id='bcc5ac5a'/>
    <pointer-type-def type-id='bcc5ac5a' size-in-bits='64' id='9b2e7450'/>
    <qualified-type-def type-id='8822d3f2' const='yes' id='8fe5dd82'/>
    <pointer-type-def type-id='8fe5dd82' size-in-bits='64' id='2edbef78'/>
    <pointer-type-def type-id='d739d337' size-in-bits='64' id='64d587ff'/>
    <pointer-type-def type-id='64d587ff' size-in-bits='64' id='9124d44f'/>
    <pointer-type-def type-id='ea81d99e' size-in-bits='64' id='825a6c64'/>
    <pointer-type-def type-id='825a6c64' size-in-bits='64' id='82587eca'/>
    <pointer-type-def type-id='affcff10' size-in-bits='64' id='b37e1e16'/>
    <pointer-type-def type-id='b37e1e16' size-in-bits='64' id='cb899874'/>
    <pointer-type-def type-id='b8de8a26' size-in-bits='64' id='7ad5d000'/>
    <pointer-type-def type-id='4825b1a9' size-in-bits='64' id='cdfdc6a5'/>
    <pointer-type-def type-id='295dd7c4' size-in-bits='64' id='969dbc46'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='73333a46' size-in-bits='64' id='27d913ef'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='166b439b' size-in-bits='64' id='25e8a9f8'/>
    <pointer-type-def type-id='34d658ae' size-in-bits='64' id='36ead3e3'/>
    <pointer-type-def type-id='36ead3e3' size-in-bits='64' id='3cab656b'/>
    <pointer-type-def type-id='a0c38366' size-in-bits='64' id='369fbb99'/>
    <pointer-type-def type-id='b635cc59' size-in-bits='64' id='f1796451'/>
    <pointer-type-def type-id='9222e3b0' size-in-bits='64' id='abfef15b'/>
    <pointer-type-def type-id='fb5ff0c7' size-in-bits='64' id='44e4f16f'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_client_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='a765f337'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4d'/>
    <class-decl name='weir_group' is-struct='yes' visibility='default' is-declaration-only='yes' id='408f955a'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff411'/>
    <class-decl name='weir_msg_node' is-struct='yes' visibility='default' is-declaration-only='yes' id='b635cc59'/>
    <class-decl name='weir_tls_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb5ff0c7'/>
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
    <function-type size-in-bits='64' id='eb4fd53f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9b2e7450'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='exchange.c' language='LANG_C11'>
    <class-decl name='weir_http_exchange_options' size-in-bits='384' is-struct='yes' visibility='default' id='e74e0d84'>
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
    </class-decl>
    <typedef-decl name='weir_http_exchange_options' type-id='e74e0d84' id='c50ee40d'/>
    <typedef-decl name='weir_setup' type-id='6b060dea' id='257074c5'/>
    <qualified-type-def type-id='c50ee40d' const='yes' id='eb20135d'/>
    <pointer-type-def type-id='eb20135d' size-in-bits='64' id='9a7ea455'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <pointer-type-def type-id='257074c5' size-in-bits='64' id='4a683e62'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <function-decl name='weir_http_open' mangled-name='weir_http_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_open'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='9a7ea455' name='given'/>
      <parameter type-id='3204ea76' name='opened'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='6b060dea'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='fetch.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='24' id='8ac6d66a'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <class-decl name='weir_http_fetch_options' size-in-bits='448' is-struct='yes' visibility='default' id='013f9121'>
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
        <var-decl name='reserved' type-id='8ac6d66a' visibility='default'/>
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
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weir_http_fetch_options' type-id='013f9121' id='551b501a'/>
    <typedef-decl name='weir_http_fetched' type-id='35a09496' id='daa25492'/>
    <typedef-decl name='weir_http_field' type-id='8b1ef378' id='a7cfa277'/>
    <typedef-decl name='weir_http_fields' type-id='0cb89a51' id='2fdc0c4c'/>
    <typedef-decl name='weir_http_request' type-id='252b8c7d' id='62b64562'/>
    <typedef-decl name='weir_http_response' type-id='717ae5a3' id='7bf8644e'/>
    <qualified-type-def type-id='551b501a' const='yes' id='c2dfa94a'/>
    <pointer-type-def type-id='c2dfa94a' size-in-bits='64' id='2617a220'/>
    <qualified-type-def type-id='a7cfa277' const='yes' id='afaa6547'/>
    <pointer-type-def type-id='afaa6547' size-in-bits='64' id='f63daa97'/>
    <qualified-type-def type-id='62b64562' const='yes' id='eed0f692'/>
    <pointer-type-def type-id='eed0f692' size-in-bits='64' id='aaf463a8'/>
    <qualified-type-def type-id='7bf8644e' const='yes' id='1f5bb53e'/>
    <pointer-type-def type-id='1f5bb53e' size-in-bits='64' id='715e0e7c'/>
    <pointer-type-def type-id='daa25492' size-in-bits='64' id='ae73411d'/>
    <function-decl name='weir_http_fetch' mangled-name='weir_http_fetch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_fetch'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='2617a220' name='given'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='35a09496'>
      <parameter type-id='715e0e7c'/>
      <parameter type-id='ad4781ac'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='client_codec.c' language='LANG_C11'>
    <function-decl name='weir_http_client_codec' mangled-name='weir_http_client_codec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_client_codec'>
      <parameter type-id='9448feee' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='compressor.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='32' id='4ad33d9d'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <class-decl name='weir_http_compressor_options' size-in-bits='192' is-struct='yes' visibility='default' id='88357580'>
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
        <var-decl name='reserved' type-id='4ad33d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weir_http_compressor_options' type-id='88357580' id='95e5b4d1'/>
    <qualified-type-def type-id='95e5b4d1' const='yes' id='762db8a1'/>
    <pointer-type-def type-id='762db8a1' size-in-bits='64' id='94f982d1'/>
    <function-decl name='weir_http_compressor' mangled-name='weir_http_compressor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_compressor'>
      <parameter type-id='94f982d1' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <var-decl name='http_compressor_handler' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='date.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='240' id='d2e20a8c'>
      <subrange length='30' type-id='f0981eeb' id='6a6183a4'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='weir_http_date' size-in-bits='240' is-struct='yes' visibility='default' id='febc0920'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='d2e20a8c' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='weir_http_date' type-id='febc0920' id='88fe5069'/>
    <qualified-type-def type-id='65f1ff23' const='yes' id='438603b3'/>
    <pointer-type-def type-id='438603b3' size-in-bits='64' id='e4f7a9db'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff412'/>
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
    <class-decl name='weir_http_decompressor_options' size-in-bits='128' is-struct='yes' visibility='default' id='3c75f3eb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_body_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weir_http_decompressor_options' type-id='3c75f3eb' id='25ee5fae'/>
    <qualified-type-def type-id='25ee5fae' const='yes' id='c8808f3e'/>
    <pointer-type-def type-id='c8808f3e' size-in-bits='64' id='b6613c7c'/>
    <function-decl name='weir_http_decompressor' mangled-name='weir_http_decompressor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http_decompressor'>
      <parameter type-id='b6613c7c' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <var-decl name='http_decompressor_handler' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='fields.c' language='LANG_C11'>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='a7cfa277' size-in-bits='64' id='468fb39e'/>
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
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weir_http_files' type-id='8fe0ec13' id='a1114b40'/>
    <typedef-decl name='weir_http_files_options' type-id='ce03f2da' id='9fe2fadd'/>
    <qualified-type-def type-id='9fe2fadd' const='yes' id='bd412ccd'/>
    <pointer-type-def type-id='bd412ccd' size-in-bits='64' id='d499afa5'/>
    <pointer-type-def type-id='a1114b40' size-in-bits='64' id='ce7440a3'/>
    <pointer-type-def type-id='ce7440a3' size-in-bits='64' id='8a0197ab'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4e'/>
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
    <qualified-type-def type-id='2fdc0c4c' const='yes' id='bd3d50dc'/>
    <pointer-type-def type-id='bd3d50dc' size-in-bits='64' id='dd867342'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4f'/>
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
  </abi-instr>
  <abi-instr address-size='64' path='router.c' language='LANG_C11'>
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
    <class-decl name='weir_http_route' size-in-bits='448' is-struct='yes' visibility='default' id='777d0609'>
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
    <typedef-decl name='weir_buf' type-id='56b620fc' id='fc0e08e5'/>
    <typedef-decl name='weir_http_answer' type-id='4a98af59' id='32b030af'/>
    <typedef-decl name='weir_http_route' type-id='777d0609' id='3ad6e50e'/>
    <typedef-decl name='weir_http_router_options' type-id='a97052b4' id='fd0aa389'/>
    <typedef-decl name='weir_pool' type-id='8937b4f1' id='10ec2ec6'/>
    <qualified-type-def type-id='3ad6e50e' const='yes' id='938f76fe'/>
    <pointer-type-def type-id='938f76fe' size-in-bits='64' id='1ed80fbc'/>
    <qualified-type-def type-id='fd0aa389' const='yes' id='0a0943f9'/>
    <pointer-type-def type-id='0a0943f9' size-in-bits='64' id='9f95c529'/>
    <pointer-type-def type-id='fc0e08e5' size-in-bits='64' id='f049bcfa'/>
    <pointer-type-def type-id='32b030af' size-in-bits='64' id='ff69229c'/>
    <pointer-type-def type-id='10ec2ec6' size-in-bits='64' id='03d42579'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c50'/>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6606249f'/>
    <class-decl name='weir_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='8937b4f1'/>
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
    <function-type size-in-bits='64' id='4a98af59'>
      <parameter type-id='d8bf9f1a'/>
      <parameter type-id='aaf463a8'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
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
    <var-decl name='http_byte_class' type-id='4e4bc084' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='url.c' language='LANG_C11'>
    <pointer-type-def type-id='1a6bbb6e' size-in-bits='64' id='f67cd62d'/>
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
