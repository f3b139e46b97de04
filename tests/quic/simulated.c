/* simulated.c: the runner and the TLS configurations of simulated.h. */
#include "simulated.h"

weir_tls_config *simulated_server_tls, *simulated_client_tls;

int simulated_begin(void **unused)
{
    const struct certificate *own = certificate_localhost();
    return weir_tls_server_config_new(&WEIR_TLS(.cert_file = own->cert, .key_file = own->key, .alpn = "echo"),
                                      &simulated_server_tls, NULL) ||
           weir_tls_client_config_new(&WEIR_TLS(.ca_file = certificate_authority()->cert, .alpn = "echo"),
                                      &simulated_client_tls, NULL);
}

void simulated_run(void **state)
{
    const struct simulated *simulated = *state;
    weir_error error;
    if (weir_sim_explore(simulated->options, simulated->test, &error))
        fail_msg("%s", error.message);
}
