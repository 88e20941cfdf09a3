"""`questioner new` and `questioner classpath`."""

import os
import shlex
from pathlib import Path
from typing import get_args

import click

from questioner.banks.scaffolding import scaffold
from questioner.cli.terminal import inert, say
from questioner.model.languages import LanguageName

KINDS = ("method", "class", "snippet", "types", "linked", "functions", "check", "efficient", "files", "program")


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--kind", type=click.Choice(KINDS), default="method", show_default=True)
@click.option("--language", type=click.Choice(get_args(LanguageName)), default="java", show_default=True)
@click.option("--author", default="author@example.edu", show_default=True, help="Your email address.")
@click.option("--bank", is_flag=True, help="Make FOLDER a project for many questions, for an IDE, Maven and CI.")
def new(folder: Path, kind: str, language: LanguageName, author: str, bank: bool) -> None:
    """Start a question in FOLDER, from one that builds as it is."""
    from questioner.course.projects.banks import scaffold_bank

    path = (scaffold_bank if bank else scaffold)(folder, kind, language, author)
    say(inert(f"Wrote {path}. Edit it while this runs:\n  questioner build --watch {shlex.quote(str(folder))}"))


@click.command()
@click.argument("bank", type=click.Path(exists=True, file_okay=False, path_type=Path), default=".")
def classpath(bank: Path) -> None:
    """Print the jars that an IDE needs: the annotations, and the libraries of BANK."""
    from jvm_bridge.toolchain.jdk import find_jdk
    from jvm_bridge.toolchain.toolchain import Toolchain
    from questioner.banks.reading import SETTINGS_FILE, BankFiles

    toolchain = Toolchain(find_jdk())
    libraries = BankFiles().bank(bank / SETTINGS_FILE).libraries
    say(inert(os.pathsep.join([*toolchain.author_jars, *(toolchain.provide(libraries) if libraries else ())])))
