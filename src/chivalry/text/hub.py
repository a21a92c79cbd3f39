"""Loading Hugging Face models, and choosing where they run."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from chivalry.core import ChivalryError


def load_pretrained(auto_class: Any, name: str, **options: Any) -> tuple[Any, Any]:
    """The tokenizer and model of this name or folder, in float32 unless a `dtype` is given.

    Pickled weights and a model's own code are never run.
    """
    from safetensors import SafetensorError
    from transformers import AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()
    try:
        model = auto_class.from_pretrained(name, use_safetensors=True, trust_remote_code=False, **options)
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise ChivalryError(
            f"The model '{name}' could not be loaded: {reason} "
            "Give the name of a Hugging Face model with safetensors weights, or a folder that holds one."
        ) from None
    return tokenizer, (model if "dtype" in options else model.float()).eval()


def has_fast_bfloat16(device: torch.device) -> bool:
    """Where the hardware has it, bfloat16 is several times as fast as float32. Elsewhere it is far slower."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return device.type == "cpu" and any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError):
        raise ChivalryError(f"PyTorch cannot use the device '{name}' here. Try the device cpu.") from None


@contextmanager
def seeded(seed: int, device: torch.device) -> Iterator[None]:
    """Seed the random numbers of the CPU and this device, and put them back afterwards. Other GPUs are not woken."""
    gpus = [device] if device.type == "cuda" else []
    with torch.random.fork_rng(devices=gpus):
        torch.default_generator.manual_seed(seed)
        for gpu in gpus:
            torch.cuda.default_generators[gpu.index].manual_seed(seed)
        yield
