import doctest
import json
import pickle
import re

import pytest
import truthlink
from conftest import EASY, EXOCET, FATA_MORGANA, MIDDLING, ROOT, command

UNMET = EXOCET.replace("r4c2<>24", "r1c1<>2")


@pytest.mark.parametrize(
    ("job", "text", "options"),
    [
        ("search", FATA_MORGANA, {"max_truths": 11, "in_words": True}),
        ("search", FATA_MORGANA, {"max_truths": 11, "digits": 136}),
        ("search", MIDDLING, {"after": "basics", "max_truths": 8, "post": "markdown"}),
        ("search", FATA_MORGANA, {"target": "2r4c2", "with_": "5N46", "max_truths": 11}),
        ("verify", EXOCET, {"explain": True}),
        ("verify", EXOCET, {"assume": "r5c4=1"}),
        ("verify", EXOCET, {"notation": "xsudo"}),
        ("verify", UNMET, {}),
        ("hint", EASY, {"level": 2}),
        ("hint", EASY.replace("53.", "531"), {}),
        ("hint", MIDDLING, {"techniques": "no-uniqueness", "cell": "r5c5", "level": 4}),
        ("search", MIDDLING, {"techniques": "basics,aic"}),
        ("solve", MIDDLING, {"easiest": True}),
        (
            "solve",
            "." * 38 + "1" + "." * 12 + "2" + "." * 29,
            {"rules": "anti-knight,anti-king,non-consecutive"},
        ),
        ("search", ".Cage~3~R1C1~R1C2", {"target": "1r1c3"}),
        ("solve", MIDDLING, {"virtual": "uniqueness,guardians"}),
    ],
)
def test_a_report_is_what_the_command_prints(job, text, options):
    flags = [f"--{name.strip('_').replace('_', '-')}={value}" for name, value in options.items()]
    flags = [flag.removesuffix("=True") for flag in flags]
    report = getattr(truthlink, job)(text, **options)
    assert str(report) == command(job, text, *flags)
    assert report.to_dict() == json.loads(command(job, text, *flags, "--json"))


def test_advice_names_options_as_python_spells_them():
    text = str(truthlink.search(FATA_MORGANA, max_truths=3, finish="singles", with_="5N4"))
    assert '`finish="basics"`' in text
    assert "`with_`" in text


def test_keys_are_attributes_at_any_depth():
    report = truthlink.verify(EXOCET, in_words=True)
    assert (report.name, report.eliminations[0].candidate, report.steps) == ("Exocet", "r4c2<>2", None)
    assert report.argument[0].from_ == report["argument"][0]["from"] != []
    assert "permutations" in dir(report)
    assert type(report.to_dict()["eliminations"][0]) is dict
    with pytest.raises(AttributeError, match="hold"):
        _ = report.hold


def test_a_logic_that_fails_is_false_and_its_picture_warns():
    assert truthlink.verify(EXOCET)
    assert not truthlink.verify(UNMET)
    with pytest.warns(truthlink.InputWarning, match="not proved: r1c1<>2") as caught:
        assert not truthlink.draw(UNMET).holds
    assert caught[0].filename == __file__


def test_a_found_logic_is_verified_drawn_and_pickled():
    report = pickle.loads(pickle.dumps(truthlink.search(FATA_MORGANA, max_truths=11)))
    assert truthlink.verify(report.logics[0], position=report.position).permutations == 96
    assert truthlink.verify(report.ron(0)).permutations == 96
    assert 'data-eliminated="r4c2=2"' in report._repr_svg_()
    assert re.fullmatch(r"<img [^<>]*><pre>[^<>]*r4c2&lt;&gt;24[^<>]*</pre>", report._repr_html_())


def test_a_hint_shows_no_picture_that_gives_the_move_away():
    assert truthlink.hint(EASY, level=3)._repr_svg_() is None
    assert "data-truth" in truthlink.hint(EASY, level=4)._repr_svg_()


@pytest.mark.parametrize("suffix", ["svg", "png"])
def test_a_picture_is_the_commands(tmp_path, suffix):
    ours, theirs = tmp_path / f"a.{suffix}", tmp_path / f"b.{suffix}"
    truthlink.draw(example="x-wing", dark=True, step=1).save(ours)
    command("draw", "--example", "x-wing", "--dark", "--step", 1, "-o", theirs)
    assert ours.read_bytes() == theirs.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "logic.ron"
    path.write_bytes(EXOCET.replace("\n", "\r\n").encode(encoding))
    assert truthlink.verify(path) == truthlink.verify(path.read_bytes()) == truthlink.verify(EXOCET)


def test_bad_input_has_its_place_and_cause():
    with pytest.raises(truthlink.InputError, match=r"logic:2:\d+: ") as caught:
        truthlink.verify('Logic(\ntruths: "5N4 5Q6")', position=FATA_MORGANA)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.option, error.line) == ("logic", 2)
    assert error.column >= 14 and error.reason in str(error)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"with_": "9Z9"}, "with_:1:"),
        ({"all": True, "max_truths": 3}, "all: it cannot be used with max_truths"),
        ({"max_truths": True}, "max_truths: .*expected a whole number"),
        ({"max_truths": 10**30}, "max_truths: "),
        ({"time_limit": float("nan")}, "time_limit: nan"),
        ({"position": b"\0\0\0"}, "position: .*not text"),
        ({"position": None}, "position"),
    ],
)
def test_a_bad_option_is_named_as_python_spells_it(options, message):
    with pytest.raises(truthlink.InputError, match=message):
        truthlink.search(**{"position": EASY, **options})


def test_a_true_candidate_has_no_answer():
    with pytest.raises(truthlink.NoAnswer, match="in a solution"):
        truthlink.search(EASY, target=["4r1c3"])


@pytest.mark.parametrize("page", ["crates/python/README.md", "docs/guide/python.md"])
def test_the_docs_examples_print_what_they_say(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "puzzles.txt").write_text(f"{EASY}\n")
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL))
    exec(code, {})
    promised, printed = re.findall(r"print\(.*# (.*)", code), capsys.readouterr().out
    assert promised and all(text in printed for text in promised), printed


def test_the_modules_own_example():
    assert tuple(doctest.testmod(truthlink)) == (0, 3)


def test_certificates_are_the_commands_and_are_checked_in_any_form(tmp_path):
    made = truthlink.certify(MIDDLING, rating=True)
    assert str(made) == command("certify", MIDDLING, "--rating")
    (tmp_path / "made.jsonl").write_text(str(made), encoding="utf-16")
    for form in (made, str(made), tmp_path / "made.jsonl"):
        report = truthlink.check(form)
        assert report
        assert report.ratings[0].rating == made[0].rating == made[1].at_least
    assert "no certificate of" in truthlink.check(made[:-1]).failures[0].cause
    with pytest.raises(truthlink.InputError, match="line 1"):
        truthlink.check("{}")


def test_nishio_is_the_commands_under_any_rules():
    report = truthlink.nishio(".Cage~3~R1C1~R1C2", "1r1c3", rules="x")
    assert str(report) == command("nishio", ".Cage~3~R1C1~R1C2", "1r1c3", "--rules=x")
    assert report.conclusion == "r1c3<>1"
    assert truthlink.verify(report.ron())
    assert truthlink.nishio(EASY, "4r1c3", false=True).conclusion == "r1c3=4"
    with pytest.raises(truthlink.InputError, match="candidate: expected one"):
        truthlink.nishio(EASY, "r1c3<>4")


def test_generated_puzzles_are_the_commands_and_are_read_back_with_their_rules():
    made = truthlink.generate(count=3, seed=5, rules="killer", grade="easy")
    lines = command("generate", "-n3", "--seed=5", "--rules=killer", "--grade=easy", "--json").splitlines()
    assert [puzzle.to_dict() for puzzle in made] == [json.loads(line) for line in lines]
    report = truthlink.inspect(str(made[0]))
    assert report
    assert (report.solution, report.grade) == (made[0].solution, "easy")
    assert not truthlink.inspect(EASY.replace("53.", "531"))
    assert truthlink.generate()[0].seed != truthlink.generate()[0].seed
    with pytest.raises(truthlink.InputError, match="from_: line 1"):
        truthlink.generate(from_="." * 81)
