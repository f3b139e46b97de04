<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-dns.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_dns_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_dns_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_dns_resolver' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='dns.c' language='LANG_C11'>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='weir_dns' type-id='d14db486' id='f82b8a87'/>
    <typedef-decl name='weir_dns_options' type-id='8b3bc77f' id='bdaf2356'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_resolver' type-id='c6028b4d' id='8822d3f2'/>
    <qualified-type-def type-id='bdaf2356' const='yes' id='3a40d466'/>
    <pointer-type-def type-id='3a40d466' size-in-bits='64' id='000e33a4'/>
    <qualified-type-def type-id='8822d3f2' const='yes' id='8fe5dd82'/>
    <pointer-type-def type-id='8fe5dd82' size-in-bits='64' id='2edbef78'/>
    <pointer-type-def type-id='f82b8a87' size-in-bits='64' id='29b0e20c'/>
    <pointer-type-def type-id='29b0e20c' size-in-bits='64' id='c77401d2'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='weir_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='8ffdfbeb'/>
    <class-decl name='weir_resolver' is-struct='yes' visibility='default' is-declaration-only='yes' id='c6028b4d'/>
    <class-decl name='weir_dns_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='8b3bc77f'/>
    <function-decl name='weir_dns_new' mangled-name='weir_dns_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_dns_new'>
      <parameter type-id='000e33a4' name='options'/>
      <parameter type-id='c77401d2' name='made'/>
      <parameter type-id='6c24d3bb' name='error'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='weir_dns_free' mangled-name='weir_dns_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_dns_free'>
      <parameter type-id='29b0e20c' name='dns'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='weir_dns_resolver' mangled-name='weir_dns_resolver' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='weir_dns_resolver'>
      <parameter type-id='29b0e20c' name='dns'/>
      <return type-id='2edbef78'/>
    </function-decl>
    <class-decl name='weir_dns' is-struct='yes' visibility='default' is-declaration-only='yes' id='d14db486'/>
  </abi-instr>
</abi-corpus>
