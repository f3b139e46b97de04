/* thread.h: how weir starts, counts and waits for threads. */
#ifndef LOOP_THREAD_H
#define LOOP_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <weir/base/error.h>

enum { THREAD_NAME_BYTES = 16, THREAD_UNPINNED = -1 };

/* The cores that affinity and the cgroup's quota allow; at least 1. */
size_t thread_usable_cores(void);

/* Writes NAME-INDEX, cutting NAME to what the kernel keeps. */
void thread_format_name(char text[THREAD_NAME_BYTES], const char *name, size_t index);

/* Starts a thread with signals blocked. Returns 0 or a negative errno value. */
int thread_start(pthread_t *thread, void *(*run)(void *arg), void *arg);

/* Names the limit behind the -EAGAIN of a thread that has just failed to start, and returns that code. */
int thread_explain_refusal(const char *name, weir_error *error);

/* Binds the calling thread to the usable core of that index, modulo their number. Returns 0 or -errno. */
int thread_pin(int core_index);

/* Real time, and a moment of it for thread_wait_until. Threads block in it even beside a simulated loop. */
uint64_t thread_now_ns(void);
struct timespec thread_deadline(uint64_t timeout_ms);

/* Returns false if the deadline has passed. The condition must come from thread_init_condition. */
void thread_init_condition(pthread_cond_t *condition);
bool thread_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, const struct timespec *deadline);

#endif
