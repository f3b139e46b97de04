/* scenarios.c: the scenarios of the modules that were built. */
#include "sim/trial.h"
#include "support/test.h"

static const struct scenario *const scenarios[] = {
    &echo_scenario,      &framing_scenario, &proxy_scenario,   &pool_scenario,
    &files_scenario,     &udp_scenario,     &socks5_scenario,
#ifdef WEIR_WITH_ZLIB
    &zlib_scenario,
#endif
#ifdef WEIR_WITH_TLS
    &tls_scenario,
#endif
#ifdef WEIR_WITH_HTTP
    &http_scenario,      &fetch_scenario,
#endif
#ifdef WEIR_WITH_WEBSOCKET
    &websocket_scenario,
#endif
#ifdef WEIR_WITH_HTTP2
    &http2_scenario,     &retry_scenario,   &gateway_scenario,
#endif
#ifdef WEIR_WITH_HTTP3
    &http3_scenario,
#endif
#ifdef WEIR_WITH_MQTT
    &mqtt_scenario,
#endif
#ifdef WEIR_WITH_REDIS
    &redis_scenario,
#endif
#ifdef WEIR_WITH_GRPC
    &grpc_scenario,
#endif
#ifdef WEIR_WITH_QUIC
    &quic_scenario,
#endif
};

int scenarios_run(void (*test)(void **scenario))
{
    struct CMUnitTest tests[sizeof scenarios / sizeof(struct scenario *)];
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++)
        tests[i] = (struct CMUnitTest){scenarios[i]->name, test, .initial_state = (void *)scenarios[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
