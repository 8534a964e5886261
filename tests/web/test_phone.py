"""No move that was not meant, nothing out of sight and nothing forgotten: by touch on small screens, and by keys."""

import pytest

from tests.reports.browser import CHROMIUM
from tests.web.client import Page
from tests.web.test_page import HOLD_THE_PAUSES, INSTANT, cards_on_show, lay_lowest, saved
from tests.web.visitor import DESKTOP, PHONE, PHONES, SHORT_PHONE, Visitor, open_table

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
on_every_phone = pytest.mark.parametrize("size", PHONES, ids=str)
WAY_ON = ".offers button, .tools button, .hand .card, .own .up .card, .heap.pile, .opponent"


def offered(table):
    return [move["move"] for move in table["choices"]["moves"]]


def can_lay_or_pick_up(table):
    return "pickup" in offered(table) and len(offered(table)) > 2


class Scene:
    """A game brought to some point behind the page's back, and a visitor who then opens it."""

    def __init__(self, tab, running_table, size, is_reached, *house_rules, opponents=("lowest", "lowest"), rules=None):
        self.folder, address = running_table
        self.page = page = Page(self.folder, rules)
        dealt = page.deal(*house_rules, opponents=opponents, rules=rules["name"] if rules else "classic")
        self.table = page.play_until(dealt, is_reached, Page.play_first)
        self.number, self.visitor = self.table["number"], Visitor(tab, size)
        self.visitor.visit(f"{address}?{self.number}#/game/{self.number}")
        self.visitor.set(INSTANT)
        self.visitor.wait_for_turn()

    @property
    def decisions(self):
        return saved(self.folder, self.number)["table"]["decisions"]


@on_every_phone
def test_a_double_tap_makes_one_move(tab, running_table, size):
    scene = Scene(tab, running_table, size, can_lay_or_pick_up)
    visitor, before = scene.visitor, scene.decisions
    visitor.wait_until_settled()
    tab.evaluate("isHolding = true")
    visitor.press("[data-move=pickup]")
    visitor.wait_for("body[data-settling] [data-state=you]")
    after = scene.decisions
    visitor.press(".hand button:not(.dimmed)")
    visitor.press(".offers .primary")
    visitor.press_button("Undo")
    visitor.wait_for_turn()
    assert before != after == scene.decisions
    tab.evaluate("settled(), isHolding = false")
    visitor.press(".offers .primary")
    visitor.wait_for_turn()
    assert scene.decisions != after


def test_a_held_key_makes_no_move_and_enter_picks_the_card_in_focus(tab, running_table):
    scene = Scene(tab, running_table, DESKTOP, can_lay_or_pick_up)
    visitor, before = scene.visitor, scene.decisions
    visitor.type("p", "u", is_held=True)
    card = visitor.texts(".hand button:not(.dimmed)", "data-card")[0]
    visitor.type(card[0].replace("1", "t"))
    visitor.type("Enter", is_held=True)
    while tab.evaluate("document.activeElement.dataset.card") != card:
        visitor.type("ArrowRight")
    visitor.type("Enter")
    assert (visitor.texts("[aria-pressed=true]"), scene.decisions) == ([], before)
    visitor.type("Enter", "ArrowDown", "Enter")
    visitor.wait_for_turn()
    assert scene.decisions[len(before)][1] == [card]


@on_every_phone
def test_a_tap_on_the_pile_only_looks_at_it(tab, running_table, size):
    scene = Scene(tab, running_table, size, lambda table: offered(table) == ["pickup"])
    before = scene.decisions
    scene.visitor.press(".heap.pile")
    scene.visitor.wait_for("dialog .spread")
    assert scene.decisions == before


@on_every_phone
def test_picking_up_with_a_face_up_card_has_a_button(tab, running_table, size):
    def has_both(table):
        return {move.startswith("pickup ") for move in offered(table)} == {False, True}

    scene = Scene(tab, running_table, size, lambda table: has_both(table) and "pickup" not in offered(table))
    wanted, before = next(move for move in offered(scene.table) if move.startswith("pickup")), len(scene.decisions)
    scene.visitor.press_button("Pick up with…")
    scene.visitor.press_button(wanted.replace("pickup", "Pick up with"))
    scene.visitor.wait_for("body:not(:has(dialog)) .hand .card")
    assert scene.decisions[before][0] == wanted


def test_the_swap_says_how_to_stack_and_outlives_a_reload(tab, running_table):
    def could_stack(table):
        own = table["scenes"][-1]["seats"][table["seat"]]
        ranks = [{card.split("-")[0] for card in own[layer]} for layer in ("hand", "face_up")]
        return table["choices"]["phase"] == "exchange" and ranks[0] & ranks[1] and len(ranks[0] | ranks[1]) > 2

    visitor = Scene(tab, running_table, PHONE, could_stack, "stacking").visitor
    hand, row = (visitor.texts(f".own .{layer} button", "data-card") for layer in ("hand", "up"))
    pairs = {held.split("-")[0] == shown.split("-")[0]: (held, shown) for held in hand for shown in row}
    for card in pairs[True]:
        visitor.press(f"[data-card='{card}']")
    assert "To stack these two" in visitor.texts(".remark")[0]
    for card in pairs[False]:
        visitor.press(f"[data-card='{card}']")
    swapped = cards_on_show(visitor)
    visitor.reload()
    assert visitor.wait_for_turn() and cards_on_show(visitor) == swapped
    assert pairs[False][0] in visitor.texts(".own .up button", "data-card")


@on_every_phone
@pytest.mark.parametrize(
    ("opponents", "rules"),
    [(3, {}), (4, {}), (3, {"face_up": 6}), (9, {"decks": 2}), (6, {"decks": 2, "face_up": 6})],
    ids=["usual", "four", "six up", "nine", "six with six up"],
)
def test_a_crowded_table_fits_the_screen_even_with_a_hint(tab, running_table, size, opponents, rules):
    def has_full_hand(table):
        return len(table["scenes"][-1]["seats"][table["seat"]]["hand"]) >= 6

    table = {"opponents": ["lowest"] * opponents, "rules": rules | {"name": "a long name for the rules of this house"}}
    visitor = Scene(tab, running_table, size, has_full_hand, **table).visitor
    assert not visitor.out_of_sight(WAY_ON)
    visitor.press_button("Hint")
    visitor.wait_for(".hints button")
    assert not visitor.out_of_sight(f"{WAY_ON}, .hints button:first-of-type")
    assert tab.evaluate("document.documentElement.scrollHeight <= innerHeight") and not visitor.overflows()
    assert "a long name" in visitor.texts(".tools .rules")[0]


def test_at_the_fastest_pace_each_players_last_move_still_shows(tab, running_table):
    visitor = Scene(tab, running_table, SHORT_PHONE, can_lay_or_pick_up, opponents=["lowest"] * 3).visitor
    lay_lowest(visitor)
    visitor.wait_for_turn()
    assert [did.split()[0] in ("laid", "picked") for did in visitor.texts(".opponent .did")] == [True] * 3


def test_going_out_ends_the_wait_and_the_loser_is_named(tab, running_table):
    def can_go_out_early(table):
        seats = table["scenes"][-1]["seats"]
        own, is_open = seats[table["seat"]], not any(seat["place"] for seat in seats)
        return (
            is_open
            and not own["face_down_size"]
            and " ".join(card.split("-")[0] for card in own["hand"]) in offered(table)
        )

    short = {"name": "short", "hand": 2, "face_up": 0, "face_down": 0}
    scene = Scene(
        tab,
        running_table,
        PHONE,
        lambda table: not table["scenes"][-1]["stock_size"] and can_go_out_early(table),
        opponents=["lowest"] * 3,
        rules=short,
    )
    visitor = scene.visitor
    visitor.set(".segments label:first-child")
    tab.evaluate(HOLD_THE_PAUSES.replace("held.push(all[1])", "(held.push(all[1]), timer(all[0]))"))
    lay_lowest(visitor)
    visitor.wait_for("[data-state=over]")
    assert tab.evaluate("held.length") <= 1
    [loser] = visitor.texts(".opponent:has(.loser) h2", "title")
    assert visitor.texts(".result") == [f"You went out first. The loser is {loser}."]


def test_the_form_outlives_a_reload_and_refuses_in_its_own_words(tab, running_table):
    visitor = Visitor(tab, SHORT_PHONE)
    visitor.visit(f"{running_table[1]}?form#/new")
    for selector in ("summary", "[name=singly]", "[name=sequences]"):
        visitor.press(selector)
    visitor.press_button("Add an opponent")
    tab.load("Page.reload")
    visitor.wait_for(".warning")
    assert visitor.texts(".warning") == ["The house rules singly and sequences do not go together. Untick one of them."]
    assert len(visitor.texts(".seat")) == 4
    tab.evaluate("localStorage.removeItem('form')")


def test_new_flags_open_the_form_and_not_an_old_game(tab, tmp_path):
    Page(tmp_path).deal()
    (tmp_path / "classic.toml").write_text("hand = 4")
    visitor = Visitor(tab, PHONE)
    with open_table(tmp_path, "--port", 0, "--rules", tmp_path / "classic.toml") as address:
        visitor.visit(address)
        visitor.wait_for(".setup .aside")
        assert visitor.texts("[data-key=rules] option")[:2] == ["classic.toml", "classic"]
        assert "Your own rules, from classic.toml" in visitor.texts(".setup")[0]


@on_every_phone
def test_a_review_by_touch(tab, running_table, size):
    folder, address = running_table
    page, visitor = Page(folder), Visitor(tab, size)
    table = page.deal()
    for _ in range(6):
        table = page.act(table, "move", move=list(page.chances(table))[-1])
    page.finish(table)
    branch = page.finish(page.ask(f"games/{table['number']}/play-on", {"decision": 5}))["number"]
    steps = page.ask(f"games/{branch}/review")["steps"]
    worst = max((step for step in steps if step["mark"]), key=lambda step: step["cost"])
    visitor.visit(f"{address}?{branch}#/review/{branch}/{len(steps)}")
    visitor.press_button("worst")
    assert f"{100 * worst['cost']:.1f} points" in visitor.texts(".verdict")[0]
    assert visitor.texts(".which") == [f"Game {branch} · classic, played on from game {table['number']}"]
    assert "A point is one game in a hundred" in visitor.texts(".summary")[0] and not visitor.overflows()
    visitor.press(".plot")
    assert abs(int(tab.evaluate("location.hash").split("/")[-1]) - len(steps) / 2) < len(steps) / 4
    visitor.press_button("Delete this game")
    visitor.press_button("Delete")
    visitor.wait_for(".history table")
    assert f"Game {branch}" not in visitor.texts(".history td a")
    assert (folder / "deleted" / f"game-{branch:05}.jsonl").exists()


@on_every_phone
def test_a_position_is_tapped_in_advised_on_and_played_from(tab, running_table, size):
    visitor = Visitor(tab, size)
    visitor.visit(f"{running_table[1]}?{size}#/practice")
    tab.evaluate("localStorage.clear()")
    visitor.press("[href='#/position']")
    keys = ["add 4", "add 5", "add 10", "add K", "me hand 3", "pile", "add 7", "0 hand", "add 3", "add 6"]
    for key in keys + ["fewer down", "fewer down 0"] * 3:
        visitor.press_button(key)
    visitor.reload()
    visitor.press_button("Advise me")
    visitor.wait_for("dialog table")
    assert visitor.texts("dialog td")[:2] == ["Pick upbest", "0.0%"]
    assert "Taking the pile saves your ten." in visitor.texts("dialog")[0] and not visitor.overflows()
    visitor.press_button("Close")
    visitor.press_button("Play on")
    visitor.wait_for_turn()
    assert [card.split("-")[0] for card in visitor.texts(".hand .card", "data-card")] == ["4", "5", "10"]
    assert not tab.errors()


def test_a_drill_by_touch(tab, running_table):
    visitor = Visitor(tab, SHORT_PHONE)
    visitor.visit(f"{running_table[1]}?drill#/drill")
    visitor.wait_for_turn()
    assert visitor.texts(".question")[0].endswith("What is best?") and not visitor.out_of_sight(WAY_ON)
    if not visitor.texts(".offers [data-move]"):
        visitor.press(".own button.card:not(.dimmed)[aria-pressed]")
    visitor.press(".offers [data-move]")
    visitor.press_button("Next drill")
    visitor.wait_for("[data-state=you]")
    assert not tab.errors()
