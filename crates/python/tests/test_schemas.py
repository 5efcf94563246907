"""The command's real output against the schemas, and the functions against the requests'."""

import inspect
import json
import re
import typing

import jsonschema
import pytest
import truthlink
from conftest import EASY, EXOCET, FATA_MORGANA, MIDDLING, ROOT, command

LOKI = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."
REQUESTS, DOCUMENTS = (
    json.loads((ROOT / f"schemas/{name}.json").read_text(encoding="utf-8"))["$defs"]
    for name in ("requests", "documents")
)


def validate(value, name, definitions):
    # The schemas allow keys to be added. This release must write none that they lack.
    closed = {key: {**schema, "unevaluatedProperties": False} for key, schema in definitions.items()}
    jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": closed}).validate(value)


def example(name):
    return command("examples", name, "--ron")


def solution():
    return command("solve", MIDDLING, "--fewest", "--post")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Search", lambda: ["search", FATA_MORGANA, "--max-truths=11", "--explain", "--in-words"]),
        ("Search", lambda: ["search", MIDDLING, "--max-truths=3", "--alternatives=2", "--virtual=guardians"]),
        ("Search", lambda: ["search", MIDDLING, "--max-truths=8", "--finish=basics", "--notation=eureka"]),
        ("Search", lambda: ["search", EASY.replace("53.", "531")]),
        ("Verify", lambda: ["verify", EXOCET, "--minimize", "--extend", "--explain"]),
        ("Verify", lambda: ["verify", EXOCET.replace("1r159", "1r15 9c1")]),
        ("Verify", lambda: ["verify", example("guardians"), "--explain"]),
        ("Verify", lambda: ["verify", example("bug")]),
        ("Verify", lambda: ["verify", solution()]),
        ("Case", lambda: ["verify", EXOCET, "--assume=r5c4=1"]),
        ("Case", lambda: ["verify", EXOCET, "--assume=r5c4=1 r5c6=1"]),
        ("Line", lambda: ["verify", '{"truths": "5N4", "id": 7}\n{"no"', "--position", FATA_MORGANA]),
        ("Hint", lambda: ["hint", MIDDLING, "--level=4"]),
        ("Hint", lambda: ["hint", EASY.replace("53.", "531")]),
        ("Solve", lambda: ["solve", MIDDLING, "--fewest", "--notation=nrc", "--max-rank=2"]),
        ("Rate", lambda: ["rate", f"{EASY} easy\n{'.' * 81}"]),
        ("Rate", lambda: ["rate", FATA_MORGANA, "--above=2"]),
        ("Rate", lambda: ["rate", MIDDLING, "--hardest-step", "--virtual=uniqueness"]),
        ("Rate", lambda: ["rate", MIDDLING, "--grade"]),
        ("Rate", lambda: ["rate", MIDDLING, "--techniques=singles"]),
        ("Solve", lambda: ["solve", MIDDLING, "--easiest"]),
        ("Techniques", lambda: ["techniques"]),
        ("Certificate", lambda: ["certify", FATA_MORGANA, "--target=24r4c2", "--target=2r1c1"]),
        ("RatingCertificate", lambda: ["certify", EASY, "--rating"]),
        ("Check", lambda: ["check", command("certify", FATA_MORGANA, "--target=2r4c2")]),
        ("Nishio", lambda: ["nishio", EASY, "1r1c3"]),
        ("Generate", lambda: ["generate", "--seed=1", "--needs=naked-pair", "--rating=2"]),
        ("Generate", lambda: ["generate", "--seed=1", "--rules=killer", "--grade=easy"]),
        ("Inspect", lambda: ["inspect", EASY]),
        ("Inspect", lambda: ["inspect", LOKI]),
        ("Inspect", lambda: ["inspect", EASY.replace("53.", "531")]),
        ("Inspect", lambda: ["inspect", EASY.replace("79", "..")]),
        ("Rate", lambda: ["rate", LOKI, "--trial-depth", "--patterns"]),
        ("Examples", lambda: ["examples"]),
        ("ExamplesCheck", lambda: ["examples", "--check", "x-wing"]),
    ],
)
def test_what_the_command_prints_meets_its_schema(name, words):
    lines = command(*words(), "--json").splitlines()
    assert lines
    for line in lines:
        validate(json.loads(line), f"{name}Document", DOCUMENTS)


def test_a_picture_meets_its_schema_and_a_spoilt_one_does_not():
    picture = truthlink.draw(EXOCET).to_dict()
    validate(picture, "DrawDocument", DOCUMENTS)
    for spoilt in ({**picture, "more": 1}, {**picture, "holds": 1}, {"format": 1}):
        with pytest.raises(jsonschema.ValidationError):
            validate(spoilt, "DrawDocument", DOCUMENTS)


@pytest.mark.parametrize(
    "job", [name.removesuffix("Request").lower() for name in REQUESTS if name.endswith("Request")]
)
def test_a_function_has_its_requests_options_and_the_command_has_them_as_flags(job):
    function, options = getattr(truthlink, job), REQUESTS[f"{job.title()}Request"]["properties"]
    parameters = inspect.signature(function).parameters.values()
    assert {it.name.removesuffix("_") for it in parameters} == set(options)
    keywords = [it.name.removesuffix("_") for it in parameters if it.kind == it.KEYWORD_ONLY]
    flags = set(re.findall(r"--([a-z-]+)", command(job, "--help")))
    assert {name.replace("_", "-") for name in keywords} <= flags
    for name, hint in typing.get_type_hints(function).items():
        if "enum" in options.get(name, {}):
            assert [*typing.get_args(typing.get_args(hint)[0]), None] == options[name]["enum"]
        assert name == "return" or f"{name}: " in function.__doc__
