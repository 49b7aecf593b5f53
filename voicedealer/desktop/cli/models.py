"""`voicedealer models`: list, fetch and remove the speech models."""

from typing import Annotated

import typer

from voicedealer.errors import Problem

app = typer.Typer(help="List, fetch and remove the speech models.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@app.command("list")
def list_models() -> None:
    """Show every model, and whether it has been fetched."""
    from voicedealer.desktop.models import store
    from voicedealer.desktop.models.catalogue import catalogue

    for name, model in catalogue().items():
        state = "fetched" if store.path_of(name) else "not fetched"
        print(f"{name}: {state}. {model.about}. {model.megabytes} MB download, {model.licence}.")
    print(f"They are kept in {store.store()}.")


@app.command()
def fetch(
    names: Annotated[
        list[str] | None, typer.Argument(help="Default: the ones that this machine plays with.")
    ] = None,
) -> None:
    """Download models, check them and make them ready."""
    from voicedealer.desktop.models import ears, store

    problems = []
    for name in names or ears.default_names():
        try:
            print(f"{name} is ready in {store.fetch(name)}.")
        except Problem as problem:
            problems.append(str(problem))
    if problems:
        raise Problem(" ".join(problems))


@app.command()
def remove(names: Annotated[list[str], typer.Argument(help="The models to delete.")]) -> None:
    """Delete fetched models."""
    from voicedealer.desktop.models import store

    for name in names:
        print(f"Removed {name}." if store.remove(name) else f"{name} was not fetched.")
