"""Hints for the javac errors that beginners meet most."""

import re
import unicodedata

from mutators.syntax import Fault
from questioner.engine.languages.wording import CHECK_THE_NAME, MUST_RETURN, PASTED

_BY_CODE = {
    "missing.ret.stmt": f"{MUST_RETURN.format('method')}, also when no if or loop is entered.",
    "premature.eof": "A closing brace } is missing somewhere.",
    "var.might.not.have.been.initialized": "Give the variable a value where you declare it.",
    "cant.resolve": f"{CHECK_THE_NAME}, and that it is imported.",
    "non-static.cant.be.ref": "A static method has no instance. Make both static, or neither.",
    "unreachable.stmt": "Nothing can run after a return, break, continue or throw in the same block.",
    "else.without.if": "Look for a stray semicolon after the if, or for missing braces.",
    "unclosed.str.lit": "A string must end with a double quote on the line where it starts.",
    "invalid.meth.decl.ret.type.req": "A method needs a return type, and a constructor needs its class's exact name.",
}


def advice(fault: Fault) -> str | None:
    code = fault.code.removeprefix("compiler.err.")
    if code == "illegal.char" and (escape := re.search(r"\\u([0-9a-f]{4})", fault.message)):
        name = unicodedata.name(chr(int(escape[1], 16)), "control character").lower()
        return f"This is a {name}, which {PASTED}. Retype it."
    return next((hint for prefix, hint in _BY_CODE.items() if code.startswith(prefix)), None)
