"""The script's own drawing tools, on seeded random input."""

from random import Random

import pytest

FILLED = """async (maps) => {
  const { outline, squaresOf, stripes } = await import("/static/js/squares.js");
  const pen = document.createElement("canvas").getContext("2d");
  const filled = (rows, path) =>
    rows.map((row, y) => [...row].map((_, x) => (pen.isPointInPath(path, x + 0.5, y + 0.5) ? "#" : ".")).join(""));
  const ways = (rows) => [stripes(rows, "#"), outline(squaresOf(rows, "#")), outline(squaresOf(rows, "#"), 0.3)];
  return maps.map((rows) => ways(rows).map((data) => filled(rows, new Path2D(data))));
}"""
PATCHED = """async (lists) => {
  const { h, patch } = await import("/static/js/dom.js");
  const { memoizeEach } = await import("/static/js/memoize.js");
  const parent = document.createElement("div"), items = memoizeEach((key, text) => h("p", { key, id: key }, text));
  return lists.map((list) => {
    const before = new Map([...parent.children].map((node) => [node.id, node]));
    patch(parent, items(list.map(([key, text]) => [key, key, text])));
    return [...parent.children].map((node) => [node.id, node.textContent, (before.get(node.id) ?? node) === node]);
  });
}"""


@pytest.fixture
def page(window):
    return window()


def test_outlines_and_stripes_fill_just_their_squares(page):
    random = Random(1)
    maps = [
        ["".join(random.choices("#.", [share, 3], k=7)) for _ in range(6)] for share in range(10) for _ in range(20)
    ]
    assert page.evaluate(FILLED, maps) == [[rows] * 3 for rows in maps]


def test_a_patched_list_is_as_described_and_keeps_its_elements(page):
    random = Random(2)
    keys = [sorted(random.sample("abcdef", random.randint(0, 6)), reverse=random.random() < 0.2) for _ in range(300)]
    lists = [[[key, random.choice("xxxy")] for key in each] for each in keys]
    assert page.evaluate(PATCHED, lists) == [[[key, text, True] for key, text in each] for each in lists]
