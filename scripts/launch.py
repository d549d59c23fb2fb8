"""`launch.py run|test [ARGS]`: set up what is missing, then start treebench or its tests.

scripts/run and scripts/test call this. On Windows, use `py scripts\\launch.py run`.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def succeeds(*command: str, quiet: bool = False) -> bool:
    # Standard input and output belong to the command that is being started.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return not subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output).returncode
    except OSError:
        return False


def install(for_tests: bool) -> None:
    """Only when pyproject.toml has changed or the checkout has moved, so that later starts work offline."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [VENV / "installed-for-run", *([VENV / "installed-for-test"] if for_tests else [])]
    if Path(PYTHON).exists() and stamps[-1].exists() and stamps[-1].read_text() == wanted:
        return
    print(f"Installing treebench into {VENV}; the first time takes a few minutes.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
    if not succeeds(*pip, "--version", quiet=True) and not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit(f"Could not create {VENV}. On Debian and Ubuntu, run: sudo apt-get install python3-venv")
    if not succeeds(*pip, "install", "--quiet", "--editable", f"{ROOT}[dev]" if for_tests else str(ROOT)):
        if not stamps[-1].exists():
            sys.exit("pip could not install treebench's dependencies; see its message above.")
        print("pip could not update the dependencies; starting with those that are there.", file=sys.stderr)
        return
    # pip compiles what it installs, but an editable install leaves the sources where they are.
    succeeds(PYTHON, "-m", "compileall", "-q", str(ROOT / "core"), str(ROOT / "gui"), quiet=True)
    for stamp in stamps:
        stamp.write_text(wanted)


def start(*arguments: str) -> NoReturn:
    if os.name == "nt":  # where exec returns to the prompt at once
        sys.exit(subprocess.run([PYTHON, *arguments]).returncode)
    os.execv(PYTHON, [PYTHON, *arguments])


def main(action: str, arguments: list[str]) -> None:
    from scripts.system_packages import provide_for_qt

    if action == "run":
        install(for_tests=False)
        provide_for_qt(on_screen=True)  # if that fails, the command line still works
        start(str(ROOT / "main.py"), *arguments)
    install(for_tests=True)
    if not provide_for_qt(on_screen=False):
        sys.exit(1)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if not any(os.path.exists(argument.partition("::")[0]) for argument in arguments):  # noqa: PTH110
        os.chdir(ROOT)
    start("-m", "pytest", "-c", str(ROOT / "pyproject.toml"), "-n", "2", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("treebench needs Python 3.11 or later.")
    if sys.argv[1:2] not in (["run"], ["test"]):
        sys.exit(__doc__)
    sys.path[0] = str(ROOT)
    main(sys.argv[1], sys.argv[2:])
