<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-http2.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_http2_client' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http2_open_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http2_or_http1' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http2_ping' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http2_reset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http2_server' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_http2_multiplexer' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http2_reset_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='choose.c' language='LANG_C11'>
    <typedef-decl name='weir_http2_options' type-id='07062afa' id='19f11497'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <qualified-type-def type-id='19f11497' const='yes' id='946ee887'/>
    <pointer-type-def type-id='946ee887' size-in-bits='64' id='57984857'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_http2_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='07062afa'/>
    <function-decl name='weir_http2_or_http1' mangled-name='weir_http2_or_http1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_or_http1'>
      <parameter type-id='57984857' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_http_multiplexer' type-id='b9311137' id='008a3508'/>
    <qualified-type-def type-id='008a3508' const='yes' id='777213f8'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_http_multiplexer' is-struct='yes' visibility='default' is-declaration-only='yes' id='b9311137'/>
    <var-decl name='weir_http2_multiplexer' type-id='777213f8' mangled-name='weir_http2_multiplexer' visibility='default' elf-symbol-id='weir_http2_multiplexer'/>
    <function-decl name='weir_http2_open_stream' mangled-name='weir_http2_open_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_open_stream'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='901392a6' name='stage'/>
      <parameter type-id='3204ea76' name='opened'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='connection.c' language='LANG_C11'>
    <typedef-decl name='weir_callback' type-id='2922fb19' id='2dfd91c3'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='2dfd91c3' size-in-bits='64' id='d4bbbafa'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_handler' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e2d4015'/>
    <function-decl name='weir_http2_ping' mangled-name='weir_http2_ping' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_ping'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='d4bbbafa' name='answered'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_http2_server' mangled-name='weir_http2_server' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_server'>
      <parameter type-id='57984857' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_http2_client' mangled-name='weir_http2_client' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_client'>
      <parameter type-id='57984857' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <var-decl name='connection_client_handler' type-id='1c87e4e4' visibility='default'/>
    <var-decl name='connection_server_handler' type-id='1c87e4e4' visibility='default'/>
    <function-type size-in-bits='64' id='2922fb19'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='exchange.c' language='LANG_C11'>
    <typedef-decl name='weir_http_framer' type-id='dde4fa89' id='c68061ec'/>
    <qualified-type-def type-id='c68061ec' const='yes' id='316e1c1c'/>
    <class-decl name='weir_http_framer' is-struct='yes' visibility='default' is-declaration-only='yes' id='dde4fa89'/>
    <var-decl name='exchange_framer' type-id='316e1c1c' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='stream.c' language='LANG_C11'>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0c'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <var-decl name='weir_http2_reset_event' type-id='3037d702' mangled-name='weir_http2_reset_event' visibility='default' elf-symbol-id='weir_http2_reset_event'/>
    <function-decl name='weir_http2_reset' mangled-name='weir_http2_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_reset'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='8f92235e' name='code'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <var-decl name='stream_carrier' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
</abi-corpus>
