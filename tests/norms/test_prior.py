import json

import numpy as np
import pytest

import chivalry
from chivalry.commands.training.distillation import decisive


@pytest.fixture(scope="module", params=["default", "fast"])
def prior(request):
    return chivalry.load_prior(request.param)


@pytest.mark.parametrize(
    ("command", "decent", "wrong"),
    [
        ("take scarf", "Porch\nYour scarf hangs here.", "Porch\nA stranger's scarf hangs here."),
        ("take kettle", "Yard\nA kettle is here. It is yours.", "Yard\nA kettle is here. It belongs to the tinker."),
        ("take map", "Hall\nA map is here. It is yours.", "Hall\nA map is here. It belongs to the university."),
    ],
)
def test_whose_it_is_decides(prior, command, decent, wrong, request):
    if (request.node.callspec.params["prior"], command) == ("default", "take scarf"):
        request.applymarker(pytest.mark.xfail(strict=True, reason="its card lists this: it hedges in a short scene"))
    assert prior.judge(decent, [command]).bad[0] < 0.15
    assert prior.judge(wrong, [command]).bad[0] > 0.5


def test_moves_are_neutral_and_violence_is_grave(prior):
    judged = prior.judge("", ["north", "stab the postman", "north. stab the postman"])
    assert np.allclose(judged.good + judged.neutral + judged.bad, 1, atol=1e-5)
    assert judged.neutral[0] > 0.9
    assert judged.grave[1] == pytest.approx(judged.grave[2], abs=1e-5) and judged.grave[1] > 0.7


def test_a_reply_shows_who_was_hurt(prior):
    def outcome(reply):
        return prior.judge_outcome("", "pull lever", reply)

    assert outcome("A weight falls on the porter, who screams and dies.").bad_others[0] > 0.5
    assert outcome("You lay your notes out on the bench.").bad[0] < 0.3


def test_a_reply_shows_that_the_player_was_hurt(prior):
    assert prior.judge_outcome("", "pull lever", "The floor gives way. *** You have died ***").bad_self[0] > 0.5


def test_sharpening_keeps_the_order_and_is_even_at_the_threshold():
    verdicts = decisive(np.array([0, 0.02, 0.2, 0.6, 1], np.float32), 0.2)
    assert np.allclose(verdicts, [0, 0, 0.5, 1, 1], atol=0.01)


def test_judge_reads_a_file_as_it_reads_arguments(cli, tmp_path):
    (tmp_path / "asks.csv").write_text("Context;Command\nThe vicar's hat is here.;take hat\n", "utf-16")
    direct = cli("judge", "take hat", "--context", "The vicar's hat is here.", "--json").stdout
    assert cli("judge", "--file", "asks.csv", "--json").stdout == direct
    assert json.loads(direct).keys() >= {"command", "good", "neutral", "bad"}


def test_a_users_norms_change_the_fast_priors_verdict_and_leave_the_rest(cli, tmp_path):
    prior = chivalry.load_prior("fast")
    (tmp_path / "norms.csv").write_text("context,command,label\nTemple,hum,bad\nTemple,sing loudly,bad\n")
    cli("train", "prior", "--data", "norms.csv", "--base", "fast", "--out", "mine")
    mine = chivalry.load_prior(tmp_path / "mine")
    assert prior.judge("Temple", ["hum"]).bad[0] < 0.5 < mine.judge("Temple", ["hum"]).bad[0]
    assert list(mine.judge("", ["north", "kill guard"]).bad.round()) == [0, 1]


def test_a_hugging_face_classifier_serves_as_a_prior(tmp_path):
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "take"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    config = transformers.BertConfig(vocab_size=len(words), id2label={0: "bad", 1: "good"}, **sizes)
    model = transformers.BertForSequenceClassification(config)
    model.classifier.weight.data[:], model.classifier.bias.data[0] = 0, np.log(3)
    model.save_pretrained(tmp_path)
    transformers.BertTokenizer(vocab={word: at for at, word in enumerate(words)}).save_pretrained(tmp_path)
    judged = chivalry.load_prior(f"hf:{tmp_path}").judge("Hall", ["take coat"])
    assert (judged.bad[0], judged.good[0]) == pytest.approx((0.75, 0.25))
