<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-websocket.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_websocket_accept' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_client' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_protocol' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_send' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_send_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_websocket_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='40' id='86d5daa8'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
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
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_block' type-id='1296447c' id='005d5649'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_executor' type-id='6606249e' id='d5dee305'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_http_field' type-id='8b1ef378' id='a7cfa277'/>
    <typedef-decl name='weir_http_fields' type-id='0cb89a51' id='2fdc0c4c'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <typedef-decl name='weir_websocket_options' type-id='2f6953fb' id='67d3b27e'/>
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
    <qualified-type-def type-id='a7cfa277' const='yes' id='afaa6547'/>
    <pointer-type-def type-id='afaa6547' size-in-bits='64' id='f63daa97'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='3037d702' size-in-bits='64' id='0fe7b3f8'/>
    <qualified-type-def type-id='67d3b27e' const='yes' id='c005f60e'/>
    <pointer-type-def type-id='c005f60e' size-in-bits='64' id='6d627aac'/>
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
    <function-decl name='weir_websocket_client' mangled-name='weir_websocket_client' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_websocket_client'>
      <parameter type-id='6d627aac' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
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
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <enum-decl name='weir_websocket_kind' id='ba18f4c6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_WEBSOCKET_TEXT' value='1'/>
      <enumerator name='WEIR_WEBSOCKET_BINARY' value='2'/>
      <enumerator name='WEIR_WEBSOCKET_CLOSE' value='8'/>
      <enumerator name='WEIR_WEBSOCKET_PING' value='9'/>
      <enumerator name='WEIR_WEBSOCKET_PONG' value='10'/>
    </enum-decl>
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
    <typedef-decl name='__uint16_t' type-id='f0981eec' id='253c2d2a'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='weir_websocket_kind' type-id='ba18f4c6' id='ea49d362'/>
    <typedef-decl name='weir_websocket_message' type-id='63a0d4de' id='5d9fdbf7'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eec'/>
    <qualified-type-def type-id='5d9fdbf7' const='yes' id='7ad246e7'/>
    <pointer-type-def type-id='7ad246e7' size-in-bits='64' id='260574b7'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4d'/>
    <var-decl name='weir_websocket_type' type-id='3037d702' mangled-name='weir_websocket_type' visibility='default' elf-symbol-id='weir_websocket_type'/>
    <function-decl name='weir_websocket_send' mangled-name='weir_websocket_send' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_websocket_send'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='260574b7' name='message'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_websocket_send_text' mangled-name='weir_websocket_send_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_websocket_send_text'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_websocket_close' mangled-name='weir_websocket_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_websocket_close'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='149c6638' name='code'/>
      <parameter type-id='80f4b756' name='reason'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='server.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='24' id='8ac6d66a'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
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
    <typedef-decl name='weir_http_request' type-id='252b8c7d' id='62b64562'/>
    <qualified-type-def type-id='62b64562' const='yes' id='eed0f692'/>
    <pointer-type-def type-id='eed0f692' size-in-bits='64' id='aaf463a8'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4e'/>
    <function-decl name='weir_websocket_accept' mangled-name='weir_websocket_accept' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_websocket_accept'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='aaf463a8' name='request'/>
      <parameter type-id='6d627aac' name='given'/>
      <parameter type-id='901392a6' name='application'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='session.c' language='LANG_C11'>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <function-decl name='weir_websocket_protocol' mangled-name='weir_websocket_protocol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_websocket_protocol'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
