"""`python -m questioner.course.exports ACTION FOLDER...` is what an exported package runs."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from jvm_bridge.errors import SetupError
from questioner.workers.launcher import Launcher

if __name__ == "__main__":
    if sys.argv[1] in ("gradescope", "prairielearn"):
        with suppress(SetupError):  # Grading says so, if it needs that worker.
            Launcher("jvm" if Path(os.environ.get("JAVA_HOME", ""), "bin").is_dir() else "python").launch_early()
    from questioner.course.exports.platforms import main

    main(*sys.argv[1:])
