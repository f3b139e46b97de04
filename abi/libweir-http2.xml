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
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='56' id='8ad163c6'>
      <subrange length='7' type-id='f0981eeb' id='16fc326e'/>
    </array-type-def>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2016' id='116ad34e'>
      <subrange length='252' type-id='f0981eeb' id='36eeb456'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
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
    <class-decl name='weir_error' size-in-bits='2048' is-struct='yes' visibility='default' id='8ffdfbeb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='message' type-id='116ad34e' visibility='default'/>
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
    <class-decl name='weir_http2_options' size-in-bits='704' is-struct='yes' visibility='default' id='07062afa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='setup' type-id='4a683e62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='handler' type-id='b7ed304a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='codec' type-id='9448feee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_streams' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='window_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_continuations' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_resets_per_second' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_control_frames' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='stall_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_http_codec_options' size-in-bits='576' is-struct='yes' visibility='default' id='bd17fd4f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_line_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_header_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_trailer_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='head_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='body_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='idle_timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='server' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='manual_continue' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='520'>
        <var-decl name='reserved' type-id='8ad163c6' visibility='default'/>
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
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_block' type-id='1296447c' id='005d5649'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_channel' type-id='47a73f0a' id='8fa04fd3'/>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_executor' type-id='6606249e' id='d5dee305'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_http2_options' type-id='07062afa' id='19f11497'/>
    <typedef-decl name='weir_http_codec_options' type-id='bd17fd4f' id='594f8060'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <typedef-decl name='weir_setup' type-id='6b060dea' id='257074c5'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <qualified-type-def type-id='920d15be' const='yes' id='898d330e'/>
    <pointer-type-def type-id='898d330e' size-in-bits='64' id='ad4781ac'/>
    <qualified-type-def type-id='6a57efd4' const='yes' id='1c87e4e4'/>
    <pointer-type-def type-id='1c87e4e4' size-in-bits='64' id='b7ed304a'/>
    <qualified-type-def type-id='19f11497' const='yes' id='946ee887'/>
    <pointer-type-def type-id='946ee887' size-in-bits='64' id='57984857'/>
    <qualified-type-def type-id='594f8060' const='yes' id='caf19230'/>
    <pointer-type-def type-id='caf19230' size-in-bits='64' id='9448feee'/>
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='3037d702' size-in-bits='64' id='0fe7b3f8'/>
    <pointer-type-def type-id='a4dc031f' size-in-bits='64' id='1938e4f3'/>
    <pointer-type-def type-id='4947e5c6' size-in-bits='64' id='21047d20'/>
    <pointer-type-def type-id='f7ddb6f1' size-in-bits='64' id='564c5c5d'/>
    <pointer-type-def type-id='1ba94325' size-in-bits='64' id='8a7c2281'/>
    <pointer-type-def type-id='5e28f3c9' size-in-bits='64' id='5093b6cd'/>
    <pointer-type-def type-id='2ea97d28' size-in-bits='64' id='caa804f2'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='3bae3d2b' size-in-bits='64' id='1735832f'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <pointer-type-def type-id='005d5649' size-in-bits='64' id='e593bd0a'/>
    <pointer-type-def type-id='65f1ff23' size-in-bits='64' id='ec6f7bfc'/>
    <pointer-type-def type-id='8fa04fd3' size-in-bits='64' id='e5294d58'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <pointer-type-def type-id='d5dee305' size-in-bits='64' id='08459684'/>
    <pointer-type-def type-id='257074c5' size-in-bits='64' id='4a683e62'/>
    <class-decl name='weir_block' is-struct='yes' visibility='default' is-declaration-only='yes' id='1296447c'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0a'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6606249e'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='weir_http2_or_http1' mangled-name='weir_http2_or_http1' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_or_http1'>
      <parameter type-id='57984857' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-type size-in-bits='64' id='a4dc031f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='63e171df'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='6b060dea'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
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
    <function-type size-in-bits='64' id='2ea97d28'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3bae3d2b'>
      <parameter type-id='d8bf9f1a'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='client.c' language='LANG_C11'>
    <class-decl name='weir_http_multiplexer' size-in-bits='320' is-struct='yes' visibility='default' id='b9311137'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='alpn' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='start' type-id='cdfdc6a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='open_stream' type-id='969dbc46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weir_http_multiplexer' type-id='b9311137' id='008a3508'/>
    <qualified-type-def type-id='008a3508' const='yes' id='777213f8'/>
    <pointer-type-def type-id='4825b1a9' size-in-bits='64' id='cdfdc6a5'/>
    <pointer-type-def type-id='295dd7c4' size-in-bits='64' id='969dbc46'/>
    <pointer-type-def type-id='e5294d58' size-in-bits='64' id='3204ea76'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0b'/>
    <var-decl name='weir_http2_multiplexer' type-id='777213f8' mangled-name='weir_http2_multiplexer' visibility='default' elf-symbol-id='weir_http2_multiplexer'/>
    <function-decl name='weir_http2_open_stream' mangled-name='weir_http2_open_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_open_stream'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='901392a6' name='stage'/>
      <parameter type-id='3204ea76' name='opened'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-type size-in-bits='64' id='295dd7c4'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='901392a6'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='4825b1a9'>
      <parameter type-id='e5294d58'/>
      <parameter type-id='9448feee'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='connection.c' language='LANG_C11'>
    <typedef-decl name='weir_callback' type-id='2922fb19' id='2dfd91c3'/>
    <pointer-type-def type-id='2dfd91c3' size-in-bits='64' id='d4bbbafa'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0c'/>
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
  <abi-instr address-size='64' path='stream.c' language='LANG_C11'>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <class-decl name='weir_channel' is-struct='yes' visibility='default' is-declaration-only='yes' id='47a73f0d'/>
    <var-decl name='weir_http2_reset_event' type-id='3037d702' mangled-name='weir_http2_reset_event' visibility='default' elf-symbol-id='weir_http2_reset_event'/>
    <var-decl name='stream_carrier' type-id='1c87e4e4' visibility='default'/>
    <function-decl name='weir_http2_reset' mangled-name='weir_http2_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_http2_reset'>
      <parameter type-id='e5294d58' name='channel'/>
      <parameter type-id='8f92235e' name='code'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
