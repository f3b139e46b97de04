<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-mqtt.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_mqtt_append_filter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_append_property' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_client_codec' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_connect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_find_property' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_matches' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_property_number' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_reason_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_send' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_server_codec' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_session_attach' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_session_evict' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_session_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_session_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_session_send' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_session_stage' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_take_filter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_take_property' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_take_share_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_tree_find_filters' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_tree_find_topics' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_tree_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_tree_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_tree_memory_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_tree_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_mqtt_tree_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_msg_mqtt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_mqtt_type' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_attempt' type-id='5542ef30' id='c8461061'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_mqtt_client_options' type-id='acfdcfbc' id='95a9a9ed'/>
    <qualified-type-def type-id='95a9a9ed' const='yes' id='1a6bf5bd'/>
    <pointer-type-def type-id='1a6bf5bd' size-in-bits='64' id='2ef39cb5'/>
    <pointer-type-def type-id='c8461061' size-in-bits='64' id='4c4f5076'/>
    <pointer-type-def type-id='4c4f5076' size-in-bits='64' id='7cdb80d4'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <class-decl name='weir_attempt' is-struct='yes' visibility='default' is-declaration-only='yes' id='5542ef30'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_mqtt_client_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='acfdcfbc'/>
    <function-decl name='weir_mqtt_connect' mangled-name='weir_mqtt_connect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_connect'>
      <parameter type-id='2ef39cb5' name='given'/>
      <parameter type-id='7cdb80d4' name='attempt'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='codec.c' language='LANG_C11'>
    <typedef-decl name='weir_mqtt_codec_options' type-id='f6c7c2e1' id='2d4a52a6'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <qualified-type-def type-id='2d4a52a6' const='yes' id='47d985b6'/>
    <pointer-type-def type-id='47d985b6' size-in-bits='64' id='b76d5494'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_mqtt_codec_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='f6c7c2e1'/>
    <function-decl name='weir_mqtt_server_codec' mangled-name='weir_mqtt_server_codec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_server_codec'>
      <parameter type-id='b76d5494' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-decl name='weir_mqtt_client_codec' mangled-name='weir_mqtt_client_codec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_client_codec'>
      <parameter type-id='b76d5494' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='filters.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <enum-decl name='weir_mqtt_kind' id='df088441'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <typedef-decl name='weir_buf' type-id='56b620fc' id='fc0e08e5'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_mqtt_filter' type-id='7ad3f6f4' id='84441399'/>
    <typedef-decl name='weir_mqtt_kind' type-id='df088441' id='a09368b5'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <qualified-type-def type-id='84441399' const='yes' id='f3465749'/>
    <pointer-type-def type-id='f3465749' size-in-bits='64' id='5abb90d9'/>
    <pointer-type-def type-id='fc0e08e5' size-in-bits='64' id='f049bcfa'/>
    <pointer-type-def type-id='65f1ff23' size-in-bits='64' id='ec6f7bfc'/>
    <pointer-type-def type-id='84441399' size-in-bits='64' id='f09d7e52'/>
    <class-decl name='weir_buf' is-struct='yes' visibility='default' is-declaration-only='yes' id='56b620fc'/>
    <class-decl name='weir_bytes' is-struct='yes' visibility='default' is-declaration-only='yes' id='10a633f6'/>
    <class-decl name='weir_mqtt_filter' is-struct='yes' visibility='default' is-declaration-only='yes' id='7ad3f6f4'/>
    <function-decl name='weir_mqtt_take_filter' mangled-name='weir_mqtt_take_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_take_filter'>
      <parameter type-id='ec6f7bfc' name='payload'/>
      <parameter type-id='a09368b5' name='kind'/>
      <parameter type-id='f09d7e52' name='filter'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_mqtt_append_filter' mangled-name='weir_mqtt_append_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_append_filter'>
      <parameter type-id='f049bcfa' name='payload'/>
      <parameter type-id='a09368b5' name='kind'/>
      <parameter type-id='5abb90d9' name='filter'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='message.c' language='LANG_C11'>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_mqtt_packet' type-id='cb1d3e02' id='3b0c093b'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <qualified-type-def type-id='3b0c093b' const='yes' id='6d2dc9ab'/>
    <pointer-type-def type-id='6d2dc9ab' size-in-bits='64' id='60143613'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <class-decl name='weir_msg' is-struct='yes' visibility='default' is-declaration-only='yes' id='efb30274'/>
    <class-decl name='weir_mqtt_packet' is-struct='yes' visibility='default' is-declaration-only='yes' id='cb1d3e02'/>
    <var-decl name='weir_mqtt_type' type-id='3037d702' mangled-name='weir_mqtt_type' visibility='default' elf-symbol-id='weir_mqtt_type'/>
    <function-decl name='weir_msg_mqtt' mangled-name='weir_msg_mqtt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_msg_mqtt'>
      <parameter type-id='f9ed7e69' name='msg'/>
      <return type-id='60143613'/>
    </function-decl>
    <function-decl name='weir_mqtt_send' mangled-name='weir_mqtt_send' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_send'>
      <parameter type-id='d8bf9f1a' name='ctx'/>
      <parameter type-id='60143613' name='packet'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='properties.c' language='LANG_C11'>
    <enum-decl name='weir_mqtt_property_id' id='484e03fa'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='weir_mqtt_property' type-id='b307d1ef' id='de03a58e'/>
    <typedef-decl name='weir_mqtt_property_id' type-id='484e03fa' id='56c7bece'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <qualified-type-def type-id='65f1ff23' const='yes' id='438603b3'/>
    <pointer-type-def type-id='438603b3' size-in-bits='64' id='e4f7a9db'/>
    <qualified-type-def type-id='de03a58e' const='yes' id='a9a8563e'/>
    <pointer-type-def type-id='a9a8563e' size-in-bits='64' id='27ff817c'/>
    <pointer-type-def type-id='de03a58e' size-in-bits='64' id='0ce90c77'/>
    <class-decl name='weir_mqtt_property' is-struct='yes' visibility='default' is-declaration-only='yes' id='b307d1ef'/>
    <function-decl name='weir_mqtt_take_property' mangled-name='weir_mqtt_take_property' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_take_property'>
      <parameter type-id='ec6f7bfc' name='properties'/>
      <parameter type-id='0ce90c77' name='property'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_mqtt_find_property' mangled-name='weir_mqtt_find_property' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_find_property'>
      <parameter type-id='e4f7a9db' name='properties'/>
      <parameter type-id='56c7bece' name='id'/>
      <parameter type-id='0ce90c77' name='property'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='weir_mqtt_property_number' mangled-name='weir_mqtt_property_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_property_number'>
      <parameter type-id='e4f7a9db' name='properties'/>
      <parameter type-id='56c7bece' name='id'/>
      <parameter type-id='8f92235e' name='absent'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='weir_mqtt_append_property' mangled-name='weir_mqtt_append_property' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_append_property'>
      <parameter type-id='f049bcfa' name='properties'/>
      <parameter type-id='27ff817c' name='property'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='reasons.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <function-decl name='weir_mqtt_reason_text' mangled-name='weir_mqtt_reason_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_reason_text'>
      <parameter type-id='b96825af' name='reason'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='session.c' language='LANG_C11'>
    <typedef-decl name='weir_mqtt_done' type-id='2f41dafb' id='ea97e40b'/>
    <typedef-decl name='weir_mqtt_session' type-id='a2b11c3e' id='6a782ba9'/>
    <typedef-decl name='weir_mqtt_session_options' type-id='eb7f7d07' id='e6a56dcc'/>
    <qualified-type-def type-id='e6a56dcc' const='yes' id='9da6e7bc'/>
    <pointer-type-def type-id='9da6e7bc' size-in-bits='64' id='c3be9122'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='ea97e40b' size-in-bits='64' id='9f8355d0'/>
    <pointer-type-def type-id='6a782ba9' size-in-bits='64' id='983c2a94'/>
    <pointer-type-def type-id='983c2a94' size-in-bits='64' id='64b7491a'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_mqtt_session_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='eb7f7d07'/>
    <class-decl name='weir_mqtt_session' is-struct='yes' visibility='default' is-declaration-only='yes' id='a2b11c3e'/>
    <function-decl name='weir_mqtt_session_new' mangled-name='weir_mqtt_session_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_session_new'>
      <parameter type-id='c3be9122' name='given'/>
      <parameter type-id='64b7491a' name='session'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_mqtt_session_release' mangled-name='weir_mqtt_session_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_session_release'>
      <parameter type-id='983c2a94' name='session'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_mqtt_session_evict' mangled-name='weir_mqtt_session_evict' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_session_evict'>
      <parameter type-id='983c2a94' name='session'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_mqtt_session_send' mangled-name='weir_mqtt_session_send' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_session_send'>
      <parameter type-id='983c2a94' name='session'/>
      <parameter type-id='60143613' name='packet'/>
      <parameter type-id='9f8355d0' name='done'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='2f41dafb'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='60143613'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='stage.c' language='LANG_C11'>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_mqtt_session' is-struct='yes' visibility='default' is-declaration-only='yes' id='a2b11c3f'/>
    <function-decl name='weir_mqtt_session_attach' mangled-name='weir_mqtt_session_attach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_session_attach'>
      <parameter type-id='983c2a94' name='session'/>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_mqtt_session_stage' mangled-name='weir_mqtt_session_stage' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_session_stage'>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='topic.c' language='LANG_C11'>
    <function-decl name='weir_mqtt_take_share_name' mangled-name='weir_mqtt_take_share_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_take_share_name'>
      <parameter type-id='ec6f7bfc' name='filter'/>
      <return type-id='65f1ff23'/>
    </function-decl>
    <function-decl name='weir_mqtt_matches' mangled-name='weir_mqtt_matches' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_matches'>
      <parameter type-id='e4f7a9db' name='filter'/>
      <parameter type-id='e4f7a9db' name='topic'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='tree.c' language='LANG_C11'>
    <typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
    <typedef-decl name='weir_mqtt_tree' type-id='cb466e16' id='4f8d32c3'/>
    <typedef-decl name='weir_mqtt_visitor' type-id='c039af2e' id='c66cc4af'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <qualified-type-def type-id='4f8d32c3' const='yes' id='ca79eff3'/>
    <pointer-type-def type-id='ca79eff3' size-in-bits='64' id='96f4929b'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='4f8d32c3' size-in-bits='64' id='8e5d120c'/>
    <pointer-type-def type-id='8e5d120c' size-in-bits='64' id='428391d2'/>
    <pointer-type-def type-id='c66cc4af' size-in-bits='64' id='49b6912e'/>
    <class-decl name='weir_mqtt_tree' is-struct='yes' visibility='default' is-declaration-only='yes' id='cb466e16'/>
    <function-decl name='weir_mqtt_tree_new' mangled-name='weir_mqtt_tree_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_tree_new'>
      <parameter type-id='428391d2' name='tree'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_mqtt_tree_free' mangled-name='weir_mqtt_tree_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_tree_free'>
      <parameter type-id='8e5d120c' name='tree'/>
      <parameter type-id='b7f9d8e6' name='release'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_mqtt_tree_get' mangled-name='weir_mqtt_tree_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_tree_get'>
      <parameter type-id='96f4929b' name='tree'/>
      <parameter type-id='e4f7a9db' name='key'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='weir_mqtt_tree_set' mangled-name='weir_mqtt_tree_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_tree_set'>
      <parameter type-id='8e5d120c' name='tree'/>
      <parameter type-id='e4f7a9db' name='key'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_mqtt_tree_memory_bytes' mangled-name='weir_mqtt_tree_memory_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_tree_memory_bytes'>
      <parameter type-id='96f4929b' name='tree'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='weir_mqtt_tree_find_filters' mangled-name='weir_mqtt_tree_find_filters' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_tree_find_filters'>
      <parameter type-id='96f4929b' name='tree'/>
      <parameter type-id='e4f7a9db' name='topic'/>
      <parameter type-id='49b6912e' name='visit'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_mqtt_tree_find_topics' mangled-name='weir_mqtt_tree_find_topics' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_mqtt_tree_find_topics'>
      <parameter type-id='96f4929b' name='tree'/>
      <parameter type-id='e4f7a9db' name='filter'/>
      <parameter type-id='49b6912e' name='visit'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
