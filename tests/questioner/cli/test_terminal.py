from questioner.cli.terminal import OccasionalLines


def test_a_log_gets_a_line_of_progress_now_and_then(capsys):
    update = OccasionalLines(clock=iter([100, 101, 116, 117, 140, 141]).__next__)
    for description in ("compiling", "mutant 1", "mutant 2", None, "mutant 3"):
        update(description=description, advance=1)
    assert capsys.readouterr() == ("", "After 16 s: mutant 1\nAfter 41 s: mutant 3\n")
