<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-zlib.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_zlib_decoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_zlib_encoder' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='decoder.c' language='LANG_C11'>
    <typedef-decl name='weir_stage' type-id='36a6a64f' id='901392a6'/>
    <typedef-decl name='weir_zlib_decoder_options' type-id='0e3bd04c' id='25522307'/>
    <qualified-type-def type-id='25522307' const='yes' id='cbcc9037'/>
    <pointer-type-def type-id='cbcc9037' size-in-bits='64' id='f006dda7'/>
    <class-decl name='weir_stage' is-struct='yes' visibility='default' is-declaration-only='yes' id='36a6a64f'/>
    <class-decl name='weir_zlib_decoder_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='0e3bd04c'/>
    <function-decl name='weir_zlib_decoder' mangled-name='weir_zlib_decoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_zlib_decoder'>
      <parameter type-id='f006dda7' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='encoder.c' language='LANG_C11'>
    <typedef-decl name='weir_zlib_encoder_options' type-id='c1bcb928' id='1b56624b'/>
    <qualified-type-def type-id='1b56624b' const='yes' id='ab62c47b'/>
    <pointer-type-def type-id='ab62c47b' size-in-bits='64' id='1d7b0b83'/>
    <class-decl name='weir_zlib_encoder_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='c1bcb928'/>
    <function-decl name='weir_zlib_encoder' mangled-name='weir_zlib_encoder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_zlib_encoder'>
      <parameter type-id='1d7b0b83' name='options'/>
      <return type-id='901392a6'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
