"""Times dice beside icepool (odds) and d20 (rolls), and checks that the odds agree.

    python benchmarks/dice.py [--quick] [WORD...]

Each figure is the best of its runs, three of ours to one of theirs. Odds start with cold caches and include reading the
notation (ours only: icepool has none) and making reduced fractions. `--quick` skips the rows that take icepool longest.
"""

import argparse
import gc
import sys
from time import perf_counter

import d20
import icepool
from icepool import highest, lowest

from wildtable import dice


def d(sides):
    """A new die: `icepool.d` would hand back one that remembers its earlier sums."""
    return icepool.Die(range(1, sides + 1))


def exploding(sides, *faces):
    return d(sides).explode(faces or None, depth=20)


def exploding_pool(number, sides, keep):
    pool = d(sides).explode_to_pool(number, depth=20)
    return pool.highest(keep).sum()


# notation: (the ratio to reach, the same in icepool)
ODDS = {
    "100d10": (100, lambda: 100 @ d(10)),
    "100d100": (100, lambda: 100 @ d(100)),
    "100d20kh50": (100, lambda: d(20).highest(100, 50)),
    "10d6!": (8, lambda: 10 @ exploding(6)),
    "(10d10)d6": (8, lambda: (10 @ d(10)) @ d(6)),
    "50d6+50d8+50d20": (8, lambda: 50 @ d(6) + 50 @ d(8) + 50 @ d(20)),
    "20d20kh10": (8, lambda: d(20).highest(20, 10)),
    "1d2": (1, lambda: d(2)),
    "1d6": (1, lambda: d(6)),
    "1d20+5": (1, lambda: d(20) + 5),
    "2d6": (1, lambda: 2 @ d(6)),
    "1d10000": (1, lambda: d(10000)),
    "4dF": (1, lambda: 4 @ icepool.Die([-1, 0, 1])),
    "1d8+1d6-1d4": (1, lambda: d(8) + d(6) - d(4)),
    "1d20+5>=15": (1, lambda: d(20) + 5 >= 15),
    "1d6*2": (1, lambda: d(6) * 2),
    "8d6/2": (1, lambda: (8 @ d(6)) // 2),
    "1d100*1d100": (1, lambda: d(100) * d(100)),
    "2d20kh1": (1, lambda: d(20).highest(2)),
    "4d6kh3": (1, lambda: d(6).highest(4, 3)),
    "3d20dl1kl1": (1, lambda: d(20).middle(3)),
    "30d10dl10dh10": (1, lambda: d(10).middle(30, 10)),
    "60d6dl1": (1, lambda: d(6).highest(60, 59)),
    "4d6ro1kh3": (1, lambda: d(6).reroll([1], depth=1).highest(4, 3)),
    "20d12ro<3kl8": (1, lambda: d(12).reroll([1, 2], depth=1).lowest(20, 8)),
    "1d20ro1": (1, lambda: d(20).reroll([1], depth=1)),
    "1d6rr1": (1, lambda: d(6).reroll([1], depth="inf")),
    "2d6ro<3": (1, lambda: 2 @ d(6).reroll([1, 2], depth=1)),
    "1d20min10": (1, lambda: d(20).clip(10)),
    "8d6min2": (1, lambda: 8 @ d(6).clip(2)),
    "6d10cs>=8": (1, lambda: 6 @ (d(10) >= 8)),
    "20d10!cs>=8": (1, lambda: 20 @ d(10).explode_to_pool(1, depth=20).keep_outcomes([8, 9, 10]).size()),
    "1d6!": (1, lambda: exploding(6)),
    "5d10!>=8": (1, lambda: 5 @ exploding(10, 8, 9, 10)),
    "2d6!!kh1": (1, lambda: exploding(6).highest(2)),
    "7d10!!kh3": (1, lambda: exploding(10).highest(7, 3)),
    "4d6!kh3": (1, lambda: exploding_pool(4, 6, 3)),
    "max(1d8,1d6)": (1, lambda: highest(d(8), d(6))),
    "min(3d6,1d20)": (1, lambda: lowest(3 @ d(6), d(20))),
    "{1d8!,1d6!}kh1": (1, lambda: highest(exploding(8), exploding(6))),
    "{1d4,1d6,1d8,1d10,1d12}kh2": (1, lambda: highest(d(4), d(6), d(8), d(10), d(12), keep=2)),
    "(1d4)d6": (1, lambda: d(4) @ d(6)),
}
SLOW = {"100d100", "100d20kh50"}
ROLLS = ["1d20+5", "4d6kh3", "8d6"]
ROLLS_TIMED = 2000


def clear_caches():
    """Empty our caches, and icepool's: its binomials, and what its shared evaluators have worked out."""
    dice.clear_caches()
    icepool.math.comb_row_cache.clear()
    for member in vars(icepool.evaluator).values():
        if isinstance(member, icepool.MultisetEvaluator):
            vars(member).pop("_cache", None)


def time_both(ours, theirs, before=lambda: None):
    """Return the best seconds of our code and of theirs, and the last result of each."""
    best, results, start, laps = [float("inf")] * 2, [None, None], perf_counter(), 0
    while laps < 200 and perf_counter() - start < (1.5 if laps < 5 else 0.2):
        laps += 1
        for index in (0, 0, 0, 1):
            before()
            results[index] = None
            gc.disable()
            began = perf_counter()
            results[index] = (ours, theirs)[index]()
            best[index] = min(best[index], perf_counter() - began)
            gc.enable()
    return best, results


def report(work, goal, ours, theirs):
    met = theirs / ours >= goal
    verdict = "" if met else "MISSED"
    print(
        f"{work:<36}{ours * 1e6:>13,.2f}{theirs * 1e6:>15,.1f}{theirs / ours:>9.1f}x{goal:>6}x  {verdict}", flush=True
    )
    return met


def time_odds(text, goal, build):
    def theirs():
        die = build()
        return dict(zip(die.outcomes(), die.probabilities(), strict=True))

    seconds, (our_odds, their_odds) = time_both(lambda: dice.distribution(text), theirs, clear_caches)
    if our_odds != their_odds:
        sys.exit(f"{text}: the odds differ from icepool's")
    return report(f"odds {text}", goal, *seconds)


def time_rolls(work, goal, texts, before=lambda: None):
    seconds, _ = time_both(
        lambda: [dice.roll(text).total for text in texts], lambda: [d20.roll(text).total for text in texts], before
    )
    return report(work, goal, *[each / len(texts) for each in seconds])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("words", nargs="*", help="time only the rows that contain one of these")
    args = parser.parse_args()

    def wanted(work):
        return not args.words or any(word in work for word in args.words)

    print("plain Python" if dice.expression.__file__.endswith(".py") else "compiled")
    print(f"{'':<36}{'ours, us':>13}{'theirs, us':>15}{'ratio':>10}{'goal':>7}")
    met = []
    for text, (goal, build) in ODDS.items():
        if wanted(f"odds {text}") and not (args.quick and text in SLOW):
            met.append(time_odds(text, goal, build))
    for text in ROLLS:
        if wanted(f"roll {text}"):
            met.append(time_rolls(f"roll {text}", 10, [text] * ROLLS_TIMED))
            # Four times as many texts as d20 can remember.
            unseen = [f"{text.partition('+')[0]}+{number}" for number in range(ROLLS_TIMED // 2)]
            met.append(time_rolls(f"roll {text}, never seen", 2, unseen, dice.clear_caches))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
