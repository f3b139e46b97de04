<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-redis.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_msg_redis' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_redis_call' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_redis_client_codec' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_redis_client_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_redis_client_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_redis_send' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_redis_server_codec' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_redis_set_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_redis_take' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_redis_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_redis_client' type-id='3c7602dc' id='3b3375c3'/>
    <typedef-decl name='weir_redis_client_options' type-id='24a05d01' id='0c30af4a'/>
    <qualified-type-def type-id='0c30af4a' const='yes' id='5e0c6bda'/>
    <pointer-type-def type-id='5e0c6bda' size-in-bits='64' id='fd8dead0'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='3b3375c3' size-in-bits='64' id='05afb8fa'/>
    <pointer-type-def type-id='05afb8fa' size-in-bits='64' id='c39fef70'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_redis_client_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='24a05d01'/>
    <function-decl name='weir_redis_client_new' mangled-name='weir_redis_client_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_redis_client_new'>
      <parameter type-id='fd8dead0' name='given'/>
      <parameter type-id='c39fef70' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_redis_client_free' mangled-name='weir_redis_client_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_redis_client_free'>
      <parameter type-id='05afb8fa' name='client'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='weir_redis_client' is-struct='yes' visibility='default' is-declaration-only='yes' id='3c7602dc'/>
  </abi-instr>
  <abi-instr address-size='64' path='client_codec.c' language='LANG_C11'>
    <typedef-decl name='weir_redis_codec_options' type-id='7c500cda' id='fbb171df'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <qualified-type-def type-id='fbb171df' const='yes' id='ea08abaf'/>
    <pointer-type-def type-id='ea08abaf' size-in-bits='64' id='f0a6025f'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_redis_codec_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='7c500cda'/>
    <function-decl name='weir_redis_client_codec' mangled-name='weir_redis_client_codec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_redis_client_codec'>
      <parameter type-id='f0a6025f' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='command.c' language='LANG_C11'>
    <typedef-decl name='weir_redis_command' type-id='ac789bf8' id='679e12fd'/>
    <qualified-type-def type-id='679e12fd' const='yes' id='8be2df4d'/>
    <pointer-type-def type-id='8be2df4d' size-in-bits='64' id='9d25af25'/>
    <class-decl name='weir_redis_command' is-struct='yes' visibility='default' is-declaration-only='yes' id='ac789bf8'/>
    <function-decl name='weir_redis_call' mangled-name='weir_redis_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_redis_call'>
      <parameter type-id='05afb8fa' name='client'/>
      <parameter type-id='9d25af25' name='given'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <typedef-decl name='weir_redis_value' type-id='95ec51f8' id='98af940d'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <qualified-type-def type-id='98af940d' const='yes' id='f2b1489d'/>
    <pointer-type-def type-id='f2b1489d' size-in-bits='64' id='c4157815'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <class-decl name='weir_msg' is-struct='yes' visibility='default' is-declaration-only='yes' id='efb30274'/>
    <class-decl name='weir_redis_value' is-struct='yes' visibility='default' is-declaration-only='yes' id='95ec51f8'/>
    <var-decl name='weir_redis_type' type-id='3037d702' mangled-name='weir_redis_type' visibility='default' elf-symbol-id='weir_redis_type'/>
    <function-decl name='weir_msg_redis' mangled-name='weir_msg_redis' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_redis'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='c4157815'/>
    </function-decl>
    <function-decl name='weir_redis_send' mangled-name='weir_redis_send' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_redis_send'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='c4157815' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='parse.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <pointer-type-def type-id='98af940d' size-in-bits='64' id='d1974cfe'/>
    <function-decl name='weir_redis_take' mangled-name='weir_redis_take' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_redis_take'>
      <parameter type-id='d1974cfe' name='rest'/>
      <parameter type-id='d1974cfe' name='item'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='server_codec.c' language='LANG_C11'>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4d'/>
    <function-decl name='weir_redis_set_version' mangled-name='weir_redis_set_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_redis_set_version'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='95e97e5e' name='version'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_redis_server_codec' mangled-name='weir_redis_server_codec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_redis_server_codec'>
      <parameter type-id='f0a6025f' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
