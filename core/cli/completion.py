"""click's shell completion, taught the names of representations and that the window takes files."""

import re

import click
from click.shell_completion import CompletionItem, ShellComplete, get_completion_class

_VARIABLE = "_TREEBENCH_SHELL"  # not click's usual one, which it would answer by itself
_FILES = click.Command("files", params=[click.Argument(["files"], nargs=-1, type=click.Path())])


def script(root: click.Group, shell: str) -> str:
    source = _completer(root, shell).source()
    return re.sub(rf"{_VARIABLE}=.*?(\$1|treebench)", rf"\g<0> completion {shell} --answer", source)


def completions(root: click.Group, shell: str) -> str:
    return _completer(root, shell).complete()


def _completer(root: click.Group, shell: str) -> ShellComplete:
    kind = get_completion_class(shell)
    assert kind
    return kind(_Completing(root), {}, "treebench", _VARIABLE)


class _Completing(click.Group):
    def __init__(self, root: click.Group) -> None:
        super().__init__(root.name, params=root.params, context_settings=root.context_settings)
        self.root = root

    def list_commands(self, context: click.Context) -> list[str]:
        return self.root.list_commands(context)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        command = self.root.get_command(context, name) or _FILES
        for parameter in command.params:
            if "-r" in parameter.opts:
                parameter.type = _RepresentationName()
        return command

    def shell_complete(self, context: click.Context, incomplete: str) -> list[CompletionItem]:
        """A first word that begins no command is a file."""
        return super().shell_complete(context, incomplete) or [CompletionItem(incomplete, "file")]


class _RepresentationName(click.types.StringParamType):
    def shell_complete(
        self, context: click.Context, parameter: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from core.representations import Catalogue

        before = incomplete[: incomplete.rfind("+") + 1]
        names = {} if before else {"ud": "Universal Dependencies, unchanged."}
        for switch in Catalogue().switches:
            if not any(choice.part in before.split("+") for choice in switch.choices):
                names |= {before + choice.part: choice.explanation for choice in switch.choices}
        return [
            CompletionItem(name, help=text) for name, text in names.items() if name.startswith(incomplete)
        ]
