/* test.h: cmocka, with the headers that it needs before it, and what every test shares. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/** How long a helper waits before it fails the test. Only a failing test ever waits this long. */
#define TEST_PATIENCE_MS 20000

/** For a call of which a test expects only that it succeeds. */
#define MUST(call) assert_int_equal(call, 0)

/** For a test that needs a socket option which qemu-user does not pass on. */
#define skip_under_qemu()                                                                                    \
    if (getenv("QEMU_LD_PREFIX"))                                                                            \
    skip()

/** For a test that needs other programs, which the machines of `make kernels` lack. */
#define skip_on_bare_machine()                                                                               \
    if (getenv("WEIR_BARE_MACHINE"))                                                                         \
    skip()

/** Runs at exit. Naming it here is what links it into every test. */
void fail_if_blocks_leaked(void);
static void (*const linked_leak_check)(void) __attribute__((used)) = fail_if_blocks_leaked;

#endif
