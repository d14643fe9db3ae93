"""Each game's sample fight, played to its end with nothing but clicks."""

import pytest
from playwright.sync_api import expect

MOST_STEPS = 600


def play_out(table):
    """Play until a side has won, taking every other reaction, and return that side."""
    offered = 0
    for _ in range(MOST_STEPS):
        view = table.last_view
        if view["offers"]:
            offered += 1
            table.hit(table.page.locator("#prompts .option").first) if offered % 2 else table.press("Pass", "#prompts")
        elif view["scene"]["winner"]:
            return view["scene"]["winner"]
        elif not any(table.fight(each["name"]) for each in view["creatures"] if each["acting"] and each["up"]):
            table.press("End turn")
    pytest.fail("The fight never ended.")


@pytest.mark.parametrize("game", ["animalia", "composure", "prowess"])
def test_the_sample_fight_is_played_to_a_winner(server, window, hands, game):
    server.begin(game)
    table = hands(window())
    table.press("Start fight")
    if game == "animalia":
        table.press("Allies", "dialog")

    winner = play_out(table)

    assert {each["side"] for each in table.view()["creatures"] if each["up"]} == {winner}
    expect(table.page.locator("#turn")).to_contain_text(f"{winner} won", ignore_case=True)
    table.press("Finish fight")
    expect(table.page.locator("#turn")).to_contain_text("No fight")
