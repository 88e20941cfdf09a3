"""Each language's Frontend, and the Runtime that runs it. A worker imports only those that it uses."""

from functools import cache

from questioner.engine.execution.runtime import Environment, Runtime
from questioner.engine.languages.frontend import Frontend, JvmFrontend
from questioner.model.languages import LanguageName


@cache
def frontend_for(language: LanguageName) -> Frontend:
    if language != "python":
        return jvm_frontend_for(language)
    from questioner.engine.languages.python.frontend import PythonFrontend

    return PythonFrontend()


def on_the_jvm(frontend: Frontend) -> JvmFrontend:
    return jvm_frontend_for(frontend.name)


@cache
def jvm_frontend_for(language: LanguageName) -> JvmFrontend:
    if language == "java":
        from questioner.engine.languages.java.frontend import JavaFrontend

        return JavaFrontend()
    assert language == "kotlin"
    from questioner.engine.languages.kotlin.frontend import KotlinFrontend

    return KotlinFrontend()


def runtime_for(language: LanguageName, environment: Environment) -> Runtime:
    if language == "python":
        from questioner.engine.execution.python.runtime import PythonRuntime

        return PythonRuntime(environment)
    from questioner.engine.execution.jvm.runtime import JvmRuntime

    return JvmRuntime(environment)
