"""The allow-lists, member by member, against what the JDK and Kotlin's library really declare."""

import re

import jpype

from jvm_bridge.allowlist.rules import read_list
from jvm_bridge.hosted import jvm
from questioner.engine.execution.jvm.runtime import JvmRuntime
from questioner.engine.execution.runtime import Environment
from questioner.model.shapes import LibraryUse

# Whatever reaches outside a computation takes, returns or is named after one of these.
DANGER = re.compile(
    r"java/(io/(File|FileDescriptor|Console|Object\w+);|nio/file|net/|security/"
    r"|lang/(Thread|ClassLoader|Process|Module|Runtime;|reflect/))"
    r"|Executor|ForkJoin|Clock|Properties|^(parallel|setDefault|now|exit|load|sleep|wait|finalize|gc)\b"
)


def members(name):
    try:
        declared = jvm.loader(jvm.provided("kotlin-library")).loadClass(name)
    except jpype.JException:  # It is newer than this JDK, or is a whole package.
        return
    describe = jvm.java_class("org.objectweb.asm.Type")
    for method in declared.getDeclaredMethods():
        if method.getModifiers() & 0b101:
            yield str(method.getName()), str(describe.getMethodDescriptor(method))
    for constructor in declared.getConstructors():
        yield "<init>", str(describe.getConstructorDescriptor(constructor))


def test_no_allowed_member_deals_in_files_threads_clocks_or_reflection():
    uses = [
        LibraryUse(use="member", owner=owner, declarer=owner, name=name, descriptor=descriptor, line=0)
        for owner in (*read_list("allowed"), *read_list("allowed_kotlin"))
        for name, descriptor in members(owner)
    ]
    dangerous = [use for use in uses if DANGER.search(use.name + use.descriptor)]
    assert len(uses) > 4000
    refused = JvmRuntime(Environment(17)).refused(dangerous, "kotlin")
    assert [f"{use.owner}.{use.name}{use.descriptor}" for use in dangerous if use not in refused] == []
