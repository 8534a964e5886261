from shithead import Game
from shithead.reports.blocks import Card, CardGroup, CardRow, Cards
from shithead.reports.card_pictures import faces, position_picture
from shithead.reports.render.html import to_html
from shithead.reports.render.pdf import to_pdf
from tests.reports.reading import html_elements, html_text, pdf_text, squeezed
from tests.reports.samples import AWKWARD, report_of
from tests.reports.test_terminal import printed


def position(**options):
    game = Game.from_position(
        ["5 5 K", "4 9 9", "3"],
        known=["", "9", ""],
        face_up=["5 A 2", "Q", ""],
        face_down=["6 6 7", "7 7 8", "8"],
        pile="3 3 4",
        clockwise=False,
    )
    return position_picture(game.view(), "Your turn", "Lay both.", **options)


def test_a_position_shows_what_its_player_sees_in_playing_order():
    assert printed(report_of(position(marked=["5", "5"]))).splitlines()[3:] == [
        "Your turn",
        "Next   hand: [?] · face down: [?]",
        "Then   hand: [9] [?×2] · face up: [Q] · face down: [?×3]",
        "Table  pile of 3, top on the right: [3] [3] [4] · No stock.",
        "You    hand: [*5*] [*5*] [K] · face up: [2] [5] [A] · face down: [?×3]",
        "Lay both.",
    ]


def test_marks_spill_from_the_hand_to_the_face_up_row_and_seats_can_be_named():
    picture = position(marked=["5"] * 3, names=["Ann", "Bo", "Cy"])
    assert [row.label for row in picture.rows] == ["Cy", "Bo", "Table", "Ann"]
    assert [card.marked for card in picture.rows[-1].groups[1].cards] == [False, True, False]


def test_a_stand_in_is_drawn_as_itself_on_the_pile_beside_it_and_in_a_move():
    table = {
        "pile": "5 joker=9",
        "stock": "joker",
        "rules": {"jokers": 3, "chance": "any-time", "powers": {"joker": "any"}},
    }
    game = Game.from_position(["9 joker", "4"], **table)
    game.apply("chance")
    *_, middle, own = position_picture(game.view(), marked=["9", "joker=9"]).rows
    assert [group.cards for group in middle.groups] == [faces(["5", "joker"]), faces(["joker"])]
    assert middle.note == "The pile has a joker as a 9. No stock."
    assert [card.marked for card in own.groups[0].cards] == [True, True]


def test_a_split_rank_has_its_colour_and_a_joker_none():
    assert faces(["6r", "6b", "joker"]) == (Card("6", "red"), Card("6", "black"), Card("joker"))


def test_a_page_names_every_card_for_a_screen_reader():
    names = [
        span["aria-label"]
        for span in html_elements(to_html(report_of(position(marked=["K"]))), "span")
        if "role" in span
    ]
    assert names[-7:] == ["5", "5", "K, marked", "2", "5", "A", "3 unseen"]


def test_awkward_words_stay_text_beside_cards():
    rows = [CardRow(name, (CardGroup(faces(["10", "joker"]), name),), name) for name in AWKWARD]
    report = report_of(*(Cards(row.label, (row,), row.label) for row in rows), Cards("", ()))
    for text in (html_text(to_html(report)), pdf_text(to_pdf(report)), printed(report)):
        assert [squeezed(text).count(squeezed(name)) for name in AWKWARD] == [5] * len(AWKWARD)
        assert text.count("joker") == len(AWKWARD)
