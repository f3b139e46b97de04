<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-grpc.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_grpc_begin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_call' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_decode_binary' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_encode_binary' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_fail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_health_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_health_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_health_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_reply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_server' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_set_compression' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_was_compressed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_grpc_head' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_grpc_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_grpc_head_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_grpc_status_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_grpc_call_options' type-id='a6780bd5' id='0f68cbb8'/>
    <typedef-decl name='weir_http_client' type-id='811908f3' id='34d658ae'/>
    <qualified-type-def type-id='0f68cbb8' const='yes' id='06006d48'/>
    <pointer-type-def type-id='06006d48' size-in-bits='64' id='d4ac3146'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='34d658ae' size-in-bits='64' id='36ead3e3'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_http_client' is-struct='yes' visibility='default' is-declaration-only='yes' id='811908f3'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_grpc_call_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='a6780bd5'/>
    <function-decl name='weir_grpc_open' mangled-name='weir_grpc_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_open'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='d4ac3146' name='given'/>
      <parameter type-id='3204ea76' name='call'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fields.c' language='LANG_C11'>
    <typedef-decl name='weir_buf' type-id='56b620fc' id='fc0e08e5'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <qualified-type-def type-id='65f1ff23' const='yes' id='438603b3'/>
    <pointer-type-def type-id='438603b3' size-in-bits='64' id='e4f7a9db'/>
    <pointer-type-def type-id='fc0e08e5' size-in-bits='64' id='f049bcfa'/>
    <class-decl name='weir_buf' is-struct='yes' visibility='default' is-declaration-only='yes' id='56b620fc'/>
    <class-decl name='weir_bytes' is-struct='yes' visibility='default' is-declaration-only='yes' id='10a633f6'/>
    <function-decl name='weir_grpc_encode_binary' mangled-name='weir_grpc_encode_binary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_encode_binary'>
      <parameter type-id='e4f7a9db' name='value'/>
      <parameter type-id='f049bcfa' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_grpc_decode_binary' mangled-name='weir_grpc_decode_binary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_decode_binary'>
      <parameter type-id='e4f7a9db' name='text'/>
      <parameter type-id='f049bcfa' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='health.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <typedef-decl name='weir_grpc_health' type-id='93bf6cbe' id='d1e7574b'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='d1e7574b' size-in-bits='64' id='a81825b4'/>
    <pointer-type-def type-id='a81825b4' size-in-bits='64' id='3c0337ba'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_grpc_health' is-struct='yes' visibility='default' is-declaration-only='yes' id='93bf6cbe'/>
    <function-decl name='weir_grpc_health_set' mangled-name='weir_grpc_health_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_health_set'>
      <parameter type-id='a81825b4' name='health'/>
      <parameter type-id='80f4b756' name='service_name'/>
      <parameter type-id='c894953d' name='is_serving'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_grpc_health_new' mangled-name='weir_grpc_health_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_health_new'>
      <parameter type-id='3c0337ba' name='health'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_grpc_health_free' mangled-name='weir_grpc_health_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_health_free'>
      <parameter type-id='a81825b4' name='health'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='input.c' language='LANG_C11'>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <function-decl name='weir_grpc_was_compressed' mangled-name='weir_grpc_was_compressed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_was_compressed'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <enum-decl name='weir_grpc_code' id='4fc66124'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_grpc_code' type-id='4fc66124' id='0a432b80'/>
    <typedef-decl name='weir_grpc_head' type-id='7fc924ba' id='b9033387'/>
    <typedef-decl name='weir_grpc_status' type-id='1f39f60a' id='9571430b'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <qualified-type-def type-id='b9033387' const='yes' id='eed52fd7'/>
    <pointer-type-def type-id='eed52fd7' size-in-bits='64' id='f69a8b47'/>
    <qualified-type-def type-id='9571430b' const='yes' id='efb09cbb'/>
    <pointer-type-def type-id='efb09cbb' size-in-bits='64' id='e4067843'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <class-decl name='weir_msg' is-struct='yes' visibility='default' is-declaration-only='yes' id='efb30274'/>
    <class-decl name='weir_grpc_head' is-struct='yes' visibility='default' is-declaration-only='yes' id='7fc924ba'/>
    <class-decl name='weir_grpc_status' is-struct='yes' visibility='default' is-declaration-only='yes' id='1f39f60a'/>
    <var-decl name='weir_grpc_head_type' type-id='3037d702' mangled-name='weir_grpc_head_type' visibility='default' elf-symbol-id='weir_grpc_head_type'/>
    <var-decl name='weir_grpc_status_type' type-id='3037d702' mangled-name='weir_grpc_status_type' visibility='default' elf-symbol-id='weir_grpc_status_type'/>
    <function-decl name='weir_msg_grpc_head' mangled-name='weir_msg_grpc_head' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_grpc_head'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='f69a8b47'/>
    </function-decl>
    <function-decl name='weir_msg_grpc_status' mangled-name='weir_msg_grpc_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_grpc_status'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='e4067843'/>
    </function-decl>
    <function-decl name='weir_grpc_begin' mangled-name='weir_grpc_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_begin'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='f69a8b47' name='head'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_grpc_end' mangled-name='weir_grpc_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_end'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='e4067843' name='status'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_grpc_reply' mangled-name='weir_grpc_reply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_reply'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='e4f7a9db' name='message'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_grpc_fail' mangled-name='weir_grpc_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_fail'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='0a432b80' name='code'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='output.c' language='LANG_C11'>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4d'/>
    <function-decl name='weir_grpc_set_compression' mangled-name='weir_grpc_set_compression' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_set_compression'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='c894953d' name='compresses'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='server.c' language='LANG_C11'>
    <typedef-decl name='weir_grpc_server_options' type-id='36e685ba' id='49a48597'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <qualified-type-def type-id='49a48597' const='yes' id='012f24a7'/>
    <pointer-type-def type-id='012f24a7' size-in-bits='64' id='6a3689f7'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_grpc_server_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='36e685ba'/>
    <function-decl name='weir_grpc_server' mangled-name='weir_grpc_server' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_server'>
      <parameter type-id='6a3689f7' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='unary.c' language='LANG_C11'>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0c'/>
    <class-decl name='weir_http_client' is-struct='yes' visibility='default' is-declaration-only='yes' id='811908f4'/>
    <class-decl name='weir_handler' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e2d4015'/>
    <var-decl name='unary_handler' type-id='1c87e4e4' visibility='default'/>
    <function-decl name='weir_grpc_call' mangled-name='weir_grpc_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_grpc_call'>
      <parameter type-id='36ead3e3' name='client'/>
      <parameter type-id='d4ac3146' name='given'/>
      <parameter type-id='e4f7a9db' name='request'/>
      <parameter type-id='3204ea76' name='opened'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
