"""Two plain ways to know what dice should do: feed them faces, or try every face."""

from collections import Counter
from fractions import Fraction

import pytest

from wildtable.dice import Source, parse


class Faces(Source):
    def __init__(self, faces):
        self.left = list(faces)

    def face(self, sides):
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


class EverySequence(Source):
    """Gives every sequence of faces that a roll can ask for, one sequence a roll."""

    def __init__(self):
        self.dice = []
        self.at = 0

    def face(self, sides):
        if self.at == len(self.dice):
            self.dice.append([1, sides])
        self.at += 1
        return self.dice[self.at - 1][0]

    def ways(self):
        ways = 1
        for _, sides in self.dice:
            ways *= sides
        return ways

    def advance(self):
        self.at = 0
        while self.dice and self.dice[-1][0] == self.dice[-1][1]:
            self.dice.pop()
        if self.dice:
            self.dice[-1][0] += 1
        return bool(self.dice)


@pytest.fixture(scope="session")
def thrown():
    """The roll of some dice on the given faces, all of which must be used."""

    def thrown(text, *faces):
        source = Faces(faces)
        roll = parse(text).roll(source)
        assert source.left == []
        assert parse(text).total(Faces(faces)) == roll.total
        return roll

    return thrown


@pytest.fixture(scope="session")
def brute_force():
    """The distribution found by rolling every sequence of faces, or None if there are more than `most`."""

    def brute_force(text, most=20_000):
        expression, source, seen = parse(text), EverySequence(), Counter()
        for _ in range(most):
            seen[expression.total(source), source.ways()] += 1
            if not source.advance():
                chances = Counter()
                for (total, ways), times in seen.items():
                    chances[total] += Fraction(times, ways)
                return dict(chances)
        return None

    return brute_force
