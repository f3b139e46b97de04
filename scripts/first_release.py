"""Takes files of the first release from git's history, for the checks that hold its programs working."""
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
COMMIT = "3b09c72"


def extract(folder: Path, *paths: str) -> bool:
    """Returns False where there is no such history, as in a source archive."""
    if not (SOURCE / ".git").exists():
        return False
    archive = subprocess.run(["git", "archive", COMMIT, *paths], cwd=SOURCE, stdout=subprocess.PIPE)
    if archive.returncode:
        return False
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return True
