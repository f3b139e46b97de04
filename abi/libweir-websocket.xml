<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-websocket.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_msg_websocket' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_accept' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_client' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_protocol' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_send' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_send_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_websocket_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_websocket_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <typedef-decl name='weir_websocket_options' type-id='2f6953fb' id='67d3b27e'/>
    <qualified-type-def type-id='67d3b27e' const='yes' id='c005f60e'/>
    <pointer-type-def type-id='c005f60e' size-in-bits='64' id='6d627aac'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_websocket_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='2f6953fb'/>
    <function-decl name='weir_websocket_client' mangled-name='weir_websocket_client' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_websocket_client'>
      <parameter type-id='6d627aac' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='inlines.c' language='LANG_C11'>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_websocket_message' type-id='63a0d4de' id='5d9fdbf7'/>
    <qualified-type-def type-id='5d9fdbf7' const='yes' id='7ad246e7'/>
    <pointer-type-def type-id='7ad246e7' size-in-bits='64' id='260574b7'/>
    <class-decl name='weir_msg' is-struct='yes' visibility='default' is-declaration-only='yes' id='efb30274'/>
    <class-decl name='weir_websocket_message' is-struct='yes' visibility='default' is-declaration-only='yes' id='63a0d4de'/>
    <function-decl name='weir_msg_websocket' mangled-name='weir_msg_websocket' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_websocket'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='260574b7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='__uint16_t' type-id='f0981eeb' id='253c2d2a'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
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
  <abi-instr address-size='64' path='output.c' language='LANG_C11'>
    <qualified-type-def type-id='4d9d72d7' const='yes' id='2592e740'/>
    <class-decl name='backlog_encoder' is-struct='yes' visibility='default' is-declaration-only='yes' id='4d9d72d7'/>
    <var-decl name='output_encoder' type-id='2592e740' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='server.c' language='LANG_C11'>
    <typedef-decl name='weir_http_request' type-id='252b8c7d' id='62b64562'/>
    <qualified-type-def type-id='62b64562' const='yes' id='eed0f692'/>
    <pointer-type-def type-id='eed0f692' size-in-bits='64' id='aaf463a8'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4d'/>
    <class-decl name='weir_http_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='252b8c7d'/>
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
  <abi-instr address-size='64' path='stream.c' language='LANG_C11'>
    <function-decl name='weir_websocket_stream' mangled-name='weir_websocket_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_websocket_stream'>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
