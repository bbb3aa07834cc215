"""Four Kings with foresight, through the real program: orderings, whole deals and `solve`."""
import h5py
import pytest

from harness import JOBS, ORDERINGS, data_lines

REFERENCE = JOBS / "four-kings-omniscient.toml"
RANKS = "A23456789TJQK"
ARTICLE_DEAL = " ".join(rank for rank in RANKS[1:] + "A" for _ in range(4))
SMALL = ["--goals", "A 6 Q 3", "--work", "K9AKJT9KJ7T / 583TA26J / K77Q4T57A843852"]
SMALL_JOB = """game = "four-kings"
[position]
goals = ["A", "6", "Q", "3"]
work = ["K 9 A K J T 9 K J 7 T", "5 8 3 T A 2 6 J", "K 7 7 Q 4 T 5 7 A 8 4 3 8 5 2"]
"""


def run(patience, job, *settings):
    flags = [word for setting in settings for word in ("--set", setting)]
    return patience.json("run", job, "-o", "out.h5", "--force", *flags)


def known_deals(piles):
    rows = [line.split("\t") for line in data_lines("four-kings-deals.tsv")[1:]]
    return [(verdict, stock) for count, verdict, stock in rows if count == str(piles)]


@pytest.mark.parametrize("job, name, starts", [(REFERENCE, "reference", "6 Q Q"), (ORDERINGS, "neighbour", "6 J 9")])
def test_the_lost_orderings_are_the_known_ones_and_are_proved_again(patience, job, name, starts):
    known = [line for line in data_lines(f"four-kings-{name}-lost.txt") if line.startswith(starts)]
    totals = run(patience, job, f"orderings.starts={starts}")
    assert (totals["lost"], totals["unknown"]) == (len(known), 0)
    listed = patience("query", "out.h5", "--verdict", "lost").stdout
    assert all(ordering in listed for ordering in known)
    assert patience.json("verify", "out.h5", "--strict")["losses_reproved"] == len(known)


def test_the_authors_sample_never_loses_on_the_reference_but_does_on_the_neighbour(patience):
    sample = JOBS / "four-kings-sample.toml"
    totals = run(patience, sample)
    assert (totals["total"], totals["won"]) == (25_200, 25_200)
    assert run(patience, sample, "position.work=KKQKJK4J/T975JAT62A583/87T7T7")["lost"] == 33


def test_every_result_for_the_reference_says_that_it_is_a_reconstruction(patience):
    patience.write("job.toml", SMALL_JOB)
    assert "reconstruction" in patience("run", REFERENCE, "-o", "out.h5", "--set", "orderings.range=0-9").stdout
    assert "reconstruction" in patience("solve", "--goals", "4898", "--work", "JT778583,KKQKAJTK,945T6AJ27T72",
                                        "--ordering", 0).stdout
    assert "reconstruction" not in patience("run", "job.toml", "-o", "small.h5").stdout


def test_stipulations_and_moves_narrow_a_sweep_and_survive_in_its_file(patience):
    patience.write("free.toml", SMALL_JOB)
    patience.write("bound.toml", SMALL_JOB + '[[stipulate]]\nturned = "9"\ngoes_to = "W3"\n'
                                             '[[stipulate]]\ncard = "W2:J"\ngoes_to = "G4"\n')
    assert run(patience, "free.toml")["lost"] == 90
    lost = run(patience, "bound.toml")["lost"]
    assert lost > 90
    assert patience.json("verify", "out.h5", "--strict")["losses_reproved"] == lost
    assert run(patience, "free.toml", "position.play=2-G1")["total"] == 120
    assert patience.json("verify", "out.h5", "--strict")["unchecked"] == 0


def test_bare_h5py_decodes_a_witness_as_the_docs_say(patience):
    stock = known_deals(3)[0][1]
    patience.write("deals.txt", stock)
    patience.write("job.toml", 'game = "four-kings"\n[deals]\nfile = "deals.txt"\n')
    run(patience, "job.toml")
    with h5py.File(patience.folder / "out.h5") as file:
        start = int(file["chunks/witness_start"][0]) + int(file["results/witness"][0])
        witness = file["witnesses/bytes"][start + 2:start + 2 + 52].tolist()

    heights, steps = [0] * 4, []
    for code in witness:
        goal, pile, copy = code % 4, code % 48 // 4, code // 48
        heights[goal] += 1
        steps.append(((RANKS[((goal + 1) * heights[goal] - 1) % 13], copy), pile))
    ranks = stock.split()
    to_turn = [(rank, ranks[:place + 1].count(rank)) for place, rank in enumerate(ranks)]
    piles = [[], [], []]
    for card, pile in steps:
        while card in to_turn:
            piles[dict(steps)[to_turn[0]]].append(to_turn.pop(0))
        assert piles[pile].pop() == card
    assert heights == [13] * 4


@pytest.mark.parametrize("piles", [2, 3])
def test_the_known_whole_deals_get_their_verdicts(patience, piles):
    # Two-pile deals take half a second each, so only the first four are tried; one of them is lost.
    deals = known_deals(piles)[:4 if piles == 2 else None]
    patience.write("deals.txt", "Known deals\r\n" + "\r\n".join(stock for _, stock in deals))
    patience.write("job.toml", f'game = "four-kings"\n[rules]\nwork_piles = {piles}\n[deals]\nfile = "deals.txt"\n')
    run(patience, "job.toml")
    with h5py.File(patience.folder / "out.h5") as file:
        assert [["lost", "won"][verdict] for verdict in file["results/verdict"]] == [verdict for verdict, _ in deals]
    assert patience.json("verify", "out.h5")["wins_replayed"] == sum(verdict == "won" for verdict, _ in deals)


@pytest.mark.parametrize("game, piles, won", [("calculation", 4, 20), ("four-kings", 12, 20), ("calculation", 1, 0)])
def test_seeds_are_solved_and_verified(patience, game, piles, won):
    patience.write("job.toml", f'game = "{game}"\n[rules]\nwork_piles = {piles}\n[seeds]\nrange = "0-19"\n')
    totals = run(patience, "job.toml")
    assert (totals["won"], totals["unknown"]) == (won, 0)
    assert patience.json("verify", "out.h5", "--strict")["unchecked"] == 0
    solved = patience.json("solve", "job.toml", "--seed", 7)
    assert solved["position"]["stock"] in patience("query", "out.h5", "--unit", 7).stdout


def test_the_articles_order_is_lost_with_eleven_piles_and_won_with_twelve(patience):
    assert "need 12 work piles" in patience("solve", "-", "--work-piles", 11, stdin=ARTICLE_DEAL).stdout
    assert patience.json("solve", "-", "--work-piles", 12, stdin=ARTICLE_DEAL)["verdict"] == "won"


def test_the_moves_of_a_solution_can_be_played_back(patience):
    stock = ["--stock", "2 6 Q J Q 9 Q A 9 3 5 5"]
    moves = patience.json("solve", REFERENCE, *stock)["moves"]
    assert patience.json("solve", REFERENCE, *stock, "--play", " ".join(moves[:9]))["verdict"] == "won"
    assert "every card is on a goal" in patience("solve", REFERENCE, *stock, "--play", " ".join(moves)).stdout
    assert patience("solve", REFERENCE, *stock, "--diagrams").stdout.count("  W1  ") == 13


def test_solve_says_unknown_when_its_nodes_run_out(patience):
    answer = patience.json("solve", "--game", "four-kings", "--seed", 1, "--set", "limits.nodes=3")
    assert (answer["verdict"], answer["moves"]) == ("unknown", [])


@pytest.mark.parametrize("flags, words", [
    (SMALL, "needs the order of the residue, 2 5 6 9 J Q"),
    (SMALL + ["--stock", "2569JK"], "too many: K; missing: Q"),
    (SMALL + ["--stock", "2569JQ", "--play", "5-W1"], "move 1, 5-W1, is illegal: the next card of the stock is a Two"),
    (SMALL + ["--ordering", 0, "--play", "W1-G1"], "G1 needs a Two next, not a Ten"),
    (SMALL + ["--ordering", 720], "719"),
    (SMALL + ["--seed", 1], "a seed gives a whole deal"),
    (["--seed", 1, "--stock", ARTICLE_DEAL], "in one way"),
])
def test_solve_refuses_with_the_cause(patience, flags, words):
    assert words in patience.refusal("solve", "--game", "four-kings", *flags)


@pytest.mark.parametrize("job, line, words", [
    (SMALL_JOB.replace("5 8 3", "K 8 3"), 4, "there are 5 Kings"),
    (SMALL_JOB.replace('"6"', '"X"'), 3, "'X' is not a rank"),
    (SMALL_JOB + 'residue = "2 5 6 9 J J"', 5, "too many: J; missing: Q"),
    (SMALL_JOB + 'resdue = "2"', 5, "did you mean"),
    (SMALL_JOB + '[orderings]\nrange = "9-1"', 6, "reversed"),
    (SMALL_JOB + '[orderings]\nrange = ""', 6, "empty"),
    (SMALL_JOB + '[orderings]\nrange = "0-720"', 6, "numbered from 0 to 719"),
    (SMALL_JOB + '[orderings]\nstarts = "K"', 6, "the residue, 2 5 6 9 J Q, has 0"),
    (SMALL_JOB + '[orderings]\nstarts = "2"\nends = "2"', 5, "no ordering meets"),
    (SMALL_JOB + '[[stipulate]]\ncard = "W2:K"\ngoes_to = "G1"', 6, "W2 holds no King"),
    (SMALL_JOB + '[[stipulate]]\nturned = "9"\ngoes_to = "W4"', 7, "there is no W4"),
    (SMALL_JOB + '[[stipulate]]\nturned = "9"', 5, "goes_to"),
    (SMALL_JOB + '[seeds]\nrange = "0-9"', 2, "cannot have a position"),
    ('game = "four-kings"\n[position]\ngoals = "A 2 3 4"\nwork = ["K", "", ""]', 4, "more than 2^64 orderings"),
])
def test_a_bad_job_is_refused_at_its_line(patience, job, line, words):
    patience.write("job.toml", job)
    message = patience.refusal("run", "job.toml", "-o", "out.h5")
    assert f"job.toml:{line}:" in message and words in message
    assert not (patience.folder / "out.h5").exists()
