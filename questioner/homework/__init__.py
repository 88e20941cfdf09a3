"""Command-based homework: a grader_config.json, run in a sandbox against a folder that a student handed in."""

from questioner.homework.config import Config, InvalidConfig
from questioner.homework.loading import Homework, load_homework
from questioner.homework.outcomes import HomeworkResult
from questioner.homework.running import run_homework
from questioner.homework.sandbox.settings import Sandbox

__all__ = ["Config", "Homework", "HomeworkResult", "InvalidConfig", "Sandbox", "load_homework", "run_homework"]
