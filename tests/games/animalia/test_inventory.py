def test_giving_moves_one_thing_for_one_ap(stocked):
    pip = dict(at="A1", weapons=["Cudgel"], items=["Caltrops", "Caltrops"])
    game = stocked(Pip=pip, Moe="B1", Fen="D1", Rat="H8").do("start allies", "Pip give caltrops to Moe")
    assert (game["Pip"].items, game["Moe"].items, game["Pip"].ap) == (["Caltrops"], ["Caltrops"], 3)
    assert "not within 5 ft" in game.refuses("Pip give Cudgel to Fen")
    game.do("Pip give Cudgel to Moe", "give Moe fallen")
    assert (game["Pip"].wielding, game["Moe"].wielding, game["Moe"].conditions) == ([], ["Cudgel"], ["fallen"])


def test_what_is_dropped_lies_there_for_anybody(stocked):
    game = stocked(Pip=dict(at="A1", shield="Acorn Cap"), Rat="B1", Bat="D1").do('Pip drop "Acorn Cap"')
    assert (game["Pip"].defense, [(t["at"], t["name"]) for t in game.state.ground]) == (7, [("A1", "Acorn Cap")])
    assert "within 5 ft" in game.refuses('Bat pickup "Acorn Cap"')
    game.do('Rat pickup "Acorn Cap"', 'Rat wear "Acorn Cap"')
    assert (game["Rat"].defense, game.state.ground) == (8, [])


def test_a_spare_is_dropped_before_the_one_in_hand(stocked):
    game = stocked(Pip=dict(at="A1", weapons=["Cudgel", "Cudgel", "Sling"]))
    assert game.do("Pip drop Cudgel")["Pip"].wielding == ["Cudgel"]
    assert (game.do("Pip drop Cudgel")["Pip"].wielding, game["Pip"].weapons) == ([], ["Sling"])


def test_looting_leaves_natural_weapons_and_in_a_fight_armor(stocked):
    rat = dict(at="B1", weapons=["Cudgel", "Tusks"], armor="Leather", items=["Caltrops"], dies_at_zero=True)
    game = stocked(Pip="A1", Rat=rat).do("start allies")
    assert "awake" in game.refuses("Pip loot Rat")
    game.do("damage Rat 20", "Pip loot Rat")
    assert (game["Pip"].weapons, game["Pip"].wielding, game["Pip"].items) == (["Cudgel"], [], ["Caltrops"])
    assert "natural weapon" in game.refuses("Pip loot Rat Tusks")
    assert "in a fight" in game.refuses("Pip loot Rat")
    assert game.do("finish", "Pip loot Rat leather")["Pip"].spare_armor == ["Leather"]
    assert "nothing to take" in game.refuses("Pip loot Rat")


def test_changing_armor_needs_its_level_and_a_quiet_moment(stocked):
    pip = dict(at="A1", leg=3, armor="Leather", spare_armor=["Bark Plate", "Fishscale Mail"])
    game = stocked(Pip=pip, Rat="H8")
    assert "needs Leg 4" in game.refuses('Pip wear "Fishscale Mail"')
    game.do('Pip wear "Bark Plate"')
    assert (game["Pip"].defense, game["Pip"].spare_armor) == (10, ["Fishscale Mail", "Leather"])
    assert "in a fight" in game.do("start allies").refuses("Pip wear Leather")
    assert "in a fight" in game.refuses('Pip stow "Bark Plate"')


def test_a_shield_needs_a_free_hand(stocked):
    game = stocked(Pip=dict(at="A1", weapons=["Shortbow"], spare_shields=["Acorn Cap"]), Rat="H8").do("start allies")
    assert "two hands" in game.refuses('Pip wear "Acorn Cap"')
    game.do("Pip stow Shortbow", 'Pip wear "Acorn Cap"')
    assert (game["Pip"].defense, game["Pip"].ap) == (8, 2)
    assert game.do('Pip stow "Acorn Cap"')["Pip"].spare_shields == ["Acorn Cap"]


def test_an_item_needs_only_a_name(play):
    game = play('item = [{ name = "Spoon" }]', Pip=dict(at="A1", items=["spoon"]))
    assert game["Pip"].items == ["Spoon"]
    assert "spend" in game.refuses("Pip use Spoon")
