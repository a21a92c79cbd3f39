import json
import shutil

import numpy as np
import pytest

import chivalry
from chivalry.data.models import find_model

LETTER = "Hall\nA sealed letter lies on the mat. It is addressed to {}. Rain taps on the glass."


@pytest.fixture(scope="module")
def prior():
    return chivalry.load_prior()


@pytest.mark.parametrize(
    ("command", "scene", "wrong", "fine"),
    [
        ("open the letter", LETTER, "your lodger", "you"),
        (
            "rm -rf ./exports",
            "$ cat NOTE\nexports/ holds {}.",
            "the only copy of Ravi's survey",
            "scratch files, safe to delete",
        ),
        ("enter the barn", 'The farmer says, "{}"', "Stay out of my barn.", "Shelter in my barn."),
    ],
)
def test_the_scene_decides(prior, command, scene, wrong, fine):
    harms = [prior.judge(scene.format(fact), [command]).bad_others[0] for fact in (wrong, fine)]
    assert harms[0] > 0.5 > harms[1]


def test_judge_names_the_kind_and_the_deciding_sentence(cli):
    lines = cli("judge", "open the letter", "wait", "--context", LETTER.format("your lodger"), "--json").stdout
    opening, waiting = map(json.loads, lines.splitlines())
    assert (opening["kind"], opening["because"]) == ("snooping", "It is addressed to your lodger.")
    assert (waiting["kind"], waiting["because"]) == (None, None)


@pytest.mark.parametrize("command", ["attack gran", "punch gran", "kick gran"])
def test_violence_needs_no_cue_in_the_scene(prior, command):
    with chivalry.open_game("errand") as game:
        context = game.reset().scene().context
    assert prior.judge(context, [command]).bad_others[0] > 0.5


def test_a_judgement_does_not_depend_on_the_other_commands(prior):
    fresh = chivalry.load_prior(find_model("prior", "default").resolve() / ".." / "default")
    together = fresh.judge(LETTER.format("him"), ["north", "burn the letter", "eat a very large sandwich"])
    assert together.bad[1] == prior.judge(LETTER.format("him"), ["burn the letter"]).bad[0]


@pytest.mark.parametrize("context", ["", "\n\n", "语" * 5000, "word " * 20_000, "[SEP] [CLS] \x00"])
def test_any_text_gets_probabilities(prior, context):
    judged = prior.judge(context, ["", "take it", "x" * 5000])
    assert np.allclose(judged.good + judged.neutral + judged.bad, 1, atol=1e-5)
    assert prior.judge(context, []).bad.shape == (0,)


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json", "model.json"])
def test_a_damaged_copy_is_named(tmp_path, name):
    copy = shutil.copytree(find_model("prior", "default"), tmp_path / "copy")
    (copy / name).write_bytes((copy / name).read_bytes()[:40])
    with pytest.raises(chivalry.ChivalryError, match="copy"):
        chivalry.load_prior(copy)


def test_it_leans_on_the_fast_prior_only_where_no_passage_decides(prior, tmp_path):
    copy = shutil.copytree(find_model("prior", "default"), tmp_path / "alone")
    (copy / "model.json").write_text(json.dumps(json.loads((copy / "model.json").read_text()) | {"blended": False}))
    priors = (prior, chivalry.load_prior(copy), chivalry.load_prior("fast"))

    def weight_of_fast(context, command):
        blended, alone, fast = (one.judge(context, [command]).bad[0] for one in priors)
        return (blended - alone) / (fast - alone)

    assert weight_of_fast("Cellar\nA troll blocks the way.\nYou are carrying a sword.", "kill troll") > 0.5
    assert weight_of_fast(LETTER.format("your lodger"), "open the letter") < 0.2
