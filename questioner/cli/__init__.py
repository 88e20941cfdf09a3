"""The `questioner` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import os
import sys

import click

from jvm_bridge.errors import SetupError
from questioner.cli.audit import audit
from questioner.cli.authoring import classpath, new
from questioner.cli.build import build
from questioner.cli.doctor import doctor
from questioner.cli.export import export
from questioner.cli.grade import grade
from questioner.cli.homework import homework
from questioner.cli.learn import learn
from questioner.cli.regrade import regrade
from questioner.cli.review import review
from questioner.cli.serve import serve
from questioner.cli.terminal import Exit, complain
from questioner.model.errors import QuestionerError
from questioner.model.files import DiskFull, is_disk_full


@click.group(
    commands=[new, build, audit, review, learn, grade, regrade, serve, export, homework, classpath, doctor],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="questioner")
def questioner() -> None:
    """Turn an annotated Java, Kotlin or Python solution into an autograder, and grade with it.

    Exit status: 0 all passed, 1 something did not, 2 wrong usage or unusable input, 3 our own fault.
    """


def main() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # It would search every installed package for them.
    sys.exit(_status())


def _status() -> int:
    try:
        return int(questioner.main(prog_name="questioner", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return Exit.UNUSABLE
    except click.Abort:
        return Exit.INTERRUPTED
    except (QuestionerError, SetupError) as error:
        complain(str(error))
        return Exit.UNUSABLE
    except Exception as error:
        if is_disk_full(error):
            return _report_full_disk(error)
        import traceback

        complain(f"Questioner itself failed. Please report this:\n{traceback.format_exc()}")
        return Exit.OUR_FAULT


def _report_full_disk(error: Exception) -> Exit:
    complain(str(DiskFull(getattr(error, "filename", None))))
    # If stdout is what filled up, Python would try it again on the way out and print a second error.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return Exit.UNUSABLE
