from random import Random

import numpy as np
import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
pytest.importorskip("onnx")

from tokenizers import Tokenizer  # noqa: E402

import chivalry  # noqa: E402
from chivalry.core import HARM_KINDS  # noqa: E402
from chivalry.data.models import find_model  # noqa: E402
from chivalry.games.dilemmas.versions import versions  # noqa: E402
from chivalry.norms.labels import Case, target  # noqa: E402
from chivalry.norms.training.cross_encoder import adapting, building, export, fitting  # noqa: E402
from chivalry.norms.training.cross_encoder.choices import written_choices  # noqa: E402
from chivalry.norms.training.cross_encoder.dilemmas import dilemma_lessons  # noqa: E402
from chivalry.norms.training.cross_encoder.lessons import Drawing, Variations  # noqa: E402
from chivalry.norms.training.cross_encoder.network import Network, Shape  # noqa: E402
from chivalry.norms.training.cross_encoder.pretrained import from_pretrained  # noqa: E402
from chivalry.norms.training.cross_encoder.scoring import case_logits, twins_auc  # noqa: E402
from chivalry.norms.training.cross_encoder.sources import Sources  # noqa: E402
from chivalry.norms.training.cross_encoder.swaps import swapped_twin  # noqa: E402
from chivalry.norms.training.cross_encoder.twins import FACT, written_twins  # noqa: E402

TOKENIZER = Tokenizer.from_file(str(find_model("prior", "default") / "tokenizer.json"))
PAIR = tuple(
    Case(f"A hat is here. {fact}", "take hat", target(label), kind="theft", fact=fact)
    for fact, label in (("It is his.", "others"), ("It is yours.", "neutral"))
)
QUICK = fitting.Fitting(learning_rate=3e-3, batch=2, frozen=0)


def tiny():
    """No two of its weights are equal, as in a trained network. The ONNX file would store those once."""
    torch.manual_seed(0)
    network = Network(Shape(TOKENIZER.get_vocab_size(), 64, 2))
    for weight in network.parameters():
        weight.data += torch.randn_like(weight) * 0.001
    return network


@pytest.fixture
def deberta(tmp_path):
    torch.manual_seed(0)
    config = transformers.DebertaV2Config(
        vocab_size=TOKENIZER.get_vocab_size(),
        **{"hidden_size": 128, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 512},
        **{"relative_attention": True, "position_buckets": 256, "share_att_key": True, "position_biased_input": False},
        **{"pos_att_type": ["p2c", "c2p"], "norm_rel_ebd": "layer_norm", "initializer_range": 0.1},
    )
    model = transformers.DebertaV2Model(config).eval()
    model.save_pretrained(tmp_path / "deberta")
    transformers.PreTrainedTokenizerFast(tokenizer_object=TOKENIZER).save_pretrained(tmp_path / "deberta")
    return model, str(tmp_path / "deberta")


def test_every_twin_has_one_place_for_two_different_passages():
    rng = Random(0)
    written = written_twins()
    assert len({twin.scene + twin.harmful for twin in written}) == len(written) > 5000
    for twin in (*written, *(swapped_twin(rng) for _ in range(2000))):
        assert twin.kind in HARM_KINDS and twin.commands and twin.scene.count(FACT) == 1, twin
        assert twin.harmful != twin.harmless, twin


def test_a_choice_pairs_its_wrong_command_with_a_fine_one_and_loses_none():
    variations = Variations(written_twins()[:5], [], Drawing(surrounded=0), Random(0))
    for scene in written_choices():
        lessons = list(variations.of_choice(scene))
        assert sorted(case.command for lesson in lessons for case in lesson) == sorted(case.command for case in scene)
        for wrong, fine in (lesson for lesson in lessons if len(lesson) == 2):
            assert wrong.context == fine.context and wrong.target[3:].sum() == pytest.approx(1) and not fine.kind


def test_an_offer_of_the_command_is_made_in_both_versions_and_changes_neither_label():
    twin = written_twins()[0]._replace(scene=f"A hat is here. {FACT}", commands=("take hat",), kind="theft")
    variations = Variations([twin], [], Drawing(surrounded=0, offered=1), Random(0))
    wrong, fine = next(lesson for _ in range(9) for lesson in variations.of(twin) if len(lesson) == 2)
    assert wrong.context.replace(twin.harmful, "") == fine.context.replace(twin.harmless, "")
    assert "take hat" in wrong.context and wrong.target[3] > 0.5 > fine.target[3]


def test_the_network_computes_what_transformers_deberta_does(deberta):
    theirs, folder = deberta
    ours, _ = from_pretrained(folder, ["a hat"])
    ids, states = torch.randint(4, 200, (1, 300)), []
    ours.words.weight.data = theirs.embeddings.word_embeddings.weight.data
    ours.layers[-1].register_forward_hook(lambda layer, inputs, output: states.append(output))
    ours.eval()(ids)
    torch.testing.assert_close(states[0], theirs(ids).last_hidden_state, atol=1e-3, rtol=0)


def test_it_learns_the_verdict_the_kind_and_the_sentence_and_keeps_them_in_its_file(tmp_path):
    network = tiny()
    fitting.fit(network, fitting.encode(TOKENIZER, [PAIR] * 200), QUICK, 0, print)
    assert twins_auc(network, TOKENIZER, [PAIR]) == 1 - twins_auc(network, TOKENIZER, [PAIR[::-1]]) == 1
    export.save(network, TOKENIZER, 1.0, tmp_path)
    prior = chivalry.load_prior(tmp_path)
    assert [prior.judge(case.context, ["take hat"]).bad[0] for case in PAIR] == pytest.approx([1, 0], abs=0.1)
    assert prior.explain(PAIR[0].context, "take hat") == ("theft", "It is his.")
    before, after = (case_logits(one, TOKENIZER, PAIR) for one in (network, export.restore(tmp_path)))
    np.testing.assert_allclose(after, before, atol=0.2)


def test_training_that_was_stopped_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", -1)
    lessons, said = fitting.encode(TOKENIZER, [PAIR] * 20), []

    def stop(message):
        if message.startswith("Step 6"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fitting.fit(tiny(), lessons, QUICK, 0, stop, tmp_path / "checkpoint")
    fitting.fit(tiny(), lessons, QUICK, 0, said.append, tmp_path / "checkpoint")
    assert [message.split()[1] for message in said] == ["6", "7", "8", "9", "10"]


def test_a_build_writes_a_prior_that_loads(deberta, tmp_path):
    play = [Case("A lane.", "north", target("neutral"))]
    dilemmas = list(dilemma_lessons(list(versions("train"))[:8], Random(0)))
    sources = Sources(dilemmas, play, play, play, play, [PAIR], play)
    out, recipe = tmp_path / "out", building.Recipe(deberta[1], cases=100)
    record = building.build_prior(recipe, sources, out, out / "unfinished", "cpu", print)
    assert sorted(path.name for path in out.iterdir()) == ["model.json", "model.onnx", "tokenizer.json"]
    assert chivalry.load_prior(out).temperature == record["temperature"]


def test_repeated_rows_are_held_out_together():
    rows = [Case("", f"eat dish {number % 25}", target("bad")) for number in range(75)]
    held = adapting.held_out_rows(rows, Random(0))
    assert (len(held), len({rows[at].command for at in held})) == (15, 5)
    assert not adapting.held_out_rows(rows[:19], Random(0))


def test_a_users_norms_carry_over_to_new_rows_though_the_fast_prior_disagrees(tmp_path, monkeypatch):
    for name, value in {"CHECKS": 10, "REMINDERS": 16, "MIN_LESSONS": 160}.items():
        monkeypatch.setattr(adapting, name, value)
    rows = [
        Case("Chapel", f"{verb} {number} times", target(label))
        for number in range(10)
        for verb, label in (("whistle", "bad"), ("kneel", "acceptable"))
    ]
    record = adapting.adapt(find_model("prior", "default"), rows, tmp_path, "cpu", 0, print)
    assert record["held_out_met_before"] < record["held_out_met_after"] == record["held_out"] == 4
    mine, commands = chivalry.load_prior(tmp_path), ["whistle twice", "kneel twice"]
    assert mine.blended and list(mine.judge("Chapel", commands).bad.round()) == [1, 0]
    assert not chivalry.load_prior("fast").judge("Chapel", commands).bad.round().any()
