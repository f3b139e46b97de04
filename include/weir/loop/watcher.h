/* watcher.h: tells when a descriptor that weir does not own, such as a database client's, is ready.
 * Watching is level-triggered on every I/O model: the callback runs each turn for as long as it is. */
#ifndef WEIR_LOOP_WATCHER_H
#define WEIR_LOOP_WATCHER_H

#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

typedef struct weir_watcher weir_watcher;

enum { WEIR_READABLE = 1, WEIR_WRITABLE = 2 };

/**
 * `ready` holds the wanted events that are ready; an error or a hang-up counts as all of them. It is 0, once,
 * if the loop ends while events are wanted.
 */
typedef void weir_watcher_callback(void *arg, int fd, unsigned ready);

/**
 * Makes a watcher of `fd` that wants nothing yet. Give each descriptor one watcher.
 *
 * Ownership: free it with weir_watcher_free, which its own callback may do. `fd` stays the caller's.
 * Thread:    the loop's.
 * Returns:   0, -EBADF for a negative `fd`, WEIR_ENOMEM or WEIR_ETHREAD.
 */
int weir_watcher_new(weir_loop *loop, int fd, weir_watcher_callback *callback, void *arg,
                     weir_watcher **watcher);

/**
 * Sets the events that are wanted; with 0 no more calls come. If the descriptor's owner may have closed it
 * and opened another under the same number, call this again, even with the same events.
 *
 * Thread:  the loop's.
 * Returns: 0, WEIR_EINVAL, WEIR_ETHREAD, WEIR_ECLOSED if the loop has ended, or why it cannot be watched.
 */
int weir_watcher_set(weir_watcher *watcher, unsigned wanted);

/**
 * Stops and frees the watcher, before or after its descriptor is closed. NULL is ignored.
 *
 * Thread: the loop's, or any once the loop has ended.
 */
void weir_watcher_free(weir_watcher *watcher);

WEIR_END_DECLS
#endif
