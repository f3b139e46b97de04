"""mqtt_broker beside Mosquitto, on one thread each, with messages of 64 bytes in version 3.1.1."""
import functools
import getpass
from pathlib import Path

from bench.harness import Bench, Sample, Server, ServerSpec, Table, Workload, compare_servers, weir_servers
from bench.harness.processes import LOAD_CORE, Command

MOSQUITTO_CONFIGURATION = """
user {user}
listener {port} 127.0.0.1
allow_anonymous true
persistence false
log_dest none
sys_interval 0
set_tcp_nodelay {no_delay}
"""


def mosquitto(bench: Bench, no_delay: str, port: int, folder: Path) -> Command:
    (folder / "conf").write_text(MOSQUITTO_CONFIGURATION.format(user=getpass.getuser(), port=port, no_delay=no_delay))
    return [bench.tool("mosquitto"), "-c", folder / "conf"]


def brokers(bench: Bench) -> dict[str, ServerSpec]:
    """Mosquitto sends each message by itself, so Nagle's algorithm, its default, saves it work and costs it rate."""
    return {**weir_servers(bench, "mqtt_broker", transports=("epoll",)),
            "mosquitto": functools.partial(mosquitto, bench, "true"),
            "mosquitto_nagle": functools.partial(mosquitto, bench, "false")}


def load(broker: Server, *arguments: object) -> Sample:
    return broker.bench.sample([broker.bench.program("mqtt", "load"), *arguments, "--port", broker.port,
                                "--server-pid", broker.process.pid], LOAD_CORE)


def deliveries(title: str, *arguments: object) -> Workload:
    return lambda bench: compare_servers(bench, f"MQTT messages delivered: {title}", brokers(bench),
                                         lambda broker: load(broker, *arguments), ["cpu_ns", "rate", "busy"])


def idle(bench: Bench) -> Table:
    count = 500 if bench.quick else 5000
    return compare_servers(bench, f"the memory of an idle subscriber, of {count} with a topic each", brokers(bench),
                           lambda broker: load(broker, "--idle", "--publishers", count), ["bytes"], most_rounds=3,
                           fresh=True)


WORKLOADS: dict[str, Workload] = {
    "mqtt_pairs": deliveries("32 pairs at QoS 0", "--publishers", 32),
    "mqtt_fan_out": deliveries("one to 1,000 at QoS 0", "--audience", 1000),
    "mqtt_pairs16": deliveries("32 pairs at QoS 0, 16 in flight", "--publishers", 32, "--depth", 16),
    "mqtt_qos1": deliveries("32 pairs at QoS 1", "--publishers", 32, "--qos", 1),
    "mqtt_qos1_16": deliveries("32 pairs at QoS 1, 16 in flight", "--publishers", 32, "--depth", 16, "--qos", 1),
    "mqtt_idle": idle,
}
