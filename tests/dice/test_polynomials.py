"""Each way of multiplying coefficient_lists against the schoolbook's, whichever the costs would choose."""

from hypothesis import given, settings
from hypothesis import strategies as st

from wildtable.dice.odds import polynomials
from wildtable.dice.odds.budget import Budget

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
runs = st.lists(st.tuples(st.integers(0, 10**12), st.integers(1, 12)), max_size=8)
coefficient_lists = runs.map(lambda runs: [3, *[value for value, length in runs for _ in range(length)], 1])


def schoolbook(a, b):
    product = [0] * (len(a) + len(b) - 1)
    for i, left in enumerate(a):
        for j, right in enumerate(b):
            product[i + j] += left * right
    return product


@seeded
@given(coefficient_lists, coefficient_lists)
def test_products(a, b):
    expected = schoolbook(a, b)
    assert polynomials.multiply(a, b, Budget()) == expected
    assert polynomials._by_rows(a, b) == expected
    assert polynomials._by_decimal(a, b, 28) == expected
    assert polynomials.unpack(polynomials.pack(a, 12) * polynomials.pack(b, 12), 12) == expected


@seeded
@given(coefficient_lists, st.integers(1, 5))
def test_powers(base, exponent):
    expected = [1]
    for _ in range(exponent):
        expected = schoolbook(expected, base)
    assert polynomials.power(base, exponent, Budget()) == expected
    assert polynomials._ratio_power(*polynomials._as_ratio(base), exponent, expected[0], len(expected)) == expected
