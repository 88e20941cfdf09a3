"""Each language's Frontend, and the Runtime that runs it. A worker imports only those that it uses."""

from functools import cache

from questioner.engine.execution.runtime import Environment, Runtime
from questioner.engine.languages.frontend import Frontend, JvmFrontend
from questioner.model.languages import LanguageName


@cache
def frontend_for(language: LanguageName) -> Frontend:
    if language != "python":
        return _on_the_jvm(language)
    from questioner.engine.languages.python.frontend import PythonFrontend

    return PythonFrontend()


def on_the_jvm(frontend: Frontend) -> JvmFrontend:
    return _on_the_jvm(frontend.name)


@cache
def _on_the_jvm(language: LanguageName) -> JvmFrontend:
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
