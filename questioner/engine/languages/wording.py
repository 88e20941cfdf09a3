"""What students of more than one language are told."""

PASTED = "often comes with text pasted from a web page or word processor"
MUST_RETURN = "Every path through the {} must end in a return"
CHECK_THE_NAME = "Check the spelling and capitals, that it is declared in this scope"
WHAT_IS_ALLOWED = "Graded code may compute and print, but not use files, threads, reflection, the clock or the system."
STUB_COMMENT = "// Replace this with your code."
