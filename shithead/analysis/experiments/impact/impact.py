"""What does this house rule change?"""

from ....errors import InputError, flag, naming_flags
from ....play.arm import Arm
from ....play.lineup import MAX_STRATEGIES, as_items, read_lineup
from ....sim.codes import Measure
from ....sim.files import names_a_file
from ....sim.rules.loader import RulesLike, house_rules, load_rules, presets
from ....sim.rules.ranks import check_seats
from ....sim.rules.rule_sheet import idle_settings
from ....sim.rules.schema import Rules
from ....sim.words import listed, read_name
from ....strategies.strategy import is_slower_than_a_network
from ...design import Link, design
from ...estimates import Sums
from ...inputs import Inputs
from ...rates import all_unfinished, as_cost, entrant_links, headline, headline_rate, turns_played, widest_in
from ...session import Session
from ...study import Experiment, Measurements, Row
from .combinations import Search, check_playable, combined
from .effects import Extremes, effect_links, effect_rows, entrant_names, interaction_rows, status_row
from .stalls import stall_rates
from .verdicts import MISFIT, verdict_row

USUAL_TABLE = ("champion", "lowest")  # both fit any rules: one has learnt them, and the other goes by the powers
USUAL_GAMES = 400_000
MOST_PILOT_GAMES, PILOT_WITH_NETWORK = 50_000, 2000
NETWORK_TURNS = 22_000_000  # what a default run may ask of networks, which is where nearly all its time goes


class Impact(Experiment, kind="impact"):
    def read(self, given: Inputs) -> None:
        self.players = given.players()
        self.strategies = read_lineup(as_items(given["strategies"]) or USUAL_TABLE, self.players)
        self.games, self.precision = given.effort(USUAL_GAMES, self.strategies)
        self._networks = sum(bool(each.network) for each in self.strategies)
        is_slower = any(map(is_slower_than_a_network, self.strategies))
        if given["games"] is None and self._networks and not is_slower:
            self.games = None  # until the pilot shows how long these games are
        items = as_items(given["changes"])
        for place, item in enumerate(items):
            if isinstance(item, str) and not names_a_file(item):
                items[place] = read_name(item, [*house_rules(), *presets()], "house rule or preset")
        combine, skipped = given["combine"] or False, given["skipped"]  # a manifest holds the combined rules
        are_house_rules = all(isinstance(item, str) and item in house_rules() for item in items)
        if combine is True and (len(items) < 2 or not are_house_rules):
            raise InputError(
                f"{flag('combine', True)} needs two or more named house rules, such as seven-lower and eight-skips"
            )
        if len(items) > MAX_STRATEGIES:
            raise InputError(f"{len(items)} rule sets are over the limit of {MAX_STRATEGIES}")
        self.changes: list[Rules] = []
        self.skipped = dict(skipped or {})
        for item in items or ([] if skipped else list(house_rules())):
            self._add_change(item)
        self.combine: Rules | bool = load_rules(combine) if not isinstance(combine, bool) else False
        if combine is True:
            names = [change.name for change in self.changes]
            if len(names) < 2:
                reasons = "; ".join(self.skipped.values())
                raise InputError(f"{flag('combine', True)} is left with fewer than two rules: {reasons}")
            self.combine = combined(self.rules, names)
            check_seats(self.combine, self.players)
        self.search = bool(given["search"])
        if self.search:
            self._check_search()

    def _check_search(self) -> None:
        search = flag("search", True)
        if self.combine:
            raise InputError(f"give {search} or {flag('combine', True)}, not both")
        if len(set(self.strategies)) < 2:
            raise InputError(f"{search} looks for skill, so it needs a table with two different strategies")
        if others := [change.name for change in self.changes if not is_house_rule(change, self.rules)]:
            raise InputError(f"{search} combines house rules, not {listed(others)}; give a base with {flag('rules')}")
        if len(self.changes) < 2:
            raise InputError(f"{search} needs two or more house rules that fit this table, or none named to try all")

    def _add_change(self, item: RulesLike) -> None:
        """A file that cannot be read is an error; a rule that does not fit this table is only skipped."""
        whole = None if isinstance(item, str) and item in house_rules() else load_rules(item)
        name = whole.name if whole else str(item)
        if any(change.name == name for change in self.changes):
            raise InputError(f"two of the rule sets are called {name}; drop one or give it another name")
        try:
            with naming_flags():  # the reason is stored, so it must not depend on the caller
                changed = whole or combined(self.rules, [name])
                check_playable(changed, self.strategies)
            if changed == self.rules:
                raise InputError(f"it is already so under {self.rules.name}")
            self.changes.append(changed)
        except InputError as error:
            self.skipped[name] = str(error)

    def _pilot(self, session: Session, table: Arm) -> Sums:
        links = [*entrant_links([0], len(entrant_names(table))), Link([0], [Measure.TURNS])]
        most = PILOT_WITH_NETWORK if self._networks else MOST_PILOT_GAMES
        games = min(self.games or most, most)
        return session.play(design([table], links), games, fresh=True, label="Ranking the table")

    def _extremes(self, pilot: Sums) -> Extremes:
        """The strongest and the weakest entrant, picked on other deals so that picking does not inflate their gap."""
        entrants = range(len(entrant_names(pilot.arms[0])))
        ranked = sorted(entrants, key=lambda entrant: as_cost(self.rules, headline_rate(pilot, 0, entrant).value))
        return ranked[0], ranked[-1]

    def _affordable_games(self, pilot: Sums, arms: int) -> int:
        """In round thousands, and no fewer than the pilot's, so that naming the number gives the same pilot."""
        games = NETWORK_TURNS / (turns_played(pilot, 0) * self._networks / self.players * arms)
        return min(max(int(round(games, -3)), PILOT_WITH_NETWORK), USUAL_GAMES)

    def measure(self, session: Session) -> Measurements:
        rule_sets = [self.rules, *self.changes, *([self.combine] if isinstance(self.combine, Rules) else [])]
        arms = [Arm.mixed(rules, self.strategies) for rules in rule_sets]
        pilot = self._pilot(session, arms[0])
        if session.interrupted:
            raise KeyboardInterrupt  # no rule has been tried yet, so there is nothing to show
        extremes, settled = self._extremes(pilot), {}
        if not (self.games or self.precision):
            settled["games"] = self._affordable_games(pilot, len(arms))
        numbers = list(range(len(arms)))
        groups = [numbers] if self.combine else [[0, number] for number in numbers]

        def strategy_effects(sums: Sums) -> list[Row]:
            return [row for row in effect_rows(sums, extremes) if row["strategy"] and row["diff"] is not None]

        widest = widest_in(strategy_effects, "diff")
        links = [link for group in groups for link in effect_links(arms[0], group)]
        games = settled.get("games", self.games)
        sums = session.play(design(arms, links), games, self.precision, widest, label="Trying rules")
        stalls = stall_rates(session, rule_sets, self.players, sums.deals)
        status = [status_row(sums, arm) for arm in numbers[1:]]
        status += [
            {"rule": name, "status": "skipped", "same_deals": False, "note": why} for name, why in self.skipped.items()
        ]
        strongest, weakest = (entrant_names(arms[0])[entrant] for entrant in extremes)
        summary = {"games": sums.deals, "players": self.players, "measure": headline(self.rules)}
        summary |= {"strongest": strongest, "weakest": weakest, **all_unfinished(sums)}
        effects, search = effect_rows(sums, extremes), Search(session, arms[0], extremes, sums.deals)
        verdicts = [
            verdict_row(row["rule"], effects, rate, has_gap=strongest != weakest)
            for row, rate in zip(status, stalls[1:], strict=False)
            if row["status"] == "measured"
        ]
        tables = {
            "effects": effects,
            "changes": status,
            "interactions": interaction_rows(sums, extremes) if self.combine else [],
            "verdicts": verdicts,
            "combinations": search.run(sums, stalls) if self.search else [],
        }
        summary |= stalls[0].columns("stall_rate") | {"combinations_tried": len(search.stalls)}
        notes = [note for rules in rule_sets[1:] for note in idle_settings(rules)]
        if misfits := [row["rule"] for row in verdicts if row["skill"] == MISFIT]:
            notes.append(
                f"Under {listed(misfits)}, {strongest} does worse than {weakest}, so the skill gap there shows how "
                "badly it fits those rules, not how much skill counts."
                + " `sim learn` can fit it to them."
                * any(each.network for each in self.strategies if each.name == strongest)
            )
        return Measurements(summary, tables, notes, settled)


def is_house_rule(changed: Rules, base: Rules) -> bool:
    """Whether `changed` is the base with one house rule: not a preset, nor a file that only shares the name."""
    try:
        return changed.name in house_rules() and load_rules(base, changed.name) == changed
    except InputError:
        return False  # that house rule does not even fit the base
