"""A language is a folder. The toy one here is English with each letter moved thirteen places."""

import codecs
import os
import random
import shutil
import subprocess
import sys

import pytest

from kivonat.languages import language_for
from tests.support import json_lines, kivonat, write_rows

TABLES = ("splitting", "layout", "rulings", "cues", "wording", "verdicts", "prose")
SUBJECTS = ["the tenant", "the landlord", "the witness", "the builder", "the owner", "the neighbour"]
VERBS = ["repaired", "damaged", "inspected", "painted", "rented", "measured"]
OBJECTS = ["the roof", "the cellar", "the garden", "the kitchen", "the fence", "the window"]
TIMES = ["before the winter", "after the storm", "during the summer", "without any notice"]


def toy(english):
    return codecs.encode(english, "rot13")


def decision(seed):
    pick = random.Random(seed).choice
    clauses = (" ".join(map(pick, (SUBJECTS, VERBS, OBJECTS, TIMES))) for _ in range(60))
    return " ".join(toy(f"{first} and {next(clauses)}.".capitalize()) for first in clauses)


def with_path(path):
    return os.environ | {"KIVONAT_LANGUAGE_PATH": str(path)}


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages") / "xx"
    folder.mkdir()
    for name in TABLES:
        shutil.copy(language_for("en").folder / f"{name}.toml", folder)
    common = toy("the and before after during without any").split()
    (folder / "spelling.toml").write_text(f'stemmer = "porter"\ncommon_words = {common}\n')
    (folder / "__init__.py").write_text('from kivonat.languages import Language\nLANGUAGE = Language("xx")\n')
    corpus = write_rows(
        folder.parent / "corpus.jsonl", ({"id": f"d{n}", "text": decision(n)} for n in range(6))
    )
    environment = with_path(folder.parent)
    done = kivonat("train", corpus, "--language", "xx", "--out", folder / "model", env=environment)
    assert done.returncode == 0, done.stderr
    assert toy("landlord") in (folder / "model" / "words.txt").read_text().split()
    return environment


@pytest.mark.slow
def test_a_new_folder_is_detected_extracted_and_searched(added, tmp_path):
    text = decision(100)
    rows = write_rows(tmp_path / "rows.jsonl", [{"id": "toy", "text": text}])
    assert "language is not one of hu, en" in kivonat("extract", rows).stderr

    done = kivonat("extract", "--json", rows, env=added)
    (result,) = json_lines(done.stdout)
    assert (result["language"], result["status"], result["citations"]) == ("xx", "ok", [])
    assert result["made_by"]["model"].startswith("xx-")
    assert len(result["sentences"]) == 4
    assert all(each["text"] == text[each["start"] : each["end"]] for each in result["sentences"])

    place = ("--index", tmp_path / "index")
    assert kivonat("index", "-", *place, input=done.stdout, env=added).returncode == 0
    assert '"toy"' in kivonat("search", toy("landlord"), "--json", *place, env=added).stdout


def test_smart_cloze_names_the_missing_tagger(added, tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", ({"id": f"d{n}", "text": decision(n)} for n in range(8)))
    done = kivonat("cloze", rows, "--corpus", rows, env=added)
    assert (done.returncode, "needs a tagger" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "no folder in it has a spelling.toml"), ("German", "language's code"), ("hu", "the same language")],
)
def test_a_wrong_folder_is_named(tmp_path, name, cause):
    (tmp_path / name).mkdir(exist_ok=True)
    (tmp_path / name / "spelling.toml").touch()
    done = kivonat("extract", "-", input="A text.", env=with_path(tmp_path))
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_a_language_loads_no_grammar_and_no_numpy_until_asked():
    program = """
import sys
from kivonat.languages import LANGUAGES, language_for
[language_for(code).spelling for code in LANGUAGES]
print([name for name in sys.modules if name.endswith(("numpy", ".citations", ".entities"))])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
