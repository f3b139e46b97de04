/* notify.h: tells the service manager how the process is doing, as sd_notify(3) describes. */
#ifndef BOOTSTRAP_NOTIFY_H
#define BOOTSTRAP_NOTIFY_H

/* Sends a state such as "READY=1" to NOTIFY_SOCKET, if that is set. It never waits, and logs a failure. */
void notify_manager(const char *state);

#endif
