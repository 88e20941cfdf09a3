from largest import largest


def test_finds_it_anywhere():
    assert largest([9, 1, 2]) == 9
    assert largest([1, 9, 2]) == 9
    assert largest([1, 2, 9]) == 9


def test_one_negative_number():
    assert largest([-4]) == -4
