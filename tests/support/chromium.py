"""Headless Chromium, kept to loopback, for the checks that run on request."""
import base64
import hashlib
import os
import shutil
import subprocess
import tempfile
from typing import Any

from support import certificates
from support.programs import PATIENCE

LOOPBACK_ONLY = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
                 "--disable-background-networking", "--disable-component-update", "--no-first-run"]


def prepare(home: str) -> tuple[list[str], dict[str, Any]]:
    """The start of its command, and the options for its process. `home` is a scratch folder."""
    assert shutil.which("chromium"), "run scripts/install-packages checks"
    options: dict[str, Any] = {"cwd": home, "env": {"HOME": home, "PATH": os.environ["PATH"]}}
    if os.geteuid() == 0:  # Chromium's sandbox does not run as root.
        shutil.chown(home, "nobody")
        options |= {"user": "nobody", "group": "nogroup", "extra_groups": []}
    return ["chromium", "--headless", f"--user-data-dir={home}", *LOOPBACK_ONLY], options


def trust_localhost() -> str:
    """The flag that makes it accept certificates.localhost(), and no other."""
    private = certificates.localhost().key
    key = subprocess.check_output(["openssl", "pkey", "-in", private, "-pubout", "-outform", "der"])
    return f"--ignore-certificate-errors-spki-list={base64.b64encode(hashlib.sha256(key).digest()).decode()}"


def fetch_page(url: str, *flags: str) -> str:
    """The page's HTML, once its scripts have run."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        command, options = prepare(home)
        result = subprocess.run([*command, trust_localhost(), *flags, "--dump-dom", url], capture_output=True,
                                text=True, timeout=4 * PATIENCE, **options)
    return str(result.stdout or result.stderr)
