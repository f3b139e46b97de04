<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-zlib.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_zlib_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_zlib_encoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='decoder.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='32' id='4ad33d9d'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2016' id='116ad34e'>
      <subrange length='252' type-id='f0981eeb' id='36eeb456'/>
    </array-type-def>
    <enum-decl name='weir_zlib_format' id='a8437769'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='WEIR_ZLIB_FORMAT_ZLIB' value='0'/>
      <enumerator name='WEIR_ZLIB_FORMAT_GZIP' value='1'/>
      <enumerator name='WEIR_ZLIB_FORMAT_RAW' value='2'/>
      <enumerator name='WEIR_ZLIB_FORMAT_DETECT' value='3'/>
    </enum-decl>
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
    <class-decl name='weir_zlib_decoder_options' size-in-bits='256' is-struct='yes' visibility='default' id='0e3bd04c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_ratio' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='format' type-id='926eed0d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reserved' type-id='4ad33d9d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_block' type-id='1296447c' id='005d5649'/>
    <typedef-decl name='weir_bytes' type-id='10a633f6' id='65f1ff23'/>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_executor' type-id='6606249e' id='d5dee305'/>
    <typedef-decl name='weir_handler' type-id='7e2d4015' id='6a57efd4'/>
    <typedef-decl name='weir_msg' type-id='efb30274' id='f9ed7e69'/>
    <typedef-decl name='weir_msg_type' type-id='da384499' id='f5195b52'/>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <typedef-decl name='weir_zlib_decoder_options' type-id='0e3bd04c' id='25522307'/>
    <typedef-decl name='weir_zlib_format' type-id='a8437769' id='926eed0d'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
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
    <qualified-type-def type-id='f5195b52' const='yes' id='3037d702'/>
    <pointer-type-def type-id='3037d702' size-in-bits='64' id='0fe7b3f8'/>
    <qualified-type-def type-id='25522307' const='yes' id='cbcc9037'/>
    <pointer-type-def type-id='cbcc9037' size-in-bits='64' id='f006dda7'/>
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
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <pointer-type-def type-id='d5dee305' size-in-bits='64' id='08459684'/>
    <class-decl name='weir_block' is-struct='yes' visibility='default' is-declaration-only='yes' id='1296447c'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_executor' is-struct='yes' visibility='default' is-declaration-only='yes' id='6606249e'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='weir_zlib_decoder' mangled-name='weir_zlib_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_zlib_decoder'>
      <parameter type-id='f006dda7' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
    <function-type size-in-bits='64' id='a4dc031f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='63e171df'/>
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
  <abi-instr address-size='64' path='encoder.c' language='LANG_C11'>
    <class-decl name='weir_zlib_encoder_options' size-in-bits='192' is-struct='yes' visibility='default' id='c1bcb928'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='format' type-id='926eed0d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='level' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='window_bits' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='memory_level' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='weir_zlib_encoder_options' type-id='c1bcb928' id='1b56624b'/>
    <qualified-type-def type-id='1b56624b' const='yes' id='ab62c47b'/>
    <pointer-type-def type-id='ab62c47b' size-in-bits='64' id='1d7b0b83'/>
    <function-decl name='weir_zlib_encoder' mangled-name='weir_zlib_encoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_zlib_encoder'>
      <parameter type-id='1d7b0b83' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
