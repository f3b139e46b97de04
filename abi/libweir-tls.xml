<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-tls.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_tls_client' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_client_config_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_config_handshake_ms' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_config_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_config_retain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_config_serves_quic' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_config_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_detector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_header_key_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_header_key_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_header_mask' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_initial_secrets' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_negotiated' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_packet_key_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_packet_key_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_packet_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_packet_seal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_quic_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_quic_advance' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_tls_secret_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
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
  <abi-instr address-size='64' path='handshake.c' language='LANG_C11'>
    <enum-decl name='weir_tls_level' id='d4aea114'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_tls_level' type-id='d4aea114' id='9c4f93a8'/>
    <typedef-decl name='weir_tls_quic' type-id='f0ee6cbf' id='71123864'/>
    <typedef-decl name='weir_tls_quic_options' type-id='028385be' id='04bd1df9'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <qualified-type-def type-id='04bd1df9' const='yes' id='c573aee9'/>
    <pointer-type-def type-id='c573aee9' size-in-bits='64' id='981c1cf9'/>
    <pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
    <pointer-type-def type-id='71123864' size-in-bits='64' id='d1d70467'/>
    <pointer-type-def type-id='d1d70467' size-in-bits='64' id='a27bc537'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <class-decl name='weir_tls_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb5ff0c8'/>
    <class-decl name='weir_bytes' is-struct='yes' visibility='default' is-declaration-only='yes' id='10a633f6'/>
    <class-decl name='weir_handler' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e2d4015'/>
    <class-decl name='weir_tls_quic_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='028385be'/>
    <var-decl name='tls_quic_handler' type-id='1c87e4e4' visibility='default'/>
    <function-decl name='weir_tls_quic_advance' mangled-name='weir_tls_quic_advance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_quic_advance'>
      <parameter type-id='d1d70467' name='quic'/>
      <parameter type-id='9c4f93a8' name='level'/>
      <parameter type-id='65f1ff23' name='input'/>
      <parameter type-id='ae3e8ca6' name='alert'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_quic_add' mangled-name='weir_tls_quic_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_quic_add'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='981c1cf9' name='options'/>
      <parameter type-id='a27bc537' name='handshake'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_config_handshake_ms' mangled-name='weir_tls_config_handshake_ms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_config_handshake_ms'>
      <parameter type-id='44e4f16f' name='config'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_tls_config_serves_quic' mangled-name='weir_tls_config_serves_quic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_config_serves_quic'>
      <parameter type-id='44e4f16f' name='config'/>
      <parameter type-id='c894953d' name='has_alpn'/>
      <return type-id='c894953d'/>
    </function-decl>
    <class-decl name='weir_tls_quic' is-struct='yes' visibility='default' is-declaration-only='yes' id='f0ee6cbf'/>
  </abi-instr>
  <abi-instr address-size='64' path='keys.c' language='LANG_C11'>
    <typedef-decl name='weir_tls_header_key' type-id='05675164' id='b1012943'/>
    <typedef-decl name='weir_tls_packet_key' type-id='9eddc321' id='d7ec20ce'/>
    <typedef-decl name='weir_tls_secret' type-id='3ddcf311' id='929d1b5a'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <qualified-type-def type-id='929d1b5a' const='yes' id='fedce7ea'/>
    <pointer-type-def type-id='fedce7ea' size-in-bits='64' id='f5c0d340'/>
    <pointer-type-def type-id='b1012943' size-in-bits='64' id='32665952'/>
    <pointer-type-def type-id='32665952' size-in-bits='64' id='cf1ed7e8'/>
    <pointer-type-def type-id='d7ec20ce' size-in-bits='64' id='aaf17eb9'/>
    <pointer-type-def type-id='aaf17eb9' size-in-bits='64' id='ad2a4169'/>
    <pointer-type-def type-id='929d1b5a' size-in-bits='64' id='ae6a6bc9'/>
    <class-decl name='weir_tls_header_key' is-struct='yes' visibility='default' is-declaration-only='yes' id='05675164'/>
    <class-decl name='weir_tls_secret' is-struct='yes' visibility='default' is-declaration-only='yes' id='3ddcf311'/>
    <class-decl name='weir_tls_packet_key' is-struct='yes' visibility='default' is-declaration-only='yes' id='9eddc321'/>
    <function-decl name='weir_tls_initial_secrets' mangled-name='weir_tls_initial_secrets' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_initial_secrets'>
      <parameter type-id='65f1ff23' name='connection_id'/>
      <parameter type-id='ae6a6bc9' name='client'/>
      <parameter type-id='ae6a6bc9' name='server'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_secret_update' mangled-name='weir_tls_secret_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_secret_update'>
      <parameter type-id='ae6a6bc9' name='secret'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_packet_key_new' mangled-name='weir_tls_packet_key_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_packet_key_new'>
      <parameter type-id='f5c0d340' name='secret'/>
      <parameter type-id='ad2a4169' name='result'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_packet_key_free' mangled-name='weir_tls_packet_key_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_packet_key_free'>
      <parameter type-id='aaf17eb9' name='key'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_tls_packet_seal' mangled-name='weir_tls_packet_seal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_packet_seal'>
      <parameter type-id='aaf17eb9' name='key'/>
      <parameter type-id='9c313c2d' name='number'/>
      <parameter type-id='65f1ff23' name='header'/>
      <parameter type-id='65f1ff23' name='plain'/>
      <parameter type-id='ae3e8ca6' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_packet_open' mangled-name='weir_tls_packet_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_packet_open'>
      <parameter type-id='aaf17eb9' name='key'/>
      <parameter type-id='9c313c2d' name='number'/>
      <parameter type-id='65f1ff23' name='header'/>
      <parameter type-id='65f1ff23' name='sealed'/>
      <parameter type-id='ae3e8ca6' name='to'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_header_key_new' mangled-name='weir_tls_header_key_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_header_key_new'>
      <parameter type-id='f5c0d340' name='secret'/>
      <parameter type-id='cf1ed7e8' name='key'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_tls_header_key_free' mangled-name='weir_tls_header_key_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_header_key_free'>
      <parameter type-id='32665952' name='key'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_tls_header_mask' mangled-name='weir_tls_header_mask' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_tls_header_mask'>
      <parameter type-id='32665952' name='key'/>
      <parameter type-id='9f7200cf' name='sample'/>
      <parameter type-id='ae3e8ca6' name='mask'/>
      <return type-id='95e97e5e'/>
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
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0c'/>
    <class-decl name='weir_tls_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb5ff0c9'/>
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
