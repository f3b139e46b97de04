<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-http3.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_http3_client' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http3_open_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http3_serve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_http3_server' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_http3_dialer' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_http_dialer' type-id='06a8dec1' id='c79f7a10'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <qualified-type-def type-id='c79f7a10' const='yes' id='8d2a5ae0'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_http_dialer' is-struct='yes' visibility='default' is-declaration-only='yes' id='06a8dec1'/>
    <var-decl name='weir_http3_dialer' type-id='8d2a5ae0' mangled-name='weir_http3_dialer' visibility='default' elf-symbol-id='weir_http3_dialer'/>
    <function-decl name='weir_http3_open_stream' mangled-name='weir_http3_open_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http3_open_stream'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='901392a6' name='stage'/>
      <parameter type-id='3204ea76' name='opened'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='connection.c' language='LANG_C11'>
    <typedef-decl name='weir_http3_options' type-id='067f883d' id='7feb4ff4'/>
    <qualified-type-def type-id='7feb4ff4' const='yes' id='58b1f024'/>
    <pointer-type-def type-id='58b1f024' size-in-bits='64' id='ae1ce60a'/>
    <class-decl name='weir_http3_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='067f883d'/>
    <function-decl name='weir_http3_server' mangled-name='weir_http3_server' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http3_server'>
      <parameter type-id='ae1ce60a' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_http3_client' mangled-name='weir_http3_client' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http3_client'>
      <parameter type-id='ae1ce60a' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='control_receive.c' language='LANG_C11'>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <class-decl name='weir_handler' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e2d4015'/>
    <var-decl name='one_way_handler' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='serve.c' language='LANG_C11'>
    <typedef-decl name='weir_server_options' type-id='83add63d' id='78acd80a'/>
    <qualified-type-def type-id='78acd80a' const='yes' id='e8e95a9a'/>
    <pointer-type-def type-id='e8e95a9a' size-in-bits='64' id='5759c310'/>
    <class-decl name='weir_server_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='83add63d'/>
    <function-decl name='weir_http3_serve' mangled-name='weir_http3_serve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http3_serve'>
      <parameter type-id='5759c310' name='server'/>
      <parameter type-id='ae1ce60a' name='options'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='stream.c' language='LANG_C11'>
    <var-decl name='h3_stream_codec' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
</abi-corpus>
