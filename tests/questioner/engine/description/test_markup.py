import subprocess
import sys

import pytest

from questioner.engine.description.markup import plain_text
from questioner.engine.description.sentences import sentences_of

NOT_MARKUP = [
    "a < b and c > d, or a<b and c>d",
    "a List<String> or a Map<K, List<V>>",
    "x && y, a&b; and a&b",
    "2*3*4 and (a + b)*c*d",
    "x**2 + y**2 and x ** y",
    'print "****" or "**" + "**"',
    "'*' or '*', '_' or '_'",
    r'"a\"b" and "\\" and \{1, 2\}',
    "__init__ and __str__",
    "`a**b**c` and `__x__`",
    "table[i](x) and [0, 1](inclusive)",
    "*\n**\n***",
    ">>> f(3)\n- 1",
]


@pytest.mark.parametrize("text", NOT_MARKUP)
def test_what_only_looks_like_markup_survives(text):
    assert plain_text(text) == text
    assert plain_text(f"<p>{text}</p>") == text


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("The **k**th is *not* __always__ _sorted_.", "The kth is not always sorted."),
        ("**Input: **n = 1", "Input: n = 1"),
        ("# Title\nSee [this](https://example.edu/sorted).", "Title\n\nSee this."),
        ("```python\n# f(**a)\n  b\n```", "# f(**a)\n  b"),
        (r"\[0, 1\] and \*\*", "[0, 1] and **"),
        (r"$1 \le \text{a\_b} \le 10^{4}$ and 2**3", "`1 <= a_b <= 10^4` and 2^3"),
        ("<code>1 &lt;=</code><code> u<sub>i+1</sub></code><!-- no -->", "`1 <= u_(i+1)`"),
        ("2<sup>31</sup> or 2<sup>n - 1</sup>", "2^31 or 2^(n - 1)"),
        ("<b>One</b>\n\n<b>&amp;lt;</b>", "One\n\n&lt;"),
        ("<pre><b>Input:</b> *a*\n  b</pre>", "Input: *a*\n  b"),
    ],
)
def test_markup_is_taken_out(written, plain):
    assert plain_text(written) == plain


def test_tags_need_not_be_closed():
    sentences = sentences_of("Add them.<p>Constraints:<ul><li>n is odd<li>m is even</ul>" + "<p>" * 1200)
    assert sentences == [("Add them", False), ("n is odd", True), ("m is even", True)]


def test_a_grade_loads_no_library_that_only_a_build_needs():
    script = "import sys, questioner.engine.jobs; print(sys.modules.keys() & {'markdown_it', 'bs4', 'hypothesis'})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
