"""A worker with jobs that fill its heap, keep it busy, or do what the allow-list would never let through."""

import sys
import time

from jvm_bridge.hosted import jvm
from questioner.engine.jobs import Engine
from questioner.model.jobs import Job
from questioner.worker import main


class Spin(Job[str]):
    answer_type = str
    seconds: float

    def do(self):
        start = time.process_time()
        while time.process_time() - start < self.seconds:
            pass
        return "spun"


class Keep(Job[str]):
    answer_type = str
    megabytes: int

    def do(self):
        buffer = jvm.java_class("java.nio.ByteBuffer")
        allocation = jvm.runtime_class("meter.Runner").callCompiler(
            10_000, lambda: buffer.allocate(self.megabytes << 20)
        )
        kept.append(allocation)
        return "out of memory" if allocation is None else "kept"


class Unguarded(Job[str]):
    answer_type = str
    action: str
    target: str

    def do(self):
        import jpype

        file = jvm.java_class("java.io.File")
        actions = {
            "read": jvm.java_class("java.io.FileReader"),
            "write": jvm.java_class("java.io.FileWriter"),
            "delete": lambda path: file(path).delete(),
            "hide": lambda path: file(path).setReadable(False),
            "connect": lambda port: jvm.java_class("java.net.Socket")("127.0.0.1", int(port)),
            "start": lambda program: jvm.java_class("java.lang.ProcessBuilder")([program]).start(),
            "variable": jvm.java_class("java.lang.System").getenv,
        }
        try:
            return "done" if actions[self.action](self.target) not in (None, False) else "refused"
        except jpype.JException:
            return "refused"


class SampleEngine(Engine):
    jobs = (Spin, Keep, Unguarded)

    def handle(self, job):
        return job.do()


kept = []

if __name__ == "__main__":
    main(sys.argv[1:], "__main__:SampleEngine")
