"""Start the command line or the window."""

import os


def main() -> None:
    # Nothing here multiplies large matrices, and starting BLAS threads slows every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or child processes would import from the working folder, where a user may have a signal.py.
    os.environ["PYTHONSAFEPATH"] = "1"
    from core.cli import treebench
    from gui import entry

    treebench(prog_name="treebench", obj=entry)


if __name__ == "__main__":
    main()
