"""What the command line may ask of Qt, which is imported only then."""


def open_window(paths: list[str], demo: bool = False, encoding: str | None = None) -> None:
    from gui.application import run

    run(paths, demo, encoding)
