/* watch_test.c: the handlers that look at peers and traffic: guards, logging and the tap. transports: none */
#include "support/log_capture.h"
#include "support/random.h"
#include "support/rig.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static weir_address address_of(const char *text)
{
    weir_address address;
    assert_int_equal(weir_address_parse(text, &address, NULL), 0);
    return address;
}

static int greet(weir_ctx *ctx)
{
    return weir_ctx_fire_event(ctx, weir_msg_of(&weir_bytes_type, &(weir_bytes){0}));
}

/* A channel that only claims to be from `peer`. A later handler fires an event if it becomes active. */
static weir_embedded *rig_from(const char *peer, weir_stage stage)
{
    static const weir_handler greeter = WEIR_HANDLER(.active = greet);
    weir_embedded *rig = rig_new(rig_pass());
    weir_channel *channel = weir_embedded_channel(rig);
    weir_address far = address_of(peer),
                 near = address_of(peer[0] == '[' ? "[2001:db8::7]:8080" : "192.0.2.7:8080");
    assert_int_equal(weir_channel_set_addresses(channel, &near, &far), 0);
    assert_int_equal(weir_pipeline_add(channel, stage, weir_stage_of(&greeter, NULL)), 0);
    return rig;
}

static weir_embedded *expect_verdict(const char *peer, weir_stage guard, int reason)
{
    weir_embedded *rig = rig_from(peer, guard);
    weir_msg greeting = {0};
    assert_int_equal(weir_embedded_take_event(rig, &greeting), !reason);
    weir_msg_release(&greeting);
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), reason);
    return rig;
}

static void the_longest_prefix_decides(void **unused)
{
    static const struct {
        const char *allow, *deny, *peer;
        bool allowed;
    } cases[] = {
        {NULL, NULL, "10.0.0.1:1", true},
        {"", NULL, "10.0.0.1:1", false},
        {NULL, "10.0.0.0/8", "10.255.255.255:1", false},
        {NULL, "10.0.0.0/8", "11.0.0.0:1", true},
        {NULL, "10.0.0.0/8", "[::ffff:10.0.0.1]:1", false},
        {NULL, "::ffff:10.0.0.0/104", "10.0.0.1:1", false},
        {"10.1.0.0/17", "10.0.0.0/8", "10.1.127.255:1", true},
        {"10.1.0.0/17", "10.0.0.0/8", "10.1.128.0:1", false},
        {"10.0.0.0/8", "10.0.0.0/8", "10.0.0.1:1", false},
        {"10.9.9.9/8", NULL, "10.0.0.1:1", true},
        {"0.0.0.0/0", NULL, "[2001:db8::1]:1", false},
        {"::/0", NULL, "10.0.0.1:1", false},
        {"2001:DB8::/33", NULL, "[2001:db8:7fff::1]:1", true},
        {"2001:db8::/33", NULL, "[2001:db8:8000::1]:1", false},
        {"\xef\xbb\xbf# office, 10.0.0.2\r\n ::1,,10.0.0.1# gate\r\n\r\n", NULL, "10.0.0.1:1", true},
        {"# office, 10.0.0.2\r\n10.0.0.1", NULL, "10.0.0.2:1", false},
        {NULL, "# office\r10.0.0.0/8\r", "10.1.2.3:1", false},
        {NULL, "127.0.0.1 0.0.0.0 255.255.255.255/32", "127.0.0.1:1", false},
        {NULL, "10.0.0.1 255.255.255.255", "10.0.0.2:1", true},
        {NULL, "10.0.0.1 192.0.0.0 :: ::1", "192.0.0.0:1", false},
        {NULL, "10.0.0.0/32 255.0.0.0/32", "10.0.0.1:1", true},
        {NULL, "0.0.0.0/0 ::/0", "unix:/run/x", true},
        {"0.0.0.0/0 ::/0", NULL, "unix:/run/x", false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_ip_filter *filter;
        assert_int_equal(weir_ip_filter_new(&WEIR_IP_FILTER(.allow = cases[i].allow, .deny = cases[i].deny),
                                            &filter, NULL),
                         0);
        weir_address peer = address_of(cases[i].peer);
        if (weir_ip_filter_allows(filter, &peer) != cases[i].allowed)
            fail_msg("case %zu, %s", i, cases[i].peer);
        weir_embedded *rig =
            expect_verdict(cases[i].peer, weir_ip_guard(filter), cases[i].allowed ? 0 : -EACCES);
        weir_ip_filter_free(filter);
        rig_free(rig);
    }
}

static void a_bad_rule_is_quoted(void **unused)
{
    static const char *const rules[] = {"10.0.0.0/33", "::/129",      "10.0.0/8",    "10.0.0.0/",
                                        "10.0.0.0/-1", "example.org", "10.0.0.0/8x", "010.0.0.1"};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        weir_ip_filter *filter;
        weir_error error;
        assert_int_equal(weir_ip_filter_new(&WEIR_IP_FILTER(.deny = rules[i]), &filter, &error), WEIR_EINVAL);
        assert_non_null(strstr(error.message, rules[i]));
    }
}

static void a_rule_that_may_mean_more_than_it_says_is_refused(void **unused)
{
    static const char *const cases[][2] = {
        {"::1\r\n10.0.0.0 255.0.0.0", "\"10.0.0.0 255.0.0.0\" in line 2 of deny"},
        {"#\r#\r192.168.1.5,255.255.255.0", "\"192.168.1.5,255.255.255.0\" in line 3"},
        {"10.0.0.0\n255.255.240.0", "its mask"},
        {"10.0.0.0 0.255.255.255", "its mask"},
        {"64.0.0.0\t192.0.0.0", "its mask"},
        {"0.0.0.0 0.0.0.0", "its mask"},
        {"0.0.0.0 255.255.255.255", "its mask"},
        {"2001:db8:: ffff:ffff::", "its mask"},
        {"::ffff:10.0.0.0/8", "from 96 to 128"},
        {"10.0.0.0/8;10.0.0.1", "semicolon"},
        {"0.0.0.0", "0.0.0.0/0"},
        {"0.0.0.0, ::", "::/0"},
        {"# office\xe2\x80\xa8 10.0.0.0/8", "not an IP address"},
        {"# office\f10.0.0.0/8", "10.0.0.0/8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_ip_filter *filter;
        weir_error error = {0};
        weir_ip_filter_new(&WEIR_IP_FILTER(.deny = cases[i][0]), &filter, &error);
        if (error.code != WEIR_EINVAL || !strstr(error.message, cases[i][1]))
            fail_msg("case %zu: '%s'", i, error.message);
    }
}

static void connections_are_limited_in_all_and_by_address(void **unused)
{
    weir_connection_limit *limit;
    assert_int_equal(weir_connection_limit_new(NULL, &limit, NULL), WEIR_EINVAL);
    assert_int_equal(weir_connection_limit_new(
                         &WEIR_CONNECTION_LIMIT(.max_connections = 43, .max_per_address = 1), &limit, NULL),
                     0);
    weir_stage guard = weir_connection_guard(limit);
    weir_embedded *rigs[43];
    rigs[0] = expect_verdict("10.0.0.1:1", guard, 0);
    rigs[1] = expect_verdict("[2001:db8:0:1::1]:1", guard, 0);
    for (int i = 2; i < 42; i++) {
        char peer[32];
        snprintf(peer, sizeof peer, "10.0.0.%d:1", i);
        rigs[i] = expect_verdict(peer, guard, 0);
    }
    rig_free(expect_verdict("[::ffff:10.0.0.1]:2", guard, -ECONNREFUSED));
    rig_free(expect_verdict("[2001:db8:0:1::2]:1", guard, -ECONNREFUSED));
    rigs[42] = expect_verdict("[2001:db8:0:2::1]:1", guard, 0);
    rig_free(expect_verdict("10.1.1.1:1", guard, -ECONNREFUSED));
    assert_int_equal(weir_connection_limit_count(limit), 43);

    rig_free(rigs[0]);
    rigs[0] = expect_verdict("10.0.0.1:3", guard, 0);
    for (int i = 1; i < 43; i++)
        rig_free(rigs[i]);
    assert_int_equal(weir_connection_limit_count(limit), 1);
    weir_connection_limit_free(limit);
    rig_free(rigs[0]);
}

static void logging_shows_all_and_changes_nothing(void **unused)
{
    log_capture_start(WEIR_LOG_DEBUG);
    weir_embedded *rig =
        rig_from("10.0.0.1:5", weir_stage_named("wire", weir_logging(&WEIR_LOGGING(.max_dump_bytes = 18))));
    rig_feed(rig, "0123456789abcdef\n%sxyz");
    rig_expect_reads(rig, "0123456789abcdef\n%sxyz|");
    rig_write(rig, "hi");
    rig_expect_output(rig, "hi");
    weir_ctx_report(rig_ctx(rig, "pass"), WEIR_EPROTO, "odd");
    rig_expect_error(rig, WEIR_EPROTO, "odd");
    weir_embedded_end_input(rig);
    rig_free(rig);
    static const char *const lines[] = {
        "wire: active, with 10.0.0.1:5",
        "read 22 bytes",
        "00000000  30 31 32 33 34 35 36 37  38 39 61 62 63 64 65 66  |0123456789abcdef|",
        "00000010  0a 25 ",
        "|.%|",
        "and 4 more bytes",
        "write 2 bytes",
        "|hi|",
        "error: odd",
        "end of input",
        "wire: close",
        "wire: inactive"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        if (log_capture_count(lines[i]) != 1)
            fail_msg("\"%s\" was logged %zu times", lines[i], log_capture_count(lines[i]));
    log_capture_stop();
}

static void logging_heeds_its_level_and_can_hide_content(void **unused)
{
    log_capture_start(WEIR_LOG_INFO);
    weir_embedded *rig =
        rig_new(weir_logging(NULL), weir_logging(&WEIR_LOGGING(.level = WEIR_LOG_INFO, .no_dump = true)));
    rig_write(rig, "secret");
    rig_free(rig);
    assert_int_equal(log_capture_count("write 6 bytes"), 1);
    assert_int_equal(log_capture_count("secret"), 0);
    log_capture_stop();
}

struct capture {
    char path[32];
    weir_pcap *pcap;
};

static struct capture capture_start(size_t max_file_bytes)
{
    struct capture capture = {.path = "/tmp/weir-pcap-XXXXXX"};
    assert_int_equal(close(mkstemp(capture.path)), 0);
    assert_int_equal(weir_pcap_new(&WEIR_PCAP(.path = capture.path, .max_file_bytes = max_file_bytes),
                                   &capture.pcap, NULL),
                     0);
    return capture;
}

/* One line per packet. A checksum's status is 1 if it is good, and the last field is tshark's complaint. */
static void read_with_tshark(const char *path, char *text, size_t size)
{
    const char *arguments[] = {"tshark",
                               "-n",
                               "-r",
                               path,
                               "-otcp.check_checksum:TRUE",
                               "-oip.check_checksum:TRUE",
                               "-Tfields",
                               "-Eseparator=,",
                               "-etcp.stream",
                               "-e_ws.col.Source",
                               "-etcp.flags",
                               "-etcp.len",
                               "-eip.checksum.status",
                               "-etcp.checksum.status",
                               "-ehttp.request.uri",
                               "-etcp.analysis.flags",
                               NULL};
    FILE *output = tmpfile();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t child;
    int status;
    if (posix_spawnp(&child, "tshark", &actions, NULL, (char **)arguments, environ))
        fail_msg("tshark is not installed");
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    rewind(output);
    text[fread(text, 1, size - 1, output)] = '\0';
    fclose(output);
}

static void tshark_reads_a_capture(void **unused)
{
    static uint8_t large[70001];
    struct capture capture = capture_start(0);
    weir_embedded *rig = rig_from("192.0.2.1:40000", weir_pcap_tap(capture.pcap));
    rig_feed(rig, "GET /tapped HTTP/1.1\r\n\r\n");
    rig_expect_reads(rig, "GET /tapped HTTP/1.1\r\n\r\n|");
    weir_embedded_end_input(rig);
    rig_free(rig);

    rig = rig_from("[2001:db8::1]:40000", weir_pcap_tap(capture.pcap));
    random_fill(&(struct random){1}, large, sizeof large);
    weir_file_range range = weir_file_whole(rig_file(large, 5));
    assert_int_equal(rig_write_data(rig, large, sizeof large), 0);
    assert_int_equal(
        weir_channel_write(weir_embedded_channel(rig), weir_msg_of(&weir_file_range_type, &range)), 0);
    weir_file_release(range.file);
    assert_int_equal(rig_take_output(rig), sizeof large + 5);
    weir_pcap_free(capture.pcap);
    rig_free(rig);

    char text[4096];
    read_with_tshark(capture.path, text, sizeof text);
    unlink(capture.path);
    assert_string_equal(text, "0,192.0.2.1,0x0002,0,1,1,,\n"
                              "0,192.0.2.7,0x0012,0,1,1,,\n"
                              "0,192.0.2.1,0x0010,0,1,1,,\n"
                              "0,192.0.2.1,0x0018,24,1,1,/tapped,\n"
                              "0,192.0.2.1,0x0011,0,1,1,,\n"
                              "0,192.0.2.7,0x0011,0,1,1,,\n"
                              "1,2001:db8::1,0x0002,0,,1,,\n"
                              "1,2001:db8::7,0x0012,0,,1,,\n"
                              "1,2001:db8::1,0x0010,0,,1,,\n"
                              "1,2001:db8::7,0x0018,61440,,1,,\n"
                              "1,2001:db8::7,0x0018,8561,,1,,\n"
                              "1,2001:db8::7,0x0018,5,,1,,\n"
                              "1,2001:db8::7,0x0014,0,,1,,\n");
}

static void a_full_capture_stops_and_the_channel_goes_on(void **unused)
{
    log_capture_start(WEIR_LOG_WARNING);
    struct capture capture = capture_start(1000);
    weir_embedded *rig = rig_new(weir_pcap_tap(capture.pcap));
    for (int i = 0; i < 50; i++)
        rig_feed(rig, "0123456789");
    assert_int_equal(rig_take_reads(rig, NULL), 500);
    rig_free(rig);
    weir_pcap_free(capture.pcap);
    struct stat file;
    assert_int_equal(stat(capture.path, &file), 0);
    unlink(capture.path);
    assert_in_range(file.st_size, 930, 1000);
    assert_int_equal(log_capture_count("capture has stopped"), 1);
    log_capture_stop();

    weir_error error;
    assert_int_equal(weir_pcap_new(&WEIR_PCAP(.path = "/nonexistent/x.pcap"), &capture.pcap, &error),
                     WEIR_ENOENT);
    assert_non_null(strstr(error.message, "/nonexistent/x.pcap"));
}

static void a_missing_argument_is_refused(void **unused)
{
    rig_expect_refusal(weir_ip_guard(NULL), "filter");
    rig_expect_refusal(weir_connection_guard(NULL), "limit");
    rig_expect_refusal(weir_pcap_tap(NULL), "capture");
    rig_expect_refusal(weir_logging(&WEIR_LOGGING(.level = 9)), "level");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_prefix_decides),
        cmocka_unit_test(a_bad_rule_is_quoted),
        cmocka_unit_test(a_rule_that_may_mean_more_than_it_says_is_refused),
        cmocka_unit_test(connections_are_limited_in_all_and_by_address),
        cmocka_unit_test(logging_shows_all_and_changes_nothing),
        cmocka_unit_test(logging_heeds_its_level_and_can_hide_content),
        cmocka_unit_test(tshark_reads_a_capture),
        cmocka_unit_test(a_full_capture_stops_and_the_channel_goes_on),
        cmocka_unit_test(a_missing_argument_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
