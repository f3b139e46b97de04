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
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2016' id='116ad34e'>
      <subrange length='252' type-id='f0981eeb' id='36eeb456'/>
    </array-type-def>
    <enum-decl name='weir_tls_client_auth' id='f02c7274'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_TLS_CLIENT_AUTH_NONE' value='0'/>
      <enumerator name='WEIR_TLS_CLIENT_AUTH_OPTIONAL' value='1'/>
      <enumerator name='WEIR_TLS_CLIENT_AUTH_REQUIRED' value='2'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <class-decl name='weir_error' size-in-bits='2048' is-struct='yes' visibility='default' id='8ffdfbeb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='message' type-id='116ad34e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tls_options' size-in-bits='832' is-struct='yes' visibility='default' id='fc21aaa5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cert_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='key_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='key_password' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ca_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='alpn' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='key_log_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='hosts' type-id='39e39be2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='choose_host' type-id='2c9a7235' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='customize' type-id='d4e3a8b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='handshake_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='client_auth' type-id='1ba2e768' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='require_tls13' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='808'>
        <var-decl name='no_resumption' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='816'>
        <var-decl name='ignore_truncation' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='824'>
        <var-decl name='unsafe_skip_verification' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_tls_client_auth' type-id='f02c7274' id='1ba2e768'/>
    <typedef-decl name='weir_tls_config' type-id='fb5ff0c7' id='fa78c564'/>
    <typedef-decl name='weir_tls_options' type-id='fc21aaa5' id='5f58c7c4'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='5f58c7c4' const='yes' id='a1cc0074'/>
    <pointer-type-def type-id='a1cc0074' size-in-bits='64' id='122493fa'/>
    <pointer-type-def type-id='19ed21b9' size-in-bits='64' id='d4e3a8b5'/>
    <pointer-type-def type-id='f30a2633' size-in-bits='64' id='f4761213'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='fa78c564' size-in-bits='64' id='44e4f16f'/>
    <pointer-type-def type-id='73385ab1' size-in-bits='64' id='2c9a7235'/>
    <qualified-type-def type-id='44e4f16f' const='yes' id='49ef69fc'/>
    <pointer-type-def type-id='49ef69fc' size-in-bits='64' id='39e39be2'/>
    <pointer-type-def type-id='44e4f16f' size-in-bits='64' id='b967cf9f'/>
    <class-decl name='ssl_ctx_st' is-struct='yes' visibility='default' is-declaration-only='yes' id='f30a2633'/>
    <type-decl name='void' id='48b5725f'/>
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
    <function-type size-in-bits='64' id='19ed21b9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f4761213'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='73385ab1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='44e4f16f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='info.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='48' id='86cf1ee3'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='8192' id='b54ce520'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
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
    <class-decl name='weir_tls_info' size-in-bits='12544' is-struct='yes' visibility='default' id='c61b0105'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='protocol' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cipher' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='alpn' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='server_name' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4288'>
        <var-decl name='peer_subject' type-id='b54ce520' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='12480'>
        <var-decl name='peer_verified' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='12488'>
        <var-decl name='resumed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='12496'>
        <var-decl name='reserved' type-id='86cf1ee3' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <typedef-decl name='weir_tls_info' type-id='c61b0105' id='c8fe8eb2'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='a4dc031f' size-in-bits='64' id='1938e4f3'/>
    <pointer-type-def type-id='64a5a649' size-in-bits='64' id='11fee6d1'/>
    <pointer-type-def type-id='2ea97d28' size-in-bits='64' id='caa804f2'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='c8fe8eb2' size-in-bits='64' id='35f3ba95'/>
    <class-decl name='ssl_st' is-struct='yes' visibility='default' is-declaration-only='yes' id='64a5a649'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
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
    <function-type size-in-bits='64' id='a4dc031f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='63e171df'/>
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
  </abi-instr>
  <abi-instr address-size='64' path='stage.c' language='LANG_C11'>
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
    <class-decl name='weir_msg' size-in-bits='128' is-struct='yes' visibility='default' id='efb30274'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='0fe7b3f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='eaa32e2f' visibility='default'/>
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
    <class-decl name='weir_tls_client_options' size-in-bits='192' is-struct='yes' visibility='default' id='7d8a1f27'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='config' type-id='44e4f16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='host' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_tls_detector_options' size-in-bits='192' is-struct='yes' visibility='default' id='a61bfc6e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='config' type-id='44e4f16f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='silence_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_block' type-id='1296447c' id='005d5649'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_executor' type-id='6606249e' id='d5dee305'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <typedef-decl name='weir_tls_client_options' type-id='7d8a1f27' id='edc7910c'/>
    <typedef-decl name='weir_tls_detector_options' type-id='a61bfc6e' id='abbfd4a1'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <qualified-type-def type-id='920d15be' const='yes' id='898d330e'/>
    <pointer-type-def type-id='898d330e' size-in-bits='64' id='ad4781ac'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <pointer-type-def type-id='1c87e4e4' size-in-bits='64' id='b7ed304a'/>
    <pointer-type-def type-id='3037d702' size-in-bits='64' id='0fe7b3f8'/>
    <qualified-type-def type-id='edc7910c' const='yes' id='697bb25c'/>
    <pointer-type-def type-id='697bb25c' size-in-bits='64' id='83b9efc2'/>
    <qualified-type-def type-id='abbfd4a1' const='yes' id='f47cacf1'/>
    <pointer-type-def type-id='f47cacf1' size-in-bits='64' id='bb441cc1'/>
    <pointer-type-def type-id='4947e5c6' size-in-bits='64' id='21047d20'/>
    <pointer-type-def type-id='f7ddb6f1' size-in-bits='64' id='564c5c5d'/>
    <pointer-type-def type-id='1ba94325' size-in-bits='64' id='8a7c2281'/>
    <pointer-type-def type-id='5e28f3c9' size-in-bits='64' id='5093b6cd'/>
    <pointer-type-def type-id='3bae3d2b' size-in-bits='64' id='1735832f'/>
    <pointer-type-def type-id='005d5649' size-in-bits='64' id='e593bd0a'/>
    <pointer-type-def type-id='65f1ff23' size-in-bits='64' id='ec6f7bfc'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <pointer-type-def type-id='d5dee305' size-in-bits='64' id='08459684'/>
    <class-decl name='weir_block' is-struct='yes' visibility='default' is-declaration-only='yes' id='1296447c'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6606249e'/>
    <class-decl name='weir_tls_config' is-struct='yes' visibility='default' is-declaration-only='yes' id='fb5ff0c8'/>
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
    <function-type size-in-bits='64' id='3bae3d2b'>
      <parameter type-id='d8bf9f1a'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
