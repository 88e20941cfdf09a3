"""What students of more than one language are told."""

PASTED = "often comes with text pasted from a web page or word processor"
MUST_RETURN = "Every path through the {} must end in a return"
CHECK_THE_NAME = "Check the spelling and capitals, that it is declared in this scope"
STUB_COMMENT = "// Replace this with your code."
