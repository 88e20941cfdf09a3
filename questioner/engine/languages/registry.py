"""Each language's Frontend, and the Runtime that runs it."""

from questioner.engine.execution.jvm.runtime import JvmRuntime
from questioner.engine.execution.python.runtime import PythonRuntime
from questioner.engine.execution.runtime import Environment, Runtime
from questioner.engine.languages.frontend import Frontend, JvmFrontend
from questioner.engine.languages.java.frontend import JavaFrontend
from questioner.engine.languages.kotlin.frontend import KotlinFrontend
from questioner.engine.languages.python.frontend import PythonFrontend
from questioner.model.languages import LanguageName

_ON_THE_JVM: dict[LanguageName, JvmFrontend] = {"java": JavaFrontend(), "kotlin": KotlinFrontend()}
_PYTHON: Frontend = PythonFrontend()


def frontend_for(language: LanguageName) -> Frontend:
    return _PYTHON if language == "python" else _ON_THE_JVM[language]


def on_the_jvm(frontend: Frontend) -> JvmFrontend:
    return _ON_THE_JVM[frontend.name]


def runtime_for(language: LanguageName, environment: Environment) -> Runtime:
    return PythonRuntime(environment) if language == "python" else JvmRuntime(environment)
