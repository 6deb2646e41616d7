from tests.helpers import play, ratings, standings


def test_singles_and_doubles_boards_come_from_the_same_log(league, olga):
    play(league, "Ana", "Ben")
    play(league, "Ben+Cat", "Ana+Dev")
    saved = olga.open(league.url("boards")).press("Save", {"Singles": True, "Doubles": True})
    leaderboard = saved.follow("Leaderboard")
    assert standings(leaderboard.follow("Singles")) == {"Ana": ("1", 1516), "Ben": ("2", 1484)}
    assert standings(leaderboard.follow("Doubles"))["Ben"] == ("1", 1516)


def test_each_game_has_a_board_and_its_own_scoring_direction(league, olga):
    adding = olga.open(league.url("boards")).follow("Add a game")
    adding.reload().press("Save the game", {"name": "Golf", "lowest_wins": True})
    adding.reload().press("Save the game", {"name": "Darts"})
    assert "already a game" in adding.press("Save the game", {"name": "golf"}).text
    golf, darts = league.boards.filter(kind="game")
    removing = olga.open(league.url("edit_game", golf.pk))
    for game in golf, darts:
        fields = {"p0_0": "Ana", "p1_0": "Ben", "score0": 70, "score1": 80, "game": game.pk}
        olga.open(league.url("log")).press("Save", fields)
    assert (ratings(league, golf)["Ana"], ratings(league, darts)["Ana"]) == (1516, 1484)
    assert "has matches" in removing.press("Remove it").text
