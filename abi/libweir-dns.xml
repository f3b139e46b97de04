<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libweir-dns.so.0'>
  <elf-function-symbols>
    <elf-symbol name='weir_dns_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_dns_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='weir_dns_resolver' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='dns.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='864' id='44dbe8dc'>
      <subrange length='108' type-id='f0981eeb' id='81aa42b4'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='112' id='f01a039e'>
      <subrange length='14' type-id='f0981eeb' id='48882d96'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2016' id='116ad34e'>
      <subrange length='252' type-id='f0981eeb' id='36eeb456'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='320' id='36c46961'>
      <subrange length='40' type-id='f0981eeb' id='8f80b239'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <type-decl name='short int' size-in-bits='16' id='95e97e60'/>
    <class-decl name='__pthread_internal_list' size-in-bits='128' is-struct='yes' visibility='default' id='0e01899c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__prev' type-id='4d98cd5a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='__next' type-id='4d98cd5a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__pthread_mutex_s' size-in-bits='320' is-struct='yes' visibility='default' id='4c734837'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__lock' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='__count' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='__owner' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='__nusers' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='__kind' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='__spins' type-id='95e97e60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='176'>
        <var-decl name='__elision' type-id='95e97e60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='__list' type-id='518fb49c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='in6_addr' size-in-bits='128' is-struct='yes' visibility='default' id='f6ed712a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__in6_u' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='in_addr' size-in-bits='32' is-struct='yes' visibility='default' id='34f03654'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='s_addr' type-id='f8234714' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='lookup_list' size-in-bits='128' is-struct='yes' visibility='default' id='d1f0a92c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tqh_first' type-id='015a5c73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tqh_last' type-id='7a3f601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='session' size-in-bits='768' is-struct='yes' visibility='default' id='2cd3de9f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='link' type-id='e7f43f72' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='dns' type-id='29b0e20c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='loop' type-id='369fbb99' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ctx' type-id='d8bf9f1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='ares' type-id='399bb2a3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='sockets' type-id='e7f43f73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='lookups' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='lookup_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='with_news' type-id='d1f0a92c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='is_listed' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='sockaddr' size-in-bits='128' is-struct='yes' visibility='default' id='5221b18a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sa_family' type-id='376fda66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='sa_data' type-id='f01a039e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='sockaddr_in' size-in-bits='128' is-struct='yes' visibility='default' id='ce2f4af4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sin_family' type-id='376fda66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='sin_port' type-id='306989bc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='sin_addr' type-id='34f03654' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sin_zero' type-id='491d0410' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='sockaddr_in6' size-in-bits='224' is-struct='yes' visibility='default' id='5672af66'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sin6_family' type-id='376fda66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='sin6_port' type-id='306989bc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='sin6_flowinfo' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sin6_addr' type-id='f6ed712a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='sin6_scope_id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='sockaddr_un' size-in-bits='880' is-struct='yes' visibility='default' id='ae60b560'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='sun_family' type-id='376fda66' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='sun_path' type-id='44dbe8dc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_address' size-in-bits='928' is-struct='yes' visibility='default' id='e1f74771'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='len' type-id='6b2697b0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='as' type-id='ac5ab596' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_dns' size-in-bits='1856' is-struct='yes' visibility='default' id='d14db486'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='options' type-id='bdaf2356' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='resolver' type-id='8822d3f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='cache' type-id='e67f1c8d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='lock' type-id='7a6844eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='model' type-id='399bb2a3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='sessions' type-id='e7f43f74' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_dns_options' size-in-bits='512' is-struct='yes' visibility='default' id='8b3bc77f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='servers' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='timeout_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tries' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_lookups' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_cached_names' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_ttl_ms' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='negative_ttl_ms' type-id='9c313c2d' visibility='default'/>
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
    <class-decl name='weir_resolution' size-in-bits='256' is-struct='yes' visibility='default' id='37bc0cc9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='addresses' type-id='4e0a5696' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='error' type-id='ad4781ac' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='more' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='weir_resolver' size-in-bits='192' is-struct='yes' visibility='default' id='c6028b4d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='resolve' type-id='7ad5d000' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arg' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__1' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='le_next' type-id='6c05ffe7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='le_prev' type-id='da71afb7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='64' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f74'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='lh_first' type-id='6c05ffe7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__2' size-in-bits='64' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='lh_first' type-id='3036b633' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__pthread_list_t' type-id='0e01899c' id='518fb49c'/>
    <typedef-decl name='__socklen_t' type-id='f0981eec' id='83f97a0a'/>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='ares_channel' type-id='fec4353c' id='399bb2a3'/>
    <typedef-decl name='in_addr_t' type-id='8f92235e' id='f8234714'/>
    <typedef-decl name='in_port_t' type-id='149c6638' id='306989bc'/>
    <typedef-decl name='pthread_mutex_t' type-id='70681f9b' id='7a6844eb'/>
    <typedef-decl name='sa_family_t' type-id='f0981eed' id='376fda66'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='socklen_t' type-id='83f97a0a' id='6b2697b0'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='weir_address' type-id='e1f74771' id='bff505e8'/>
    <typedef-decl name='weir_ctx' type-id='e4210c4c' id='86671935'/>
    <typedef-decl name='weir_dns' type-id='d14db486' id='f82b8a87'/>
    <typedef-decl name='weir_dns_options' type-id='8b3bc77f' id='bdaf2356'/>
    <typedef-decl name='weir_error' type-id='8ffdfbeb' id='920d15be'/>
    <typedef-decl name='weir_loop' type-id='138ff411' id='a0c38366'/>
    <typedef-decl name='weir_resolution' type-id='37bc0cc9' id='6c6bf18a'/>
    <typedef-decl name='weir_resolved' type-id='eb4fd53f' id='9222e3b0'/>
    <typedef-decl name='weir_resolver' type-id='c6028b4d' id='8822d3f2'/>
    <array-type-def dimensions='1' type-id='149c6638' size-in-bits='128' id='8559ca65'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='128' id='6f6d70c7'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='128' id='fa9986a5'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <union-decl name='pthread_mutex_t' size-in-bits='320' naming-typedef-id='7a6844eb' visibility='default' id='70681f9b'>
      <data-member access='public'>
        <var-decl name='__data' type-id='4c734837' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__size' type-id='36c46961' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__align' type-id='95e97e5f' visibility='default'/>
      </data-member>
    </union-decl>
    <union-decl name='__anonymous_union__' size-in-bits='896' is-anonymous='yes' visibility='default' id='ac5ab596'>
      <data-member access='public'>
        <var-decl name='any' type-id='5221b18a' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='ipv4' type-id='ce2f4af4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='ipv6' type-id='5672af66' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='local' type-id='ae60b560' visibility='default'/>
      </data-member>
    </union-decl>
    <union-decl name='__anonymous_union__1' size-in-bits='128' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='__u6_addr8' type-id='fa9986a5' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__u6_addr16' type-id='8559ca65' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__u6_addr32' type-id='6f6d70c7' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <array-type-def dimensions='1' type-id='002ac4a6' size-in-bits='64' id='491d0410'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='0e01899c' size-in-bits='64' id='4d98cd5a'/>
    <pointer-type-def type-id='791c7156' size-in-bits='64' id='fec4353c'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='bff505e8' const='yes' id='d0aa44f8'/>
    <pointer-type-def type-id='d0aa44f8' size-in-bits='64' id='4e0a5696'/>
    <qualified-type-def type-id='bdaf2356' const='yes' id='3a40d466'/>
    <pointer-type-def type-id='3a40d466' size-in-bits='64' id='000e33a4'/>
    <qualified-type-def type-id='920d15be' const='yes' id='898d330e'/>
    <pointer-type-def type-id='898d330e' size-in-bits='64' id='ad4781ac'/>
    <qualified-type-def type-id='6c6bf18a' const='yes' id='bcc5ac5a'/>
    <pointer-type-def type-id='bcc5ac5a' size-in-bits='64' id='9b2e7450'/>
    <qualified-type-def type-id='8822d3f2' const='yes' id='8fe5dd82'/>
    <pointer-type-def type-id='8fe5dd82' size-in-bits='64' id='2edbef78'/>
    <pointer-type-def type-id='b8de8a26' size-in-bits='64' id='7ad5d000'/>
    <pointer-type-def type-id='958c41b3' size-in-bits='64' id='015a5c73'/>
    <pointer-type-def type-id='015a5c73' size-in-bits='64' id='7a3f601b'/>
    <pointer-type-def type-id='2cd3de9f' size-in-bits='64' id='6c05ffe7'/>
    <pointer-type-def type-id='6c05ffe7' size-in-bits='64' id='da71afb7'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='9c8a00b3' size-in-bits='64' id='3036b633'/>
    <pointer-type-def type-id='86671935' size-in-bits='64' id='d8bf9f1a'/>
    <pointer-type-def type-id='f82b8a87' size-in-bits='64' id='29b0e20c'/>
    <pointer-type-def type-id='29b0e20c' size-in-bits='64' id='c77401d2'/>
    <pointer-type-def type-id='920d15be' size-in-bits='64' id='6c24d3bb'/>
    <pointer-type-def type-id='a0c38366' size-in-bits='64' id='369fbb99'/>
    <pointer-type-def type-id='9222e3b0' size-in-bits='64' id='abfef15b'/>
    <class-decl name='ares_channeldata' is-struct='yes' visibility='default' is-declaration-only='yes' id='791c7156'/>
    <class-decl name='lookup' is-struct='yes' visibility='default' is-declaration-only='yes' id='958c41b3'/>
    <class-decl name='watched_socket' is-struct='yes' visibility='default' is-declaration-only='yes' id='9c8a00b3'/>
    <class-decl name='weir_ctx' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4210c4c'/>
    <class-decl name='weir_loop' is-struct='yes' visibility='default' is-declaration-only='yes' id='138ff411'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='cache' is-struct='yes' visibility='default' is-declaration-only='yes' id='e67f1c8d'/>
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
    <function-type size-in-bits='64' id='b8de8a26'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='369fbb99'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='abfef15b'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='eb4fd53f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9b2e7450'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
