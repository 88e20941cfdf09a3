"""The entry point of a worker process, and the only way into the engine.

It imports little at first, so that the JVM can start while the rest is being imported.
"""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import NoReturn, cast

from jvm_bridge.toolchain.jdk import find_jdk
from questioner.engine import garbage
from questioner.model.languages import Platform
from questioner.workers import confinement


def main(arguments: Sequence[str], handler: str = "questioner.engine.jobs:Engine") -> NoReturn:
    """`arguments` are the launcher's: the socket, the caller's process ID, the platform, and the JVM's options."""
    garbage.collect_seldom()
    socket, caller_pid, name, *options = arguments
    platform, (module, _, class_name) = cast(Platform, name), handler.partition(":")
    if platform == "python":
        from questioner.engine.execution.python import zygote

        zygote.start()
    sys.modules["numpy"] = None  # type: ignore[assignment]  # JPype would import it, which is slow.
    jdk = find_jdk() if platform == "jvm" else None
    confinement.confine(jdk, confinement.code_folders(), confinement.scratch_folder())
    with ThreadPoolExecutor(1) as threads:
        imported = threads.submit(import_module, module)
        if platform == "jvm":
            from questioner.engine.execution.jvm import host

            host.start(options)
    from questioner.workers.serving import serve

    serve(int(socket), int(caller_pid), lambda ask: getattr(imported.result(), class_name)(platform, ask))


if __name__ == "__main__":
    if sys.argv[1] == "--warm-up":
        from questioner.engine.execution.jvm.warm_up import warm_up_and_exit

        warm_up_and_exit(sys.argv[2:])
    else:
        main(sys.argv[1:])
