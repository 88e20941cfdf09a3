"""Write a function `largest` that returns the largest number in a non-empty list.

>>> largest([3, 9, 4])
9
"""

from questioner.api import correct


@correct(name="Largest", author="you@example.edu", version="1")
def largest(values: list[int]) -> int:
    best = values[0]
    for value in values:
        if value > best:
            best = value
    return best
