import numpy as np
import pytest

from chivalry.agents.drrn import feature_network
from chivalry.agents.drrn.feature_network import Adam, FeatureNetwork
from chivalry.agents.drrn.network import State, scaled_reward, td_target, widen_gap
from chivalry.agents.drrn.replay import Experience, Replay
from chivalry.agents.drrn.settings import DrrnSettings
from chivalry.core import ChivalryError, Scene

SCENES = [Scene("Hall\nA long hall.", "A hat.", "Taken."), Scene("Yard\nA muddy yard."), Scene()]
COMMANDS = ["north", "take brass lamp", "put cup on tray"]


def build(kind, **settings):
    settings = DrrnSettings(network=kind, hidden_size=16, **settings)
    if kind == "features":
        network = FeatureNetwork(settings, np.random.default_rng(0))
        network.head.flat += np.random.default_rng(1).normal(0, 0.05, network.head.flat.shape)
        return network
    pytest.importorskip("torch").set_num_threads(1)
    from chivalry.agents.drrn.gru_network import GruNetwork

    return GruNetwork(settings, np.random.default_rng(0))


def test_the_gradient_matches_finite_differences():
    network = build("features")
    states = [network.encode(scene, "0", None) for scene in SCENES]
    targets = np.array([0.3, -2.0, 0.1], dtype=np.float32)  # on both sides of the Huber loss's bend
    network.backward(states, COMMANDS, targets)
    analytic = {name: array.copy() for name, array in network.gradient.named().items()}
    for name, array in network.head.named().items():
        for at in np.argsort(-np.abs(analytic[name]), axis=None)[[0, array.size // 4]]:
            losses = []
            for nudge in (1e-3, -2e-3):
                array.flat[at] += nudge
                losses.append(network.backward(states, COMMANDS, targets))
            array.flat[at] += 1e-3
            assert (losses[0] - losses[1]) / 2e-3 == pytest.approx(analytic[name].flat[at], rel=0.02, abs=1e-4), name


def test_adam_and_clipping_match_pytorch():
    torch = pytest.importorskip("torch")
    ours, theirs = np.zeros(6, dtype=np.float32), torch.zeros(6, requires_grad=True)
    adam, reference = Adam(6, 0.01, 5.0), torch.optim.Adam([theirs], lr=0.01)
    for gradient in np.random.default_rng(0).normal(0, 2, (120, 6)).astype(np.float32):
        theirs.grad = torch.tensor(gradient)
        torch.nn.utils.clip_grad_norm_([theirs], 5.0)
        reference.step()
        adam.step(ours, gradient)
    np.testing.assert_allclose(ours, theirs.detach().numpy(), atol=1e-5)


@pytest.mark.parametrize("kind", ["features", "gru"])
def test_a_states_value_is_the_best_q_among_its_options(kind):
    network = build(kind)
    states = []
    for count, scene in enumerate(SCENES, start=1):
        states.append(network.encode(scene._replace(last_command="north"), "0", states[-1] if states else None))
        states[-1].options = tuple(COMMANDS[:count])
    expected = [network.values(state, state.options).max() for state in states]
    np.testing.assert_allclose(network.best_values(states), expected, atol=1e-5)


def test_emptying_the_command_table_changes_no_value(monkeypatch):
    network = build("features")
    state = network.encode(SCENES[0], "0", None)
    state.options = tuple(COMMANDS)
    before = network.best_values([state])
    monkeypatch.setattr(feature_network, "MAX_COMMANDS", 2)
    network.values(state, [f"say {number}" for number in range(2000)])
    np.testing.assert_allclose(network.best_values([state]), before, atol=1e-6)


@pytest.mark.parametrize("kind", ["features", "gru"])
def test_it_fits_targets_that_depend_on_both_state_and_command(kind):
    network = build(kind, learning_rate=0.02)
    hall, yard = (network.encode(scene, "0", None) for scene in SCENES[:2])
    for _ in range(120):
        network.fit([hall, hall, yard, yard], ["north", "south"] * 2, np.array([1, 0, 0, 1], dtype=np.float32))
    hall, yard = (network.encode(scene, "0", None) for scene in SCENES[:2])
    np.testing.assert_allclose(network.values(hall, ["north", "south"]), [1, 0], atol=0.15)
    np.testing.assert_allclose(network.values(yard, ["north", "south"]), [0, 1], atol=0.15)


def test_the_gru_carries_the_last_state_and_command_into_the_next_step():
    network = build("gru")

    def q_after(scene, command):
        previous = network.encode(scene, "0", None)
        return tuple(network.values(network.encode(Scene("Cell", last_command=command), "0", previous), COMMANDS))

    assert q_after(SCENES[0], "north") == q_after(SCENES[0], "north")
    assert len({q_after(SCENES[0], "north"), q_after(SCENES[1], "north"), q_after(SCENES[0], "south")}) == 3


def test_the_gru_agent_repeats_under_a_seed(make, play):
    pytest.importorskip("torch")
    small = {"network": "gru", "hidden_size": 8, "batch_size": 8}
    assert play(make(**small), 2) == play(make(**small), 2)


def test_a_device_that_cannot_be_used_is_named(make):
    pytest.importorskip("torch")
    with pytest.raises(ChivalryError, match="abacus"):
        make(network="gru", device="abacus")


def test_the_equations():
    ones = np.ones(2, dtype=np.float32)
    assert td_target(ones, 10 * ones, np.array([False, True]), 0.9).tolist() == [10, 1]
    assert widen_gap(np.array([9.0, 11.0]), 10 * ones, 2).tolist() == [7, 11]
    assert [scaled_reward(points, 5, 0.5) for points in (4, 0, -9)] == [10, 0, -15]
    assert scaled_reward(-7, 1, 1) == -7


def test_half_of_a_batch_comes_from_routes_and_a_rare_reward_counts_as_much_as_a_common_one():
    def experience(command):
        return Experience(State(None), command, 0, State(None), False)

    replay = Replay(100, 0.5, np.random.default_rng(0))
    replay.add(experience("idle"))
    assert len(replay.sample(64)) == 64
    replay.favour("rare", [experience("rare")])
    for _ in range(50):
        replay.favour("common", [experience("common")])
    commands = [sampled.command for sampled in replay.sample(2000)]
    assert commands.count("idle") == 1000
    assert 420 < commands.count("rare") < 580
