/* look.c: look before timing out. A timer fires only once the loop has read all that arrived before its
 * deadline.
 *
 * The clock alone cannot tell that, since the thread may have been busy or frozen since it last asked for
 * events. A wait that leaves no ready socket behind is a look at all of them, as of the time before it began.
 * A loop with more ready sockets than a turn takes may never have such a wait. But the kernel serves them in
 * order, so the loop wakes itself: when one wake-up has followed another through that line, so has all that
 * was ready before the first.
 *
 * One datagram socket may hold the input of thousands of channels, so a single read is no look at it. While
 * it has a backlog, it says how far it has come: see loop_note_backlog. */
#include "loop/state.h"

void look_note_lap(weir_loop *loop, uint64_t waited_from_ns)
{
    const struct transport_report *report = &loop->core.transport->report;
    if (!report->is_behind)
        loop->core.looked_ns = waited_from_ns;
    if (report->was_woken) {
        loop->core.looked_ns = MAX(loop->core.looked_ns, loop->look.woken_ns);
        loop->look = (struct loop_look){.woken_ns = waited_from_ns};
    }
}

void loop_note_backlog(struct loop_core *core, uint64_t read_until_ns)
{
    uint64_t limit_ns = MAX(MAX(read_until_ns, core->looked_ns), 1);
    core->look_limit_ns = core->look_limit_ns ? MIN(core->look_limit_ns, limit_ns) : limit_ns;
}

void look_catch_up(weir_loop *loop)
{
    struct transport *transport = loop->core.transport;
    if (!transport->report.is_behind) {
        uint64_t now_ns = loop->core.now_ns;
        transport->ops->wait(transport, 0);
        loop_read_clock(loop);
        look_dispatch(loop, now_ns, true);
    }
    if (transport->report.is_behind && !loop->look.awaits_wake) {
        loop->look.awaits_wake = true;
        transport->ops->wake(transport);
    }
}

/* After a slow handler, the next channel reads what arrived meanwhile. With the time of the turn's start, its
 * timeout would count that delay as silence. */
void look_check_clock(weir_loop *loop)
{
    struct network *network = loop->core.network;
    loop->core.clock_is_old = false;
    if (!network->coarse_now_ns || network->coarse_now_ns(network) > loop->core.now_ns)
        loop_read_clock(loop);
}
