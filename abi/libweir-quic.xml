<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-quic.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_quic_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_connect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_input_length' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_make_control_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_open_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_reset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_server_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_server_drain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_server_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_server_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_set_protocol' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_set_stall_timeout' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_stop_sending' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_stream_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_update_keys' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='weir_quic_close_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_credit_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_reset_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_quic_stop_event' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='calls.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='weir_quic_direction' id='99813658'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_quic_direction' type-id='99813658' id='5e9635bc'/>
    <typedef-decl name='weir_quic_info' type-id='06aad9ba' id='50d45647'/>
    <typedef-decl name='weir_quic_protocol' type-id='d8422302' id='9e4b4f97'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='9e4b4f97' const='yes' id='7657d947'/>
    <pointer-type-def type-id='7657d947' size-in-bits='64' id='b94b4697'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='50d45647' size-in-bits='64' id='c1bc8bd8'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_quic_protocol' is-struct='yes' visibility='default' is-declaration-only='yes' id='d8422302'/>
    <class-decl name='weir_quic_info' is-struct='yes' visibility='default' is-declaration-only='yes' id='06aad9ba'/>
    <function-decl name='weir_quic_set_protocol' mangled-name='weir_quic_set_protocol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_set_protocol'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='b94b4697' name='given'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_close' mangled-name='weir_quic_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_close'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='9c313c2d' name='code'/>
      <parameter type-id='80f4b756' name='reason'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_get_info' mangled-name='weir_quic_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_get_info'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='c1bc8bd8' name='info'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_update_keys' mangled-name='weir_quic_update_keys' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_update_keys'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_open_stream' mangled-name='weir_quic_open_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_open_stream'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='5e9635bc' name='direction'/>
      <parameter type-id='901392a6' name='stage'/>
      <parameter type-id='3204ea76' name='result'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_stream_id' mangled-name='weir_quic_stream_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_stream_id'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='weir_quic_input_length' mangled-name='weir_quic_input_length' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_input_length'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='weir_quic_make_control_stream' mangled-name='weir_quic_make_control_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_make_control_stream'>
      <parameter type-id='e5294d58' name='channel'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_set_stall_timeout' mangled-name='weir_quic_set_stall_timeout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_set_stall_timeout'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_reset' mangled-name='weir_quic_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_reset'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='9c313c2d' name='code'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_stop_sending' mangled-name='weir_quic_stop_sending' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_stop_sending'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='9c313c2d' name='code'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <typedef-decl name='weir_loop' type-id='138ff411' id='a0c38366'/>
    <typedef-decl name='weir_quic_client_options' type-id='57f17044' id='4a57d7f9'/>
    <qualified-type-def type-id='4a57d7f9' const='yes' id='1020cb29'/>
    <pointer-type-def type-id='1020cb29' size-in-bits='64' id='669f95b9'/>
    <pointer-type-def type-id='a0c38366' size-in-bits='64' id='369fbb99'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff411'/>
    <class-decl name='weir_quic_client_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='57f17044'/>
    <function-decl name='weir_quic_connect' mangled-name='weir_quic_connect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_connect'>
      <parameter type-id='369fbb99' name='loop'/>
      <parameter type-id='669f95b9' name='given'/>
      <parameter type-id='3204ea76' name='connection'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='connection.c' language='LANG_C11'>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <class-decl name='weir_handler' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e2d4015'/>
    <class-decl name='weir_msg_type' is-struct='yes' visibility='default' is-declaration-only='yes' id='da384499'/>
    <var-decl name='weir_quic_credit_event' type-id='3037d702' mangled-name='weir_quic_credit_event' visibility='default' elf-symbol-id='weir_quic_credit_event'/>
    <var-decl name='quic_connection_carrier' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='endpoint.c' language='LANG_C11'>
    <var-decl name='quic_endpoint_handler' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='receive.c' language='LANG_C11'>
    <var-decl name='weir_quic_close_event' type-id='3037d702' mangled-name='weir_quic_close_event' visibility='default' elf-symbol-id='weir_quic_close_event'/>
  </abi-instr>
  <abi-instr address-size='64' path='server.c' language='LANG_C11'>
    <typedef-decl name='weir_address' type-id='e1f74771' id='bff505e8'/>
    <typedef-decl name='weir_callback' type-id='2922fb19' id='2dfd91c3'/>
    <typedef-decl name='weir_quic_server' type-id='6b0db0f5' id='dcc49e90'/>
    <typedef-decl name='weir_quic_server_options' type-id='ef762e50' id='45cab72d'/>
    <qualified-type-def type-id='bff505e8' const='yes' id='d0aa44f8'/>
    <pointer-type-def type-id='d0aa44f8' size-in-bits='64' id='4e0a5696'/>
    <qualified-type-def type-id='dcc49e90' const='yes' id='e955a920'/>
    <pointer-type-def type-id='e955a920' size-in-bits='64' id='5bd91abe'/>
    <qualified-type-def type-id='45cab72d' const='yes' id='7ec94c7d'/>
    <pointer-type-def type-id='7ec94c7d' size-in-bits='64' id='ede32cf5'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='2dfd91c3' size-in-bits='64' id='d4bbbafa'/>
    <pointer-type-def type-id='dcc49e90' size-in-bits='64' id='6b0e26e5'/>
    <pointer-type-def type-id='6b0e26e5' size-in-bits='64' id='564717dd'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_address' is-struct='yes' visibility='default' is-declaration-only='yes' id='e1f74771'/>
    <class-decl name='weir_quic_server_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='ef762e50'/>
    <function-decl name='weir_quic_server_drain' mangled-name='weir_quic_server_drain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_server_drain'>
      <parameter type-id='6b0e26e5' name='server'/>
      <parameter type-id='9c313c2d' name='timeout_ms'/>
      <parameter type-id='d4bbbafa' name='done'/>
      <parameter type-id='eaa32e2f' name='arg'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_quic_server_free' mangled-name='weir_quic_server_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_server_free'>
      <parameter type-id='6b0e26e5' name='server'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_quic_server_address' mangled-name='weir_quic_server_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_server_address'>
      <parameter type-id='5bd91abe' name='server'/>
      <return type-id='4e0a5696'/>
    </function-decl>
    <function-decl name='weir_quic_server_start' mangled-name='weir_quic_server_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_quic_server_start'>
      <parameter type-id='ede32cf5' name='given'/>
      <parameter type-id='564717dd' name='result'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <class-decl name='weir_quic_server' is-struct='yes' visibility='default' is-declaration-only='yes' id='6b0db0f5'/>
    <function-type size-in-bits='64' id='2922fb19'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='stream.c' language='LANG_C11'>
    <var-decl name='weir_quic_stop_event' type-id='3037d702' mangled-name='weir_quic_stop_event' visibility='default' elf-symbol-id='weir_quic_stop_event'/>
    <var-decl name='quic_stream_carrier' type-id='1c87e4e4' visibility='default'/>
  </abi-instr>
  <abi-instr address-size='64' path='stream_input.c' language='LANG_C11'>
    <var-decl name='weir_quic_reset_event' type-id='3037d702' mangled-name='weir_quic_reset_event' visibility='default' elf-symbol-id='weir_quic_reset_event'/>
  </abi-instr>
</abi-corpus>
