def test_a_player_sees_the_chance_that_a_hit_stands_despite_each_parry(evening):
    creatures = [
        {"name": "Pip", "side": "allies", "at": "A1", "player": True, "dexterity": 2, "stamina": 2},
        {"name": "Rat", "side": "foes", "at": "B1", "weapons": ["Club"]},
    ]
    scene = {"system": "prowess", "weapon": [{"name": "Club", "damage": "1d4"}], "creature": creatures}
    designer, player = evening.begin(scene).designer, evening.player("Player 1", "Pip")
    designer.do("Rat attack Pip rolls 15 10 1")  # Evasion 11 is 4 short
    (offer,) = player.view()["offers"]
    assert [(choice["chance"], choice["stands"]) for choice in offer["choices"]] == [(0.5, True), (0.0833, True)]
    assert [choice["price"] for choice in offer["choices"]] == ["1 of 2 prowess dice", "2 of 2 prowess dice"]
