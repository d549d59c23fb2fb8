"""treebench completion"""

import click


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.option("--answer", is_flag=True, hidden=True)
@click.pass_context
def command(context: click.Context, shell: str, answer: bool) -> None:
    """Print a script that makes Tab complete commands.

    \b
    bash:  eval "$(treebench completion bash)"   in ~/.bashrc
    zsh:   eval "$(treebench completion zsh)"    in ~/.zshrc, after compinit
    fish:  treebench completion fish | source    in ~/.config/fish/config.fish
    """
    from core.cli.completion import completions, script

    root = context.find_root().command
    assert isinstance(root, click.Group)
    click.echo((completions if answer else script)(root, shell).encode())  # as bytes, Windows adds no \r
