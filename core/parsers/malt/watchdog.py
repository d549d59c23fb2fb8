"""`watchdog.py PID FOLDER`: once standard input closes, as it does when the parent dies, end both."""

import os
import shutil
import signal
import sys
from contextlib import suppress

if __name__ == "__main__":
    sys.stdin.buffer.read()
    with suppress(OSError):
        os.kill(int(sys.argv[1]), getattr(signal, "SIGKILL", signal.SIGTERM))
    shutil.rmtree(sys.argv[2], ignore_errors=True)
