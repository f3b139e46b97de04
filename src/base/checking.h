/* checking.h: whether the checking mode is on, and how it spoils memory that must no longer be used. */
#ifndef BASE_CHECKING_H
#define BASE_CHECKING_H

#include <stdbool.h>
#include <stddef.h>
#include <weir/base/error.h>

enum { CHECKING_POISON = 0xdd };

/* For the whole process. Hosted loops are checked in any case. It is set by checking_look, which each pool
 * and loop has called. */
extern __attribute__((visibility("hidden"))) bool checking_is_on;

/* Whether a block takes one receive only: if checking is on, or a tool watches memory. It is set likewise. */
extern __attribute__((visibility("hidden"))) bool checking_spends_blocks;

/* Returns whether the process is checked, by weir itself or by a sanitizer or Valgrind's memcheck. */
bool checking_look(void);

/* Fills memory with poison, which AddressSanitizer then lets nobody touch. Only `free` may follow. */
void checking_forbid(void *memory, size_t size);

/* In place of `free`, for bytes that may have been lent: a stale view of them reads poison for a while. */
void checking_free_bytes(void *memory, size_t size);

/* In place of `free`, for a record by which a later use is recognised. It lasts for the next 4,095. */
void checking_free_later(void *memory);

/* Logs a program's mistake, and tells this thread's listener, which may be NULL. */
void checking_report(const weir_error *mistake);
void checking_listen(void (*listener)(void *arg, const weir_error *mistake), void *arg);

#endif
