import pytest

from tests.python_support import control


@pytest.fixture(scope="session")
def attempt(attempt_build):
    """Builds a Python question from its description and its code."""
    return lambda description, code, **files: attempt_build(
        None, files={"question.py": control(description, code), **files}
    )


@pytest.fixture(scope="session")
def largest(sample):
    return sample("largest")
