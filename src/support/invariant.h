/* invariant.h: what must always hold, written as code.
 *
 * The builds that test weir (-DWEIR_INVARIANTS=ON) abort when an invariant is false. In every other build the
 * condition is compiled but never run. An invariant is about weir's own state: no input from a peer and no
 * call from a program may be able to break it. */
#ifndef SUPPORT_INVARIANT_H
#define SUPPORT_INVARIANT_H

#ifdef WEIR_INVARIANTS

#include <stdio.h>
#include <stdlib.h>

#define CHECKS_INVARIANTS 1
#define INVARIANT(condition) ((condition) ? (void)0 : invariant_failed(__FILE__, __LINE__, #condition))

static inline _Noreturn void invariant_failed(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: weir's invariant is broken: %s\n", file, line, condition);
    abort();
}

#else

/* Guards a call of a checking function, so that its loops cost nothing either. */
#define CHECKS_INVARIANTS 0
#define INVARIANT(condition) ((void)(0 && (condition)))

#endif

/* For INVARIANT(IMPLIES(is_sending, output)). */
#define IMPLIES(premise, conclusion) (!(premise) || (conclusion))

#endif
