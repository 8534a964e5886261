"""What does this house rule change?"""

from dataclasses import replace

from ....errors import InputError, flag, naming_flags
from ....play.arm import Arm
from ....play.lineup import MAX_STRATEGIES, as_items, read_lineup
from ....sim.files import names_a_file
from ....sim.rules.loader import RulesLike, house_rules, load_rules, presets
from ....sim.rules.ranks import check_seats
from ....sim.rules.rule_sheet import idle_settings
from ....sim.rules.schema import Rules
from ....sim.words import read_name
from ....strategies.language.plans import lower
from ...design import design
from ...estimates import Sums
from ...inputs import Inputs
from ...rates import all_unfinished, as_cost, entrant_links, headline, headline_rate, widest_in
from ...session import Session
from ...study import Experiment, Measurements, Row
from .effects import Extremes, effect_links, effect_rows, entrant_names, interaction_rows, status_row

USUAL_GAMES = 400_000
MOST_PILOT_GAMES = 50_000


class Impact(Experiment, kind="impact"):
    def read(self, given: Inputs) -> None:
        self.players = given.players()
        self.strategies = read_lineup(given["strategies"], self.players)
        self.games, self.precision = given.effort(USUAL_GAMES, self.strategies)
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
            self.combine = replace(load_rules(self.rules, names), name=" + ".join(names)[:200])
            check_seats(self.combine, self.players)

    def _add_change(self, item: RulesLike) -> None:
        """A file that cannot be read is an error; a rule that does not fit this table is only skipped."""
        whole = None if isinstance(item, str) and item in house_rules() else load_rules(item)
        name = whole.name if whole else str(item)
        if any(change.name == name for change in self.changes):
            raise InputError(f"two of the rule sets are called {name}; drop one or give it another name")
        try:
            with naming_flags():  # the reason is stored, so it must not depend on the caller
                changed = whole or replace(load_rules(self.rules, name), name=name)
                check_seats(changed, self.players)
                for strategy in self.strategies:
                    lower(strategy, changed)
            if changed == self.rules:
                raise InputError(f"it is already so under {self.rules.name}")
            self.changes.append(changed)
        except InputError as error:
            self.skipped[name] = str(error)

    def _extremes(self, session: Session, table: Arm) -> Extremes:
        """The strongest and the weakest entrant, picked on other deals so that picking does not inflate their gap."""
        entrants = range(len(entrant_names(table)))
        pilot = design([table], entrant_links([0], len(entrants)))
        games = min(self.games or MOST_PILOT_GAMES, MOST_PILOT_GAMES)
        sums = session.play(pilot, games, fresh=True, label="Ranking the table")
        ranked = sorted(entrants, key=lambda entrant: as_cost(self.rules, headline_rate(sums, 0, entrant).value))
        return ranked[0], ranked[-1]

    def measure(self, session: Session) -> Measurements:
        rule_sets = [self.rules, *self.changes, *([self.combine] if isinstance(self.combine, Rules) else [])]
        arms = [Arm.mixed(rules, self.strategies) for rules in rule_sets]
        extremes = self._extremes(session, arms[0])
        if session.interrupted:
            raise KeyboardInterrupt  # no rule has been tried yet, so there is nothing to show
        numbers = list(range(len(arms)))
        groups = [numbers] if self.combine else [[0, number] for number in numbers]

        def strategy_effects(sums: Sums) -> list[Row]:
            return [row for row in effect_rows(sums, extremes) if row["strategy"] and row["diff"] is not None]

        widest = widest_in(strategy_effects, "diff")
        links = [link for group in groups for link in effect_links(arms[0], group)]
        sums = session.play(design(arms, links), self.games, self.precision, widest, label="Trying rules")
        status = [status_row(sums, arm) for arm in numbers[1:]]
        status += [
            {"rule": name, "status": "skipped", "same_deals": False, "note": why} for name, why in self.skipped.items()
        ]
        strongest, weakest = (entrant_names(arms[0])[entrant] for entrant in extremes)
        summary = {"games": sums.deals, "players": self.players, "measure": headline(self.rules)}
        summary |= {"strongest": strongest, "weakest": weakest, **all_unfinished(sums)}
        tables = {
            "effects": effect_rows(sums, extremes),
            "changes": status,
            "interactions": interaction_rows(sums, extremes) if self.combine else [],
        }
        return Measurements(summary, tables, [note for rules in self.changes for note in idle_settings(rules)])
