"""What does this house rule change?"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...errors import InputError
from ...sim.files import names_a_file
from ...sim.kernel import codes
from ...sim.kernel.codes import Measure
from ...sim.rule_sheet import idle_settings
from ...sim.rulebook import HouseRules, RulesLike, house_rules, load_rules, presets
from ...sim.rules import Rules, check_seats, pack_of
from ...sim.words import listed, read_name
from ...strategies.lowering import lower
from ..arms import Arm, Link, design
from ..estimates import MISSING, Figure, Sums, total
from ..inputs import MAX_STRATEGIES, USUAL_PLAYERS, Count, Strategies, as_items, read_effort, read_lineup, read_players
from ..rates import (
    LENGTHS,
    all_unfinished,
    as_cost,
    entrant_links,
    entrant_rates,
    headline,
    headline_rate,
    names_losers,
)
from ..session import Session
from ..study import Experiment, Figures, Row

USUAL_GAMES = 400_000
MOST_PILOT_GAMES = 50_000
_OPTIONAL_MOVES = {
    "voluntary_pickup": (codes.USED_VOLUNTARY_PICKUP, "picks up by choice"),
    "chance": (codes.USED_CHANCE, "takes a chance card"),
    "drawn_match": (codes.USED_DRAWN_MATCH, "adds a drawn match"),
    "sequence": (codes.USED_SEQUENCE, "lays a sequence"),
    "hand_with_face_up": (codes.USED_HAND_WITH_FACE_UP, "lays hand and face-up cards together"),
}

Measures = dict[tuple[str, str | None], Figure]  # by measure and strategy


class Impact(Experiment):
    kind = "impact"

    def __init__(
        self,
        changes: RulesLike | Iterable[RulesLike] = (),
        *,
        combine: bool | RulesLike = False,
        players: Count = USUAL_PLAYERS,
        rules: RulesLike = "classic",
        with_: HouseRules = (),
        strategies: Strategies | None = None,
        games: Count | None = None,
        precision: Count | None = None,
        skipped: Mapping[str, str] | None = None,
    ) -> None:
        self.rules = load_rules(rules, with_)
        self.players = read_players(players, self.rules)
        self.strategies = read_lineup(strategies, self.players)
        self.games, self.precision = read_effort(games, precision, USUAL_GAMES, self.strategies)
        items = [self._named(item) for item in as_items(changes)]
        if combine is True and (
            len(items) < 2 or not all(isinstance(item, str) and item in house_rules() for item in items)
        ):
            raise InputError(
                "--combine needs two or more named house rules, as in `sim impact seven-lower eight-skips`"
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
                raise InputError(f"--combine is left with fewer than two rules: {'; '.join(self.skipped.values())}")
            self.combine = replace(load_rules(self.rules, names), name=" + ".join(names)[:200])
            check_seats(self.combine, self.players)

    @staticmethod
    def _named(item: object) -> RulesLike:
        is_name = isinstance(item, str) and not names_a_file(item)
        return read_name(item, [*house_rules(), *presets()], "house rule or preset") if is_name else item  # type: ignore[return-value]

    def _add_change(self, item: RulesLike) -> None:
        """A file that cannot be read is an error; a rule that does not fit this table is only skipped."""
        whole = None if isinstance(item, str) and item in house_rules() else load_rules(item)
        name = whole.name if whole else str(item)
        if any(change.name == name for change in self.changes):
            raise InputError(f"two of the rule sets are called {name}; drop one or give it another name")
        try:
            changed = whole or replace(load_rules(self.rules, name), name=name)
            check_seats(changed, self.players)
            for strategy in self.strategies:
                lower(strategy, changed)
            if changed == self.rules:
                raise InputError(f"it is already so under {self.rules.name}")
        except InputError as error:
            self.skipped[name] = str(error)
        else:
            self.changes.append(changed)

    @property
    def _names(self) -> list[str]:
        return [strategy.name for strategy in dict.fromkeys(self.strategies)]

    def _links(self, arms: list[int]) -> list[Link]:
        dealer = self.players - 1
        alone = Measure.OFFSET_LOST, Measure.OFFSET_WON, Measure.SEAT_LOST + dealer, Measure.SEAT_WON + dealer
        families = LENGTHS[:3], range(Measure.POOR, Measure.RICH_WON + 1), *([measure] for measure in alone)
        return entrant_links(arms, len(self._names)) + [Link(arms, family) for family in families]

    def _extremes(self, session: Session) -> tuple[int, int]:
        """The strongest and the weakest entrant, picked on other deals so that picking does not inflate their gap."""
        pilot = design([Arm.mixed(self.rules, self.strategies)], entrant_links([0], len(self._names)))
        sums = session.play(pilot, min(self.games or MOST_PILOT_GAMES, MOST_PILOT_GAMES), fresh=True)
        ranked = sorted(range(len(self._names)), key=lambda e: as_cost(self.rules, headline_rate(sums, 0, e).value))
        return ranked[0], ranked[-1]

    def _measures(self, sums: Sums, arm: int, extremes: tuple[int, int], *, with_wins: bool) -> Measures:
        rates = [entrant_rates(sums, arm, entrant) for entrant in range(len(self._names))]
        found: Measures = {(key, name): rates[e][key] for key in rates[0] for e, name in enumerate(self._names)}
        strongest, weakest, dealer = *extremes, self.players - 1

        def luck(poor: int, rich: int) -> Figure:
            return sums.ratio(arm, poor, Measure.POOR, (0, 1)) - sums.ratio(arm, rich, Measure.RICH, (0, 1))

        losing = {
            "skill_gap": rates[weakest]["loss_rate"] - rates[strongest]["loss_rate"],
            "leader_loss_rate": sums.rate(arm, Measure.OFFSET_LOST),
            "dealer_loss_rate": sums.rate(arm, Measure.SEAT_LOST + dealer),
            "luck": luck(Measure.POOR_LOST, Measure.RICH_LOST),
        }
        winning = {
            "win_skill_gap": rates[strongest]["win_rate"] - rates[weakest]["win_rate"],
            "leader_win_rate": sums.rate(arm, Measure.OFFSET_WON),
            "dealer_win_rate": sums.rate(arm, Measure.SEAT_WON + dealer),
            "win_luck": luck(Measure.POOR_WON, Measure.RICH_WON) * -1,
        }
        whole_table = losing if names_losers(sums.design.arms[arm].rules) else dict.fromkeys(losing, MISSING)
        whole_table |= (winning if with_wins else {}) | {
            "mean_turns": sums.ratio(arm, Measure.TURNS, Measure.FINISHED),
            "mean_pickups": sums.ratio(arm, Measure.PICKUPS, Measure.FINISHED),
            "unfinished_rate": Figure(1, {}, (1, 1)) - sums.rate(arm, Measure.FINISHED),
        }
        return found | {(key, None): figure for key, figure in whole_table.items()}

    def _effect_rows(self, sums: Sums, extremes: tuple[int, int]) -> tuple[list[Row], list[Row]]:
        """Each rule against the base, and the combination against the sum of its parts."""
        arms = sums.design.arms
        with_wins = [not (names_losers(self.rules) and names_losers(arm.rules)) for arm in arms]
        base, *changed = (
            self._measures(sums, arm, extremes, with_wins=any(with_wins) if not arm else with_wins[arm])
            for arm in range(len(arms))
        )
        comparisons = sum(
            not math.isnan((figure - base[key]).value) for each in changed for key, figure in each.items()
        )
        effects = [
            {"rule": arm.rules.name, "measure": key[0], "strategy": key[1]}
            | sums.estimate(base[key]).columns("base")
            | sums.estimate(figure).columns("value")
            | sums.estimate(figure - base[key], comparisons).columns("diff")
            for arm, measures in zip(arms[1:], changed, strict=True)
            for key, figure in measures.items()
        ]
        interactions = []
        shared = [key for key in base if all(key in each for each in changed)] if self.combine else []
        for key in shared:
            *singles, together = (each[key] - base[key] for each in changed)
            interactions.append(
                {"rule": arms[-1].rules.name, "measure": key[0], "strategy": key[1]}
                | sums.estimate(together, len(shared)).columns("together")
                | sums.estimate(total(singles), len(shared)).columns("sum")
                | sums.estimate(together - total(singles), len(shared)).columns("diff")
            )
        return effects, interactions

    def _rule_row(self, sums: Sums, arm: int) -> Row:
        rules = sums.design.arms[arm].rules
        uses = sums.counters(0).sum(axis=0) + sums.counters(arm).sum(axis=0)
        idle = [
            phrase
            for setting, (counter, phrase) in _OPTIONAL_MOVES.items()
            if getattr(rules, setting) != getattr(self.rules, setting) and not uses[counter]
        ]
        traces = [Measure.TURNS, *(Measure.LOST + entrant for entrant in range(len(self._names)))]
        differences = [sums.rate(arm, measure) - sums.rate(0, measure) for measure in traces]
        unused = not any(difference.value or sums.variance(difference) for difference in differences)
        note = f"no strategy at this table ever {listed(idle, 'or')}" if idle else None
        if unused:
            note = f"{note or 'no strategy at this table used it'}, so every game went as before"
        same_deals = pack_of(rules) == pack_of(self.rules)
        return {
            "rule": rules.name,
            "status": "unused" if unused else "measured",
            "same_deals": same_deals,
            "note": note,
        }

    def conduct(self, session: Session) -> Figures:
        extremes = self._extremes(session)
        if session.interrupted:
            raise KeyboardInterrupt
        rule_sets = [self.rules, *self.changes, *([self.combine] if isinstance(self.combine, Rules) else [])]
        numbers = list(range(len(rule_sets)))
        groups = [numbers] if self.combine else [[0, number] for number in numbers]

        def widest(sums: Sums) -> float:
            rows = [row for row in self._effect_rows(sums, extremes)[0] if row["strategy"] and row["diff"] is not None]
            return max((row["diff_high"] - row["diff_low"] for row in rows), default=0) / 2

        sums = session.play(
            design(
                [Arm.mixed(rules, self.strategies) for rules in rule_sets],
                [link for group in groups for link in self._links(group)],
            ),
            self.games,
            self.precision,
            widest,
            label="Trying rules",
        )
        effects, interactions = self._effect_rows(sums, extremes)
        status = [self._rule_row(sums, arm) for arm in numbers[1:]]
        status += [
            {"rule": name, "status": "skipped", "same_deals": False, "note": why} for name, why in self.skipped.items()
        ]
        summary = {"games": sums.deals, "players": self.players, "measure": headline(self.rules)}
        summary |= {"strongest": self._names[extremes[0]], "weakest": self._names[extremes[1]], **all_unfinished(sums)}
        notes = [note for rules in self.changes for note in idle_settings(rules)]
        return Figures(summary, {"effects": effects, "changes": status, "interactions": interactions}, notes)
