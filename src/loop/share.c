/* share.c: the slow side of share.h, which only visits with some weight reach. */
#include "loop/share.h"
#include "loop/state.h"

FAST_THREAD_LOCAL struct share share;

bool share_admits(uint64_t work_ns)
{
    int64_t done_ns = share_visit_ns();
    return !loop_current || share.phase_ns + done_ns < SHARE_BUDGET_NS ||
           (done_ns <= SHARE_SMALL_NS && work_ns <= (uint64_t)(SHARE_SMALL_NS - done_ns));
}

/* weir cannot know what a program's own handlers cost. So the clock corrects an estimate that is far too low;
 * only half of the time counts, since the thread may not have been running. A simulated clock stands still.
 */
static void consult_clock(struct network *network)
{
    uint64_t now_ns = network->now_ns(network);
    if (!share.visit_checked)
        share.first_check_ns = now_ns;
    share.visit_checked = share.phase_checked = true;
    int64_t shortfall_ns = (int64_t)(now_ns - share.first_check_ns) / 2 - share_visit_ns();
    share.checked_ns += MAX(shortfall_ns, 0);
}

bool share_check(void)
{
    if (!loop_current) {
        share_reset();
        return true;
    }
    consult_clock(loop_current->core.network);
    if (!share_admits(0))
        return false;
    share.checked_ns = share_visit_ns();
    share.left_ns = SHARE_CHECK_NS;
    return true;
}

void share_end_checked_visit(void)
{
    if (share_visit_ns() > SHARE_SMALL_NS)
        share.phase_ns += share_visit_ns();
    share.checked_ns = 0;
    share.visit_checked = false;
}
