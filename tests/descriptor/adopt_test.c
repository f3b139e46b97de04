/* adopt_test.c: sockets, pipes, terminals and files as channels. */
#include "descriptor/scene.h"
#include "support/rig.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <termios.h>
#include <unistd.h>

enum { LARGE = 3 << 20 };

/* Closes the descriptors, as a user would. */
static weir_channel *adopt(int input_fd, int output_fd, struct seen *seen,
                           const weir_channel_options *options)
{
    weir_channel *channel;
    weir_error error;
    if (weir_channel_adopt(loop, input_fd, output_fd,
                           &WEIR_ADOPT(.handler = &recorder, .arg = seen, .channel = options), &channel,
                           &error))
        fail_msg("%s", error.message);
    if (input_fd >= 0)
        close(input_fd);
    if (output_fd >= 0 && output_fd != input_fd)
        close(output_fd);
    return channel;
}

static void note_status(void *result, int status)
{
    *(int *)result = status;
}

static void a_connected_socket_is_an_ordinary_channel(void **unused)
{
    (void)unused;
    int port, listener = peer_listen(&port), peer = peer_connect(port), fd = peer_accept(listener);
    struct seen seen = {0};
    weir_channel *channel = adopt(fd, fd, &seen, NULL);
    weir_address address;
    assert_int_equal(weir_channel_peer_address(channel, &address), 0);
    assert_int_equal(weir_address_port(&address), peer_local_port(peer));
    peer_send_text(peer, "ping");
    expect_input(&seen, "ping");
    assert_int_equal(weir_channel_write_text(channel, "pong"), 0);
    settle();
    peer_expect_text(peer, "pong");
    weir_channel_abort(channel, 0);
    settle();
    peer_expect_reset(peer);
    scene_forget(&seen);
    close(peer);
    close(listener);
}

static void a_pause_pushes_back_through_a_pipe_and_a_close_sends_the_rest(void **unused)
{
    (void)unused;
    int ends[2], marked = 1;
    assert_int_equal(pipe(ends), 0);
    struct seen reader = {0}, writer = {0};
    assert_int_equal(weir_channel_write_text(adopt(ends[0], -1, &reader, NULL), "x"), WEIR_ECLOSED);
    weir_channel *channel = adopt(-1, ends[1], &writer, NULL);
    weir_ctx_pause(reader.ctx);
    weir_buf data = pattern(LARGE);
    weir_file *file = rig_file(data.bytes.data, LARGE);
    assert_int_equal(weir_channel_write_data(channel, data.bytes.data, LARGE / 2), 0);
    weir_file_range rest = {.file = file, .offset = LARGE / 2, .len = LARGE / 2};
    assert_int_equal(weir_channel_write(channel, weir_msg_of(&weir_file_range_type, &rest)), 0);
    weir_file_release(file);
    assert_int_equal(weir_channel_mark(channel, note_status, &marked), 0);
    settle();
    assert_true(!weir_channel_is_writable(channel) && reader.input.bytes.len == 0 && marked == 1);
    assert_int_equal(weir_channel_close(channel), 0);
    weir_ctx_resume(reader.ctx);
    turn_until(reader.is_gone && writer.is_gone && marked != 1);
    assert_true(reader.input_ended && !writer.input_ended && !reader.reason && !writer.reason && !marked);
    assert_int_equal(reader.input.bytes.len, LARGE);
    assert_memory_equal(reader.input.bytes.data, data.bytes.data, LARGE);
    weir_buf_release(&data);
    scene_forget(&reader);
}

static void each_direction_ends_by_itself_and_both_close_the_channel(void **unused)
{
    (void)unused;
    int there[2], back[2];
    assert_true(pipe(there) == 0 && pipe(back) == 0);
    struct seen one = {.stays_open = true}, other = {.stays_open = true};
    adopt(back[0], there[1], &one, NULL);
    adopt(there[0], back[1], &other, &WEIR_CHANNEL(.manual_flush = true));
    assert_true(weir_ctx_write_text(one.ctx, "question") == 0 && weir_ctx_shutdown(one.ctx) == 0);
    assert_int_equal(weir_ctx_write_text(one.ctx, "more"), WEIR_ECLOSED);
    turn_until(other.input_ended);
    expect_input(&other, "question");
    assert_int_equal(weir_ctx_write_text(other.ctx, "answer"), 0);
    settle();
    assert_int_equal(one.input.bytes.len, 0);
    assert_int_equal(weir_ctx_shutdown(other.ctx), 0);
    turn_until(one.is_gone && other.is_gone);
    expect_input(&one, "answer");
    assert_true(!one.reason && !other.reason);
    scene_forget(&one);
    scene_forget(&other);
}

static void a_reader_that_leaves_is_an_error_and_raises_no_signal(void **unused)
{
    (void)unused;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    struct seen seen = {0};
    assert_int_equal(weir_channel_write_text(adopt(-1, ends[1], &seen, NULL), "anyone?"), 0);
    turn_until(seen.is_gone);
    assert_true(seen.error == -EPIPE && seen.reason == -EPIPE);
}

static void a_silent_reader_stalls_the_channel_even_in_a_close(void **unused)
{
    (void)unused;
    weir_buf data = pattern(LARGE);
    for (int closes = 0; closes < 2; closes++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        struct seen seen = {0};
        weir_channel *channel = adopt(-1, ends[1], &seen, &WEIR_CHANNEL(.stall_timeout_ms = 40));
        assert_int_equal(weir_channel_write(channel, weir_msg_of_bytes(&data.bytes)), 0);
        if (closes)
            weir_channel_close(channel);
        turn_until(seen.is_gone);
        assert_int_equal(seen.reason, WEIR_ESTALLED);
        close(ends[0]);
    }
    weir_buf_release(&data);
}

static void a_read_timeout_works_on_a_pipe(void **unused)
{
    (void)unused;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    struct seen seen = {0};
    adopt(ends[0], -1, &seen, NULL);
    assert_int_equal(weir_pipeline_add_before(seen.ctx, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = 20))),
                     0);
    turn_until(seen.is_gone);
    assert_int_equal(seen.error, WEIR_ETIMEDOUT);
    close(ends[1]);
}

/* The slave is set up as serial ports often are: raw, and with reads that return 0 when there is nothing. */
static void a_terminal_carries_both_ways_until_it_hangs_up(void **unused)
{
    (void)unused;
    for (int master_leaves = 0; master_leaves < 2; master_leaves++) {
        int master = posix_openpt(O_RDWR | O_NOCTTY);
        assert_true(master >= 0 && unlockpt(master) == 0);
        int slave = open(ptsname(master), O_RDWR | O_NOCTTY);
        struct termios settings;
        assert_int_equal(tcgetattr(slave, &settings), 0);
        cfmakeraw(&settings);
        settings.c_cc[VMIN] = 0;
        assert_int_equal(tcsetattr(slave, TCSANOW, &settings), 0);
        struct seen device = {0}, port = {0};
        adopt(master, master, &device, NULL);
        adopt(slave, slave, &port, NULL);
        weir_buf data = pattern(200000);
        assert_int_equal(weir_ctx_write(device.ctx, weir_msg_of_bytes(&data.bytes)), 0);
        assert_int_equal(weir_ctx_write_text(port.ctx, "AT\r"), 0);
        expect_input(&device, "AT\r");
        turn_until(port.input.bytes.len == data.bytes.len);
        assert_memory_equal(port.input.bytes.data, data.bytes.data, data.bytes.len);
        settle();
        assert_false(port.input_ended);
        weir_ctx_close(master_leaves ? device.ctx : port.ctx);
        turn_until(port.is_gone && device.is_gone);
        assert_true((master_leaves ? port.input_ended : device.input_ended) && !port.error && !device.error);
        weir_buf_release(&data);
        scene_forget(&device);
        scene_forget(&port);
    }
}

static void files_work_as_redirected_streams_do(void **unused)
{
    (void)unused;
    weir_buf data = pattern(LARGE);
    int fd = memfd_create("stream", 0);
    struct seen writer = {0}, reader = {0};
    adopt(open("/dev/null", O_RDONLY), dup(fd), &writer, NULL);
    assert_int_equal(weir_ctx_write(writer.ctx, weir_msg_of_bytes(&data.bytes)), 0);
    turn_until(writer.is_gone);
    assert_true(writer.input_ended && !writer.reason && lseek(fd, 0, SEEK_SET) == 0);
    adopt(dup(fd), -1, &reader, NULL);
    turn_until(reader.input.bytes.len);
    weir_ctx_pause(reader.ctx);
    settle();
    assert_int_equal(lseek(fd, 0, SEEK_CUR), reader.input.bytes.len);
    assert_true(reader.input.bytes.len < LARGE);
    close(fd);
    weir_ctx_resume(reader.ctx);
    turn_until(reader.is_gone);
    assert_int_equal(reader.input.bytes.len, LARGE);
    assert_memory_equal(reader.input.bytes.data, data.bytes.data, LARGE);
    weir_buf_release(&data);
    scene_forget(&reader);
}

static int refuse(weir_channel *channel, void *arg)
{
    (void)channel, (void)arg;
    return WEIR_EPROTO;
}

static void what_cannot_be_a_channel_is_refused_and_leaks_nothing(void **unused)
{
    (void)unused;
    int ends[2], port, listener = peer_listen(&port), datagrams = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(pipe(ends), 0);
    const int cases[][3] = {{-1, -1, -EBADF},
                            {ends[1], -1, -EBADF},
                            {ends[0], ends[0], -EBADF},
                            {ends[0], 9999, -EBADF},
                            {listener, listener, -ENOTCONN},
                            {datagrams, datagrams, -EPROTOTYPE},
                            {ends[0], ends[1], WEIR_EPROTO}};
    weir_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(
            weir_channel_adopt(loop, cases[i][0], cases[i][1], &WEIR_ADOPT(.setup = refuse), NULL, &error),
            cases[i][2]);
    struct seen seen = {0};
    adopt(ends[0], ends[1], &seen, NULL);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    assert_true(seen.is_gone && !seen.reason);
    close(listener);
    close(datagrams);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_connected_socket_is_an_ordinary_channel),
        SCENE(a_pause_pushes_back_through_a_pipe_and_a_close_sends_the_rest),
        SCENE(each_direction_ends_by_itself_and_both_close_the_channel),
        SCENE(a_reader_that_leaves_is_an_error_and_raises_no_signal),
        SCENE(a_silent_reader_stalls_the_channel_even_in_a_close),
        SCENE(a_read_timeout_works_on_a_pipe),
        SCENE(a_terminal_carries_both_ways_until_it_hangs_up),
        SCENE(files_work_as_redirected_streams_do),
        SCENE(what_cannot_be_a_channel_is_refused_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
