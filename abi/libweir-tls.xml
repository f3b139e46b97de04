<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-tls.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_tls_client' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_client_config_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_config_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_config_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_config_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_detector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_negotiated' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_server' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_server_config_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_ssl' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_tls_handshake_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='config.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_tls_config' type-id='fb5ff0c7' id='fa78c564'/>
    <typedef-decl name='weir_tls_options' type-id='fc21aaa5' id='5f58c7c4'/>
    <qualified-type-def type-id='5f58c7c4' const='yes' id='a1cc0074'/>
    <pointer-type-def type-id='a1cc0074' size-in-bits='64' id='122493fa'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='fa78c564' size-in-bits='64' id='44e4f16f'/>
    <pointer-type-def type-id='44e4f16f' size-in-bits='64' id='b967cf9f'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_tls_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='fc21aaa5'/>
    <class-decl name='weir_tls_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb5ff0c7'/>
    <function-decl name='weir_tls_server_config_new' mangled-name='weir_tls_server_config_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_server_config_new'>
      <parameter type-id='122493fa' name='options'/>
      <parameter type-id='b967cf9f' name='config'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_client_config_new' mangled-name='weir_tls_client_config_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_client_config_new'>
      <parameter type-id='122493fa' name='options'/>
      <parameter type-id='b967cf9f' name='config'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_config_update' mangled-name='weir_tls_config_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_config_update'>
      <parameter type-id='44e4f16f' name='config'/>
      <parameter type-id='122493fa' name='options'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_config_retain' mangled-name='weir_tls_config_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_config_retain'>
      <parameter type-id='44e4f16f' name='config'/>
      <return type-id='44e4f16f'/>
    </function-decl>
    <function-decl name='weir_tls_config_release' mangled-name='weir_tls_config_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_config_release'>
      <parameter type-id='44e4f16f' name='config'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='info.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <typedef-decl name='weir_tls_info' type-id='c61b0105' id='c8fe8eb2'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='64a5a649' size-in-bits='64' id='11fee6d1'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='c8fe8eb2' size-in-bits='64' id='35f3ba95'/>
    <class-decl name='ssl_st' is-struct='yes' visibility='default' is-declaration-only='yes' id='64a5a649'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <class-decl name='weir_tls_info' is-struct='yes' visibility='default' is-declaration-only='yes' id='c61b0105'/>
    <var-decl name='weir_tls_handshake_event' type-id='3037d702' mangled-name='weir_tls_handshake_event' visibility='default' elf-symbol-id='weir_tls_handshake_event'/>
    <function-decl name='weir_tls_get_info' mangled-name='weir_tls_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_get_info'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='35f3ba95' name='info'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_negotiated' mangled-name='weir_tls_negotiated' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_negotiated'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='80f4b756' name='protocol'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_tls_ssl' mangled-name='weir_tls_ssl' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_ssl'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='11fee6d1'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='stage.c' language='LANG_C11'>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <typedef-decl name='weir_tls_client_options' type-id='7d8a1f27' id='edc7910c'/>
    <typedef-decl name='weir_tls_detector_options' type-id='a61bfc6e' id='abbfd4a1'/>
    <qualified-type-def type-id='edc7910c' const='yes' id='697bb25c'/>
    <pointer-type-def type-id='697bb25c' size-in-bits='64' id='83b9efc2'/>
    <qualified-type-def type-id='abbfd4a1' const='yes' id='f47cacf1'/>
    <pointer-type-def type-id='f47cacf1' size-in-bits='64' id='bb441cc1'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <class-decl name='weir_tls_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb5ff0c8'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_tls_client_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='7d8a1f27'/>
    <class-decl name='weir_tls_detector_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='a61bfc6e'/>
    <function-decl name='weir_tls_server' mangled-name='weir_tls_server' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_server'>
      <parameter type-id='44e4f16f' name='config'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_tls_client' mangled-name='weir_tls_client' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_client'>
      <parameter type-id='83b9efc2' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_tls_detector' mangled-name='weir_tls_detector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_detector'>
      <parameter type-id='bb441cc1' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_tls_start' mangled-name='weir_tls_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_start'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='901392a6' name='stage'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
