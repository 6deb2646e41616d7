"""What headers and result cells say, in the main European languages, without accents."""


def _words(text: str) -> frozenset[str]:
    """An underscore stands for a space within a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


HEADERS = {
    "date": _words(
        "date datum fecha data dato day tag dia jour giorno dag when timestamp ts epoch created "
        "datetime played pvm дата"
    ),
    "time": _words("time uhrzeit zeit heure hora ora tijd tid godzina kickoff время"),
    "player": _words(
        "player players p spieler spielerin joueur joueurs joueuse jugador jugadores jugadora "
        "giocatore speler jogador gracz zawodnik spelare spiller pelaaja hrac игрок name names nom "
        "nombre nome naam namn navn nimi имя driver pilot racer runner member members mitglied "
        "participant teilnehmer competitor entrant teammate partner partenaire companero "
        "compagno parceiro "
        "challenged opponents opp goalie goalkeeper keeper striker forward sturm abwehr opponent "
        "gegner adversaire rival oponente avversario tegenstander adversario przeciwnik challenger "
        "defender attack attacker defence defense offence offense front back"
    ),
    "given": _words("firstname forename given vorname prenom voornaam imie"),
    "surname": _words(
        "lastname surname family nachname apellido apellidos cognome achternaam nazwisko"
    ),
    "team": _words(
        "team t side pair mannschaft doppel equipe equipo pareja squadra ploeg equipa druzyna lag "
        "команда"
    ),
    "score": _words(
        "score scores scored s goals goal tore buts goles tantos gol gols reti golos bramki mal "
        "doelpunten legs frames racks strokes hg ag fthg ftag gf ga for against"
    ),
    "points": _words(
        "points point pts punkte puntos punti punten pontos punkty poang poeng pisteet body очки "
        "vp profit +/-"
    ),
    "total": _words("total totals tot totale totaal gesamt sum summe"),
    "result": _words(
        "result results res outcome ft ftr ergebnis resultat resultado marcador risultato "
        "punteggio uitslag resultaat placar wynik tulos vysledek результат счет"
    ),
    "set": _words("set sets frame leg satz satze manche manches parziale tiebreak tb"),
    "winner": _words(
        "winner winners victoire victoria sieg won winning win wins w victor sieger gewinner "
        "vainqueur gagnant gagnants ganador ganadores vincitore winnaar vencedor zwyciezca vinnare "
        "vinder voittaja vitez победитель"
    ),
    "loser": _words(
        "loser losers looser loss losses lost losing l verlierer perdant perdants perdedor "
        "perdedores perdente sconfitto verliezer przegrany forlorare taber проигравший"
    ),
    "place": _words(
        "place position pos rank finish finishing placing platz platzierung rang classement puesto "
        "posicion posizione plaats lugar miejsce место"
    ),
    "game": _words(
        "game games g spiele jeux boardgame spiel jeu juego gioco spel jogo gra discipline "
        "disziplin игра"
    ),
    "match": _words(
        "# match id race round heat session play partie partida partido partita runde rennen "
        "wedstrijd no nr number"
    ),
    "weight": _words("weight multiplier gewicht gewichtung poids coefficient peso waga"),
    "neutral": _words("neutral neutre neutro neutraal"),
    "note": _words(
        "note notes comment comments remark remarks notiz bemerkung kommentar remarque commentaire "
        "nota notas comentario opmerking uwagi"
    ),
    "rating": _words(
        "rating ratings elo rtg dwz ttr qttr lpz grade wertung cote starting start initial рейтинг"
    ),
    "born": _words(
        "born birth birthday dob geburtsjahr geburtsdatum jahrgang naissance nacimiento nascita"
    ),
    "other": _words(
        "diff difference margin delta change prob probability odds expected ht half halbzeit hthg "
        "htag htr seed age referee umpire venue city country club tournament event season year "
        "attendance court table board duration minutes email phone handicap hcp week location "
        "track map course cup division league count by scorer witness host arbiter marker ref "
        "schiedsrichter arbitre arbitro fee paid avg average mean best corners shots cards fouls "
        "pens penalties rounds turns pot stake mins logged entered recorded"
    ),
    "status": _words(
        "status state termination ending ended retired retirement forfeit walkover estado statut "
        "stato"
    ),
    "tags": _words(
        "tags group groups class classes department dept section squad category house homeroom "
        "gruppe klasse abteilung groupe classe grupo clase departamento gruppo groep klas afdeling"
    ),
    "draw": _words("draw drawn tie tied remis unentschieden empate pareggio"),
}
FILLER = _words("of the de du des del della der die von van full final id my your our their")

HOME = _words("home heim heimmannschaft domicile local locale casa thuis gospodarz hemma hg fthg")
AWAY = _words(
    "away visitor visitors guest gast gastmannschaft auswarts exterieur visiteur visitante ospite "
    "trasferta uit fora gosc borta ag ftag"
)
WHITE = _words("white weiss blanc blancs blancas bianco wit brancas biale vit белые")
BLACK = _words("black schwarz noir noirs negras nero zwart pretas czarne svart черные")
OPPONENT = _words(
    "opponent opp gegner adversaire rival oponente avversario tegenstander adversario przeciwnik "
    "against"
)
PARTNER = _words("partner teammate partenaire companero compagno parceiro")
POSITIONS = _words(
    "attack attacker defence defense defender offence offense front back goalie goalkeeper keeper "
    "striker forward sturm abwehr"
)
SET_TALLIES = _words("sets satze manches")
FINISHERS = _words("first second third fourth fifth sixth last gold silver bronze")
COLOURS = _words(
    "red blue green yellow rot blau rouge bleu rojo azul rosso blu rood blauw left right orange "
    "purple"
)
ORDINALS = {
    **dict.fromkeys(["first", "one", "a"], "1"),
    **dict.fromkeys(["second", "two", "b"], "2"),
    **dict.fromkeys(["third", "three", "c"], "3"),
    **dict.fromkeys(["fourth", "four", "d"], "4"),
    **dict.fromkeys(["fifth", "e"], "5"),
    **dict.fromkeys(["sixth", "f"], "6"),
}

DRAWS = _words(
    "draw drawn drew drew_with tie tied d t x = remis unentschieden nul match_nul egalite empate "
    "tablas pareggio patta gelijk gelijkspel remise oavgjort ничья"
)
WINS = _words(
    "w beat beats bt def def. defeated win won winner victory sieg gewonnen victoire gagne "
    "victoria ganado vittoria winst true yes"
)
LOSSES = _words(
    "l lost_to loses_to loss lost lose loser defeat niederlage verloren defaite perdu derrota "
    "perdido sconfitta verlies false no"
)
YES = _words("true yes y 1 x ja oui si sim wahr vrai neutral")
TICKS = _words("x ✓ ✔ ✔️ ✅ 🏆")
DITTO_MARKS = _words("\" '' ” 〃")
DITTO = DITTO_MARKS | {"ditto"}
NO = _words("false no n 0 nein non nao falsch faux")
YES_OR_NO = _words("yes no true false")
NOTHING = _words("- -- --- – — -:- -_:_- -_-_- ? n/a na none null nan unrated vs vs. :")
NOT_PLAYED = _words(
    "* tbd tba tbc p-p ppd postponed cancelled canceled abandoned unplayed not_played void "
    "scheduled abgesagt verlegt annule reporte aplazado rinviata afgelast"
)
# Phrases that a note may hold among other words.
NOT_YET_PLAYED = _words(
    "not_played not_yet unplayed to_play to_be_played postponed cancelled canceled scheduled "
    "upcoming pending tbd tba tbc nicht_gespielt abgesagt verlegt annule reporte aplazado"
)
FORFEITS = _words(
    "w/o w.o. w.o wo walkover walk-over forfeit forfeited default ff kampflos forfait no_show "
    "no-show +- -+ +/- -/+ +:- -:+ +_- -_+ +_-_- -_-_+ 1f-0f 0f-1f 0f-0f"
)
DOUBLE_FORFEITS = _words("-/- 0f-0f double_forfeit double_default double_walkover double_w/o")
# What a column of endings may say, besides the marks that can follow a score and our own codes.
PLAYED_OUT = _words("completed complete finished normal")
BYES = _words("bye (bye) -bye- freilos spielfrei exempt descansa riposo vrij")
PLACEHOLDERS = _words(
    "void tbd tba tbc ? ?? ??? n/a nn n.n. unknown none null dummy xxx #n/a #ref! #name? #value!"
)
NON_FINISHERS = _words("dnf dsq dq nc ret ret. retd retd. ret'd rtd retired otl disqualified")
NON_STARTERS = _words("dns dnq dnpq dnp ex wd absent")
TOTALS = _words("total totals sum summe gesamt totale totaal average")

MONTHS = (
    "jan january januar janner janvier janv enero ene gennaio gen januari janeiro stycznia",
    "feb february februar fevrier fevr fev febrero febbraio februari fevereiro lutego",
    "mar march marz mrz mars marzo maart mrt marco marts marca",
    "apr april avril avr abril abr aprile kwietnia",
    "may mai mayo maggio mag mei maio maj maja",
    "jun june juni juin junio giugno giu junho czerwca",
    "jul july juli juillet juil julio luglio lug julho lipca",
    "aug august aout agosto ago augustus augusti sierpnia",
    "sep sept september septembre septiembre settembre set setembro wrzesnia",
    "oct october oktober okt octobre octubre ottobre ott outubro out pazdziernika",
    "nov november novembre noviembre novembro listopada",
    "dec december dezember dez decembre diciembre dic dicembre dezembro grudnia",
)
