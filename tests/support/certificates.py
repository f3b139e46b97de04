"""Throw-away certificates, made by the openssl command in a folder that goes away with the process."""
import atexit
import functools
import shutil
import ssl
import subprocess
import tempfile
from pathlib import Path


@functools.cache
def folder():
    path = Path(tempfile.mkdtemp(prefix="weir-certificates-"))
    atexit.register(shutil.rmtree, path)
    return path


class Certificate:
    """`cert` and `key` are the paths of PEM files. Without an issuer it is an authority."""

    def __init__(self, name, issuer=None, hosts="DNS:localhost,IP:127.0.0.1"):
        self.cert, self.key = folder() / f"{name}.crt", folder() / f"{name}.key"
        command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
                   "-days", "2", "-subj", f"/CN={name}", "-out", self.cert, "-keyout", self.key]
        if issuer:
            command += ["-CA", issuer.cert, "-CAkey", issuer.key, "-addext", "basicConstraints=CA:FALSE",
                        "-addext", f"subjectAltName={hosts}"]
        else:
            command += ["-addext", "keyUsage=critical,keyCertSign,cRLSign"]  # Python 3.13 insists on it
        subprocess.run(command, check=True, capture_output=True)


@functools.cache
def authority():
    return Certificate("authority")


@functools.cache
def localhost():
    """Covers localhost and 127.0.0.1, and is signed by authority()."""
    return Certificate("localhost", authority())


def server_flags():
    """What makes an example server use localhost()."""
    return ["--cert", localhost().cert, "--key", localhost().key]


def client_context():
    """Trusts authority() alone."""
    return ssl.create_default_context(cafile=authority().cert)


def server_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(localhost().cert, localhost().key)
    return context
