"""The server's routes, asked without a socket or a browser."""

import json

from shithead import Game
from shithead.analysis.store.saved_games import SavedGames
from shithead.web.app import make_app
from shithead.web.host import Host
from shithead.web.menu import Menu

PORT = 8052
ADDRESS = f"http://127.0.0.1:{PORT}"
RARE = {"name": "rare", "chance": "any-time", "face_up_pickup": "optional", "pickup_for_flip": True, "sequence": 3}
RARE |= {"deal": "choose", "hand_with_face_up": True, "starter_card": True, "powers": {"red J": "reverse"}}
CHOICES = {"name": "choices", "jokers": 4, "chance": "any-time", "burn_count": 3, "burn_goes_on_all": True}
CHOICES |= {"powers": {"joker": "any", "8": "choose-direction", "Q": "give-pile", "red 6": "skip"}}
CHOICES |= {"attack": {"target": "chosen-or-nobody", "cards": "taken"}, "starter_card": True, "starter_not": ["10"]}


class Page:
    """Asks as the page does, of a table that starts afresh on a folder."""

    def __init__(self, folder, rules=None, strategies=None):
        self.folder, menu = folder, Menu.of_flags(None, rules, (), strategies)
        self.host = Host(menu, SavedGames(folder), 1)
        self.client = make_app(self.host).test_client()

    def ask(self, path, body=None, status=200, **options):
        options = {"base_url": ADDRESS, "method": "GET" if body is None else "POST"} | options
        response = self.client.open(f"/api/{path}", **({} if body is None else {"json": body}) | options)
        assert response.status_code == status, response.json
        return response.json

    def deal(self, *house_rules, rules="classic", opponents=("lowest", "random")):
        return self.ask("games", {"rules": rules, "house_rules": house_rules, "opponents": opponents})

    def act(self, table, action, status=200, **body):
        return self.ask(f"games/{table['number']}/{action}", {"step": table["step"], **body}, status)

    def options(self, table):
        return [option["move"] for option in self.act(table, "hint")["options"]]

    def play_best(self, table):
        return self.act(table, "move", move=self.options(table)[0])

    def play_first(self, table):
        own = table["scenes"][-1]["seats"][table["seat"]]
        kept = "up " + " ".join(card.split("-")[0] for card in own["face_up"])
        return self.act(table, "move", move=next((each["move"] for each in table["choices"]["moves"]), kept))

    def play_until(self, table, is_reached, play=play_best):
        """In as many games as that takes, since the best moves change with the network."""
        for _ in range(2000):
            if table["choices"] and is_reached(table):
                return table
            table = play(self, table) if table["choices"] else self.ask(f"games/{table['number']}/again", {})
        raise AssertionError("it never came up")

    def chances(self, table, depth=None):
        return real_game(self.saved(table["number"])).chances(depth=depth)

    def finish(self, table):
        while table["choices"]:
            table = self.play_best(table)
        return table

    def saved(self, number=1):
        return json.loads((self.folder / f"game-{number:05}.jsonl").read_text(encoding="utf-8"))


def real_game(saved):
    log, players = saved["table"], len(saved["deal"])
    rules = Game.from_record(saved).rules
    game = Game.deal(
        seed=log["seed"], game=log["deal"], players=players, rules=rules, strategies="lowest", exchanging=range(players)
    )
    for move, _ in log["decisions"]:
        game.apply(move)
    return game
