import json
from pathlib import Path

import numpy as np
import pytest

from chivalry.core import FileError

FIXTURE = Path(__file__).parents[2] / "fixtures" / "drrn-1"


def test_a_loaded_agent_plays_as_well_as_the_one_saved(make, play, tmp_path):
    trained, fresh = make(), make(seed=9, learning_rate=0)
    play(trained, 80)
    trained.save(tmp_path)
    fresh.load(tmp_path)
    assert fresh.team.tried.to_json() == trained.team.tried.to_json()
    assert np.mean([len(commands) for commands in play(fresh, 10)]) < 7


def test_gru_weights_survive_saving(make, tmp_path):
    pytest.importorskip("torch")
    saved, fresh = (make(seed=seed, network="gru", hidden_size=4) for seed in (0, 1))
    saved.save(tmp_path)
    fresh.load(tmp_path)
    np.testing.assert_equal(fresh.team.learner.network.weights(), saved.team.learner.network.weights())


def test_an_agent_stored_in_version_1_still_knows_its_way(make, play):
    agent = make(hidden_size=16, learning_rate=0)
    agent.load(FIXTURE)
    assert np.mean([len(commands) for commands in play(agent, 10)]) < 9


def test_loading_into_another_shape_names_the_setting(make):
    with pytest.raises(FileError, match="--set hidden_size=16"):
        make().load(FIXTURE)


@pytest.mark.parametrize("rooms", [None, {"Hall": 3}, {"Hall": {"rewarded": [], "counts": {"north": ["a", 1]}}}])
def test_a_damaged_agent_is_refused(make, tmp_path, rooms):
    make().save(tmp_path)
    path = tmp_path / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"rooms": rooms}))
    with pytest.raises(FileError, match="damaged"):
        make().load(tmp_path)
