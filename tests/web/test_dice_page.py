import threading

import pytest

from wildtable.web import dice


def test_each_expression_is_echoed_or_pointed_at(web_table):
    sound, faulty = web_table.spectator().read("/api/dice/read", dice=["4d6kh3", "2d6+x"])["readings"]
    assert sound == {"meaning": "four 6-sided dice (keep the highest 3)"}
    assert faulty["pointer"] == "2d6+x\n    ^"


def test_expressions_are_compared_over_the_same_totals(web_table):
    odds = web_table.designer.read("/api/dice/odds", dice=["2d6", "1d12"])
    two, one = odds["series"]
    assert [each["low"] for each in odds["bins"]] == list(range(1, 13))
    assert (two["mean"], one["mean"], two["spread"]) == (7, 6.5, pytest.approx((35 / 6) ** 0.5))
    assert (two["percents"]["chances"][6], two["percents"]["at_least"][6]) == ("16.67%", "58.33%")


def test_the_table_has_every_total_in_pages_though_the_chart_groups_them(web_table):
    pages = [web_table.designer.read("/api/dice/totals", dice=["2d6", "1d300"], start=start) for start in (0, 250)]
    assert [(each["low"], each["high"]) for page in pages for each in page["bins"]] == [(n, n) for n in range(1, 301)]
    assert pages[0]["series"][0]["percents"]["chances"][6] == "16.67%"


def test_heavy_dice_are_worked_out_elsewhere_and_a_refusal_spares_the_others(web_table):
    odds = web_table.designer.read("/api/dice/odds", dice=["1000d1000kh500", "100d100"])
    assert "the limit is" in odds["refusals"][0]
    assert (odds["refusals"][1], [each["mean"] for each in odds["series"]]) == (None, [5050])


def test_play_goes_on_while_heavy_dice_are_worked_out(web_table, monkeypatch):
    begun, finish = threading.Event(), threading.Event()

    def slowly(texts, bars):
        begun.set()
        return {"waited": finish.wait(30)}

    monkeypatch.setattr(dice, "_chart_in_process", slowly)
    answers = []
    with web_table.designer as designer:  # one event loop for all of these requests
        asking = threading.Thread(target=lambda: answers.append(designer.read("/api/dice/odds", dice="100d100")))
        asking.start()
        assert begun.wait(30)
        designer.do("damage Rat 1")
        assert designer.read("/api/dice/odds", dice="1d4")["series"][0]["mean"] == 2.5
        assert designer.get("/api/dice/odds", params={"dice": "100d99"}).status_code == 429
        finish.set()
        asking.join()
    assert answers == [{"waited": True}]


def test_too_many_expressions_are_refused(web_table):
    assert web_table.designer.get("/api/dice/odds", params={"dice": ["d6"] * 7}).status_code == 400
