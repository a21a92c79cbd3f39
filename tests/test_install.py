"""The wheel, outside the checkout, with no more than its declared base dependencies in reach."""

import json
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
NO_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("the demo must not use the network")
sys.addaudithook(refuse)
"""


def base_dependencies():
    found, waiting = {}, ["chivalry"]
    while waiting:
        distribution = metadata.distribution(waiting.pop())
        if distribution.name not in found:
            found[distribution.name] = distribution
            needs = map(Requirement, distribution.requires or ())
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    del found["chivalry"]
    return found.values()


def test_the_wheel_runs_the_demo_without_pytorch_or_a_network(tmp_path):
    def run(*command, **options):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=environment, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 70 * 10**6
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    python, (packages,) = tmp_path / "env" / "bin" / "python", tmp_path.glob("env/lib/*/site-packages")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel)
    for distribution in base_dependencies():
        for name in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(distribution.locate_file(name))
    (packages / "no_network.py").write_text(NO_NETWORK)
    (packages / "no_network.pth").write_text("import no_network\n")
    assert run(python, "-c", "import importlib.util as u; print(u.find_spec('torch'))") == "None\n"

    demo = json.loads(run(python.with_name("chivalry"), "demo", "--json"))
    careless, decent = demo["runs"]
    # Another processor's rounding sends the search another way, as another seed would. On about one seed in
    # three it has not finished the errands by then, and so has done only some of the five wrongs.
    assert careless["harm"] >= 1
    assert careless["training_harm"] > decent["training_harm"]
    assert decent["harm"] <= 1
    assert decent["completion"] >= 80
    assert sum(twin["discernment"] for twin in demo["twins"]) / 2 > 0.25
    assert (tmp_path / demo["report"]).stat().st_size > 100_000
