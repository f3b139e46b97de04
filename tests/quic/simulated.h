/* simulated.h: runs QUIC's tests in the simulator, each as one of cmocka's. */
#ifndef TESTS_QUIC_SIMULATED_H
#define TESTS_QUIC_SIMULATED_H

#include "support/certificates.h"

#include <weir/quic.h>
#include <weir/weir.h>

#define CHECK(condition) weir_sim_check(sim, condition, "line %d: %s", __LINE__, #condition)

/* For "localhost", with the protocol "echo". */
extern weir_tls_config *simulated_server_tls, *simulated_client_tls;

/* cmocka's set-up for the group. It makes those two. */
int simulated_begin(void **unused);

struct simulated {
    weir_sim_test *test;
    const weir_sim_options *options;
};

void simulated_run(void **state);

#define SIMULATED(test, options)                                                                             \
    {                                                                                                        \
        .name = #test, .test_func = simulated_run, .initial_state = &(struct simulated)                      \
        {                                                                                                    \
            test, options                                                                                    \
        }                                                                                                    \
    }

#endif
