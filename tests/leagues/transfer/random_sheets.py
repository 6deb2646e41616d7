"""Random logs, written out in random layouts with columns that are there to mislead."""

import csv
import datetime as dt
import io
import random
from typing import NamedTuple

PEOPLE = [
    *("Ana", "Ben", "Cat", "Dev", "Eli", "Fay", "Gus", "Hal", "Inès", "Jörg", "Kai Oak"),
    *("Lu Elm", "Sam W", "Max", "Anna-Lena", "O'Neil", "Will", "Mark", "Rui", "Zoë B"),
]
DATE_STYLES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%a %B %d, %Y"]
SINGLES = [
    ("Player 1", "Player 2"),
    ("Home", "Away"),
    ("Player", "Opponent"),
    ("Spieler A", "Spieler B"),
    ("Red", "Blue"),
    ("Name", "Name"),
    ("p1_name", "p2_name"),
    ("Pelaaja", "Vastustaja"),
]
DOUBLES = [
    ("A1", "A2", "B1", "B2"),
    ("Player 1", "Player 2", "Player 3", "Player 4"),
    ("Player 1", "Player 2", "Opponent 1", "Opponent 2"),
    ("Player 1", "Player 2", "Player 1", "Player 2"),
    ("Player 1", "Partner 1", "Player 2", "Partner 2"),
    ("Player", "Partner", "Opponent", "Opponent's partner"),
    ("Team A", "", "Team B", ""),
    ("Team 1 Player 1", "Team 1 Player 2", "Team 2 Player 1", "Team 2 Player 2"),
    ("Red attack", "Red defence", "Blue attack", "Blue defence"),
    ("Home 1", "Home 2", "Away 1", "Away 2"),
    ("Ensimmäinen", "Toinen", "Kolmas", "Neljäs"),
]
SCORES = [("Score 1", "Score 2"), ("Goals A", "Goals B"), ("Pts", "Pts"), ("Maalit 1", "Maalit 2")]


class Match(NamedTuple):
    date: dt.date
    sides: list[list[str]]
    scores: list[int]

    @property
    def places(self):
        return [1 + sum(other > score for other in self.scores) for score in self.scores]

    @property
    def winners(self):
        return self.sides[self.scores.index(max(self.scores))]

    @property
    def losers(self):
        return self.sides[self.scores.index(min(self.scores))]


class RandomSheet:
    """`matches` is the truth, and `data` the file. A column is a title and a cell for each row."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.people = chance.sample(PEOPLE, chance.randint(6, 10))
        layout = chance.choice(
            [self.singles] * 3
            + [self.doubles] * 3
            + [self.row_for_each_player] * 2
            + [self.column_for_each_player, self.free_for_all_in_a_row]
        )
        self.has_titles = True
        self.rows_per_match = None
        groups = layout()
        self.rows_per_match = self.rows_per_match or [1] * len(self.matches)
        style = chance.choice(DATE_STYLES)
        dates = self.for_each_row([match.date.strftime(style) for match in self.matches])
        groups.insert(0, [(chance.choice(["Date", "Datum", "Played", "Päivä"]), dates)])
        for decoy in chance.sample(self.decoys(), chance.randint(0, 3)):
            groups.insert(chance.randint(0, len(groups)), decoy)
        self.data = self.written([column for group in groups for column in group])

    def play(self, side_size, most_sides=2):
        chance = self.chance
        self.matches = []
        day = dt.date(2025, 1, 1) + dt.timedelta(days=chance.randrange(300))
        for _ in range(chance.randint(12, 30)):
            day += dt.timedelta(days=chance.choice([0, 0, 7]))
            side_count = chance.randint(2, most_sides)
            players = chance.sample(self.people, side_count * side_size)
            sides = [players[start::side_count] for start in range(side_count)]
            scores = chance.sample(range(5, 90), side_count)
            if most_sides == 2:
                scores = chance.sample([21, chance.randrange(20)], 2)
            self.matches.append(Match(day, sides, scores))

    def column(self, title, cell):
        return title, [cell(match) for match in self.matches]

    def for_each_row(self, cells):
        counts = zip(cells, self.rows_per_match, strict=True)
        return [cell for cell, count in counts for _ in range(count)]

    def singles(self):
        self.play(side_size=1)
        first, second = self.chance.choice(SINGLES)
        return self.two_sides(
            [self.column(first, lambda match: match.sides[0][0])],
            [self.column(second, lambda match: match.sides[1][0])],
        )

    def doubles(self):
        self.play(side_size=2)
        if self.chance.random() < 0.2:
            joiner = self.chance.choice([" & ", "/", " + ", " and "])
            return self.two_sides(
                [self.column("Team 1", lambda match: joiner.join(match.sides[0]))],
                [self.column("Team 2", lambda match: joiner.join(match.sides[1]))],
            )
        columns = []
        for seat, title in enumerate(self.chance.choice(DOUBLES)):
            columns.append((title, [match.sides[seat // 2][seat % 2] for match in self.matches]))
        return self.two_sides(columns[:2], columns[2:])

    def two_sides(self, first, second):
        chance = self.chance
        titles = chance.choice(SCORES)
        own = self.column(titles[0], lambda match: match.scores[0])
        other = self.column(titles[1], lambda match: match.scores[1])
        joint = self.column("Score", lambda match: "{}-{}".format(*match.scores))
        winner = self.column("Winner", lambda match: " & ".join(match.winners))
        winners_way = self.column("Score", lambda match: f"21-{min(match.scores)}")
        outcome = self.column("Result", lambda match: "WL"[match.places[0] - 1])
        sets = self.column("Sets", lambda match: "{0}-{1} {1}-{0} {0}-{1}".format(*match.scores))
        in_order = [
            [self.column("Winner", lambda match: " & ".join(match.winners))],
            [self.column("Loser", lambda match: " & ".join(match.losers))],
        ]
        self.has_titles = chance.random() > 0.1
        ways = [
            [first, second, [own, other]],
            [[*first, own], [*second, other]],
            [[*first, own, other, *second]],
            [first, second, [joint]],
            [first, [joint], second],
            [first, second, [own, other], [winner]],
            [first, second, [sets]],
            [first, second, [outcome]],
        ]
        if self.has_titles:
            ways += [
                [first, second, [winner]],
                [first, second, [winner], [winners_way]],
                [*in_order, [winners_way]],
            ]
        return chance.choice(ways)

    def row_for_each_player(self):
        self.play(side_size=1, most_sides=5)
        self.rows_per_match = [len(match.sides) for match in self.matches]
        ids = self.for_each_row(range(1, len(self.matches) + 1))
        names = [side[0] for match in self.matches for side in match.sides]
        scores = [score for match in self.matches for score in match.scores]
        places = [place for match in self.matches for place in match.places]
        bonuses = [self.chance.randrange(score) for score in scores]
        choice = self.chance.choice
        results = choice(
            [
                [(choice(["Score", "Points", "VP", "Pisteet"]), scores)],
                [(choice(["Place", "Pos", "Rank"]), places)],
                [("Score", scores), ("Place", places)],
                [("Bonus points", bonuses), ("Total", scores)],
            ]
        )
        return [
            [(choice(["Game", "Match", "game_id", "Race"]), ids)],
            [(choice(["Player", "Name", "Spieler"]), names)],
            results,
        ]

    def column_for_each_player(self):
        self.play(side_size=1, most_sides=5)
        columns = []
        for person in self.people:
            cells = []
            for match in self.matches:
                playing = [person] in match.sides
                cells.append(match.scores[match.sides.index([person])] if playing else "")
            columns.append((person, cells))
        if self.chance.random() < 0.3:
            return [columns, [self.column("Winner", lambda match: match.winners[0])]]
        return [columns]

    def free_for_all_in_a_row(self):
        self.play(side_size=1, most_sides=4)
        columns = []
        for seat in range(4):
            seated = [seat < len(match.sides) and match for match in self.matches]
            names = [match.sides[seat][0] if match else "" for match in seated]
            scores = [match.scores[seat] if match else "" for match in seated]
            columns += [(f"Player {seat + 1}", names), (f"Score {seat + 1}", scores)]
        return [columns]

    def decoys(self):
        chance = self.chance

        def per_match(title, cell):
            return title, self.for_each_row([cell(match) for match in self.matches])

        def bystander(match):
            playing = [player for side in match.sides for player in side]
            return chance.choice([person for person in self.people if person not in playing])

        def pair(title, cell):
            return [per_match(f"{title} 1", cell), per_match(f"{title} 2", cell)]

        return [
            pair("Elo", lambda _: chance.randint(1300, 1700)),
            pair("Odds", lambda _: round(chance.uniform(1.1, 4), 2)),
            pair("Half time", lambda _: chance.randrange(11)),
            [per_match("Court", lambda _: chance.randint(1, 4))],
            [per_match("Minutes", lambda _: chance.randint(10, 60))],
            [per_match("Yleisö", lambda _: chance.randint(100, 300))],
            [per_match("Referee", bystander)],
            [per_match("Entered by", lambda match: chance.choice(match.sides)[0])],
            [per_match("Venue", lambda _: chance.choice(["Hall", "Annexe", "Pub"]))],
            [per_match("Sää", lambda _: chance.choice(["Sunny", "Wet", "Windy"]))],
            [per_match("Paid", lambda _: chance.choice(["yes", "no"]))],
            [per_match("Notes", lambda _: chance.choice(["", "", "Close, 20-20", "Rematch"]))],
        ]

    def written(self, columns):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.chance.choice(",,;\t"))
        if self.chance.random() < 0.2:
            writer.writerows([["Tuesday club results"], []])
        if self.has_titles:
            writer.writerow(title for title, _ in columns)
        rows = list(zip(*(cells for _, cells in columns), strict=True))
        is_one_a_row = len(rows) == len(self.matches)
        spans_days = self.matches[0].date != self.matches[-1].date
        if is_one_a_row and spans_days and self.chance.random() < 0.2:
            rows.reverse()
        writer.writerows(rows)
        return text.getvalue().encode()
