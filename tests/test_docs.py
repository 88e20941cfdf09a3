"""The tutorial does what it says, and the docs' links lead somewhere."""

import re
import shlex

from tests.support import ROOT, run

BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)


def test_the_tutorial(tmp_path):
    blocks = BLOCK.findall((ROOT / "docs" / "tutorial.md").read_text())
    assert len(blocks) >= 10
    for name, kind, text in blocks:
        if kind == "console":
            command, *shown = text.splitlines()
            output = run(*shlex.split(command)[2:], cwd=tmp_path).stdout
            assert all(line in output for line in shown), output
        else:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)


def test_links():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [page.parent / target for page in pages for target in re.findall(r"\]\((?!http)([^#)]+)", page.read_text())]
    assert links
    assert [link for link in links if not link.exists()] == []
