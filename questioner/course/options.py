"""The choices that a regrade offers. The command's help reads them, so this imports nothing slow."""

from typing import Literal

Format = Literal["folder", "canvas", "canvas-groups", "moodle", "gradescope", "blackboard", "brightspace", "jsonl"]
Repeated = Literal["last", "best"]

FORMAT_TITLES: dict[Format, str] = {
    "folder": "a plain folder, with a file, folder or archive for each student",
    "canvas": "a Canvas download",
    "canvas-groups": "a Canvas download of numbered groups",
    "moodle": "a Moodle download",
    "gradescope": "a Gradescope export",
    "blackboard": "a Blackboard download",
    "brightspace": "a Brightspace download",
    "jsonl": "JSON Lines",
}
