"""Whole games in a real browser, against a real `sim play`."""

import json
import random

import pytest

import shithead
from shithead.analysis.experiments.review.game_review import BLUNDER
from tests.reports.browser import CHROMIUM
from tests.review.games import BUSY
from tests.web.client import CHOICES, RARE, Page, real_game
from tests.web.visitor import DESKTOP, PHONE, Visitor, open_table

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

INSTANT = ".segments label:last-child"
# The slow pace's pauses are noted and never end, so that nothing here depends on the clock.
HOLD_THE_PAUSES = """window.held = [], window.timer = setTimeout,
    window.setTimeout = (...all) => all[1] === 1800 ? held.push(all[1]) : timer(...all), 0"""
BUSY_SEED = 97  # a short game in which the player is asked everything
ODD_NAME = "<img src=x> & <b>co"


def saved(folder, number=1):
    return json.loads((folder / f"game-{number:05}.jsonl").read_text(encoding="utf-8"))


def cards_on_show(visitor):
    return visitor.texts("[data-card]", "data-card")


def lay_lowest(visitor, by_keys=False):
    """All of the lowest rank that goes, picked one by one; or else whatever is offered first. Returns the move."""
    free = [*visitor.texts(".hand button:not(.dimmed)", "data-card")]
    if not visitor.texts(".hand button"):
        free = visitor.texts(".own .up button:not(.dimmed)", "data-card")
    is_turn = visitor.texts(".question") == ["Your turn. Choose a card."]
    picked = [card for card in free if is_turn and card.split("-")[0] == free[0].split("-")[0]]
    for card in picked:
        if by_keys:
            visitor.type(card[0].replace("1", "t"))
        else:
            visitor.press(f"[data-card='{card}']")
    assert visitor.texts("[aria-pressed=true]", "data-card") == picked
    button = ".offers .primary" if picked else ".offers button:not([data-move=pass])"
    move = visitor.texts(button, "data-move")[0]
    if picked and by_keys:
        visitor.type("Enter")
    elif move.startswith("at"):
        visitor.press(".opponent.target")
    elif move == "flip":
        visitor.press(".own .down button")
    else:
        visitor.press(button)
    return move


@pytest.mark.slow
def test_a_classic_game_by_mouse_and_keys_outlives_a_reload_and_a_restart(tab, tmp_path):
    visitor, flags = Visitor(tab, DESKTOP), ("--seed", 3, "-p", 3, "-s", "lowest")
    with open_table(tmp_path, *flags, "--port", 0) as address:
        visitor.visit(address)
        visitor.set(INSTANT)
        visitor.press_button("Deal")
        visitor.wait_for_turn()
        held, shown = (visitor.texts(f".own .{layer} button", "data-card")[0] for layer in ("hand", "up"))
        visitor.press(f"[data-card='{held}']")
        visitor.press(f"[data-card='{shown}']")
        visitor.press_button("Ready to play")
        visitor.wait_for_turn()
        assert held in visitor.texts(".own .up button", "data-card")
        for _ in range(3):
            lay_lowest(visitor)
            visitor.wait_for_turn()
        before = cards_on_show(visitor)
        lay_lowest(visitor)
        visitor.wait_for_turn()
        visitor.type("u")
        visitor.wait_for_turn()
        assert cards_on_show(visitor) == before
        visitor.reload()
        assert visitor.wait_for_turn() and cards_on_show(visitor) == before

    visitor.type("h")
    visitor.wait_for("#notice:not([hidden])")
    assert "Your games are saved" in visitor.texts("#notice")[0]

    with open_table(tmp_path, *flags, "--port", address.rstrip("/").rpartition(":")[2]):
        visitor.visit(address)
        assert visitor.wait_for_turn() and cards_on_show(visitor) == before
        made, reasons = [], set()
        while visitor.wait_for_turn():
            if not reasons and visitor.texts(".hand .dimmed"):
                visitor.press(".hand .dimmed")
                reasons = {*visitor.texts(".remark")}
                visitor.type("Escape")
            made.append(lay_lowest(visitor, by_keys=True))
        assert "does not go on" in reasons.pop() and any(" " in move for move in made)

        record = saved(tmp_path)
        game, seat = shithead.Game.from_record(record), record["table"]["seat"]
        assert game.over and [move for mover, move in record["moves"] if mover == seat][3:] == made
        assert visitor.texts(".result")[0].startswith("You lost" if seat in game.losers else "You went out")

        visitor.press(".offers a")
        visitor.wait_for(".verdict")
        judged = shithead.review(tmp_path, seat=seat)
        assert visitor.texts(".figures b")[0] == f"{100 * judged.seats['cost'][0]:.1f} points"
        visitor.type("Home", *["ArrowRight"] * 4)
        assert visitor.texts(".stepper h2") == [f"Move {judged.moves['number'][4]}"]
        visitor.press_button("Play on from here")
        assert visitor.wait_for_turn() and cards_on_show(visitor) == before
        visitor.press("header [href='#/history']")
        visitor.wait_for(".history")
        assert visitor.texts(".history td:first-child a") == ["Game 2", "Game 1"]
        assert not tab.errors() and all(url.startswith(address) for url in tab.requests())


def test_a_game_with_jumps_attacks_calls_and_stacking_by_touch(tab, tmp_path):
    (tmp_path / "odd.toml").write_text(f'name = "{ODD_NAME}"')
    visitor, folder = Visitor(tab, PHONE), tmp_path / "games"
    with open_table(folder, "--seed", BUSY_SEED, "--port", 0, "-p", 3, "-s", tmp_path / "odd.toml") as address:
        visitor.visit(address)
        visitor.set(INSTANT)
        visitor.press("summary")
        for house_rule in ("jump-in", "joker-duel", "seven-calls", "stacking"):
            visitor.press(f"[name={house_rule}]")
        visitor.press_button("Deal")
        made = []
        while visitor.wait_for_turn():
            if visitor.texts("[data-move^=jump]") and "jump" not in made:
                before = cards_on_show(visitor), visitor.texts(".offers button")
                visitor.reload()
                assert visitor.wait_for_turn() and (cards_on_show(visitor), visitor.texts(".offers button")) == before
            assert not visitor.overflows()
            made.append(lay_lowest(visitor).split()[0])
        assert {*made} >= {"stack", "jump", "call", "at", "answer"}
        assert shithead.Game.from_record(saved(folder)).over
        assert visitor.texts(".opponent h2", "title") == [f"{ODD_NAME} 1", f"{ODD_NAME} 2"]
        visitor.press_button("Rules")
        assert "jump" in visitor.texts("dialog")[0]
        visitor.press_button("Close")
        for link, screen in ((".offers a", ".verdict"), ("header [href='#/history']", ".history")):
            visitor.press(link)
            visitor.wait_for(screen)
            assert not visitor.overflows() and not visitor.texts("main img")
        assert not tab.errors()


def lay_joker(visitor):
    """From the hand or just turned, as the highest rank that goes."""
    if not visitor.texts(".names"):
        visitor.press(".hand [data-card^=joker]")
    assert not visitor.texts(".offers .primary")
    visitor.press(".names button:last-child")
    [move] = visitor.texts(".offers .primary", "data-move")
    visitor.press(".offers .primary")
    return move


def use_new_control(visitor):
    """Returns the move, if there was such a control."""
    if visitor.texts(".names, .hand [data-card^=joker]:not(.dimmed)") and not visitor.texts("[data-move^=up]"):
        return lay_joker(visitor)
    for move in visitor.texts("[data-move='call back'], [data-move='at nobody']", "data-move"):
        visitor.press(f"[data-move='{move}']")
        return move
    return None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "house_rules", "seed", "wanted"),
    [
        ('base = "classic"', ["joker-any"], 499, {"joker=A", "call A"}),
        ('powers.8 = "choose-direction"', [], 147, {"call back"}),
        ('powers.8 = "give-pile"\nattack.target = "chosen-or-nobody"', [], 165, {"at nobody"}),
    ],
    ids=["joker-any", "choose-direction", "chosen-or-nobody"],
)
def test_a_game_with_a_named_rank_a_direction_or_no_target_by_touch(tab, tmp_path, rules, house_rules, seed, wanted):
    (tmp_path / "ours.toml").write_text(rules)
    visitor, folder, made = Visitor(tab, PHONE), tmp_path / "games", []
    with open_table(
        folder, "--seed", seed, "--port", 0, "-p", 3, "-s", "lowest", "--rules", tmp_path / "ours.toml"
    ) as address:
        visitor.visit(address)
        visitor.set(INSTANT)
        visitor.press("summary")
        for house_rule in house_rules:
            visitor.press(f"[name={house_rule}]")
        visitor.press_button("Deal")
        while visitor.wait_for_turn():
            assert not visitor.overflows()
            made.append(use_new_control(visitor) or lay_lowest(visitor))
        record = saved(folder)
        assert shithead.Game.from_record(record).over and {*made} >= wanted
        assert [move for mover, move in record["moves"] if mover == record["table"]["seat"]] == made[1:]
        visitor.press(".offers a")
        visitor.wait_for(".verdict")
        assert not tab.errors()


def test_a_stand_in_by_keys(tab, running_table):
    def moves(table):
        return [move["move"] for move in table["choices"]["moves"]]

    folder, address = running_table
    page, visitor = Page(folder, CHOICES), Visitor(tab, DESKTOP)
    table = page.play_until(page.deal(rules="choices"), lambda table: {"Q joker=Q", "joker=A"} <= {*moves(table)})
    visitor.visit(f"{address}?keys#/game/{table['number']}")
    visitor.wait_for_turn()
    for key, ready in ("*", []), ("a", ["joker=A"]), ("q", ["joker=Q"]), ("q", ["Q joker=Q"]):
        visitor.type(key)
        assert visitor.texts(".offers .primary", "data-move") == ready
    visitor.type("Enter")
    visitor.wait_for("[data-move='at nobody']")
    assert visitor.texts(".offers button")[-1] == "Aim at nobody"
    assert visitor.texts(".pile .card", "aria-label")[-1] == "joker as queen"


def test_the_form_warns_of_house_rules_that_undo_each_other(tab, running_table):
    visitor = Visitor(tab, PHONE)
    visitor.visit(f"{running_table[1]}?form#/new")
    for selector in ("summary", "[name=six-card-deal]", "[name=no-swap]"):
        visitor.press(selector)
    visitor.wait_for(".warning")
    assert "no-swap wins" in visitor.texts(".warning")[0]
    visitor.press("[name=no-swap]")
    visitor.wait_for(".warnings:empty")


@pytest.mark.parametrize(
    ("rules", "house_rules", "words"),
    [
        (RARE | {"no_finish_on": ["2"]}, BUSY, {"", "+", "stop", "pickup", "chance", "flip", "stack", "call", "jump"}),
        (CHOICES, ["any-run"], {"", "call", "at"}),
    ],
    ids=["rare", "choices"],
)
def test_every_legal_move_can_be_made_by_picking_its_cards(tab, tmp_path, running_table, rules, house_rules, words):
    page, chooser, asked = Page(tmp_path, rules | {"max_turns": 120}), random.Random(2), []
    table = page.deal(*house_rules, rules=rules["name"], opponents=["lowest"] * 3)
    for _ in range(100):
        if not table["choices"]:
            table = page.ask(f"games/{table['number']}/again", {})
        moves = real_game(page.saved(table["number"])).legal_moves()
        asked.append([table["scenes"][-1]["seats"][table["seat"]], table["choices"]])
        table = page.act(table, "move", move=chooser.choice(moves[:2]))
    Visitor(tab, DESKTOP).visit(f"{running_table[1]}?{rules['name']}#/new")
    offered = tab.evaluate(f"""import("./page/picking.js").then(({{Picking, cardsFor}}) =>
        {json.dumps(asked)}.flatMap(([player, choices]) => choices.moves.map((move) => {{
            const picking = new Picking(player, choices);
            for (const card of cardsFor(move.ranks, picking.held)) picking.tap(card);
            if (picking.names.includes(move.named)) picking.name(move.named);
            return [move.word, picking.offers().some((offer) => offer.move === move.move)];
        }})))""")

    assert all(is_offered for _, is_offered in offered)
    assert {word for word, _ in offered} >= words


def test_the_tutor_the_hint_and_the_pace(tab, running_table):
    def pickup_is_blunder(table):
        chances = page.chances(table, "normal")
        return chances.get("pickup", 0) - min(chances.values()) >= 2 * BLUNDER

    folder, address = running_table
    page, visitor = Page(folder), Visitor(tab, DESKTOP)
    table = page.play_until(
        page.deal(opponents=["lowest"] * 3),
        lambda table: table["scenes"][-1]["stock_size"] and pickup_is_blunder(table),
        Page.play_first,
    )
    chances = page.chances(table, "normal")
    visitor.visit(f"{address}?tutor#/game/{table['number']}")
    visitor.set(".segments label:first-child", "[name=tutor]")
    visitor.wait_for_turn()
    visitor.type("p")
    visitor.wait_for("dialog")
    assert "“Pick up” is a blunder" in visitor.texts("dialog")[0]
    assert page.chances(table, "normal") == chances
    visitor.press_button("Show the best")
    visitor.wait_for(".hints p")
    assert visitor.texts(".offers .primary", "data-move") == [next(iter(chances))]

    tab.evaluate(HOLD_THE_PAUSES)
    visitor.type("p")
    visitor.press_button("Play it")
    visitor.wait_for("[data-state=watching]")
    assert visitor.texts(".said")[0].startswith("You picked up") and not visitor.texts(".offers")
    assert tab.evaluate("held") == [1800]
    visitor.press_button("Skip ahead")
    visitor.wait_for_turn()
    assert visitor.texts(".said")[0].startswith("lowest ")
    assert not tab.errors()


def test_settings_opened_while_a_screen_loads_stay_open(tab, running_table):
    visitor = Visitor(tab, DESKTOP)
    visitor.visit(running_table[1])
    visitor.wait_for("main > *")
    tab.evaluate("""addEventListener("hashchange", () => document.querySelector("#settings").click());
        location.hash = "#/history" """)
    visitor.wait_for("main > .sheet:not(.setup)")
    assert visitor.texts("dialog h2") == ["Settings"]
