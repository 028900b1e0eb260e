"""Choosing the device, and the few facts about it that the runner needs."""

import torch
from torch import Tensor

from graphbench.errors import RunError


def choose_device(accelerator: str, index: int = 0) -> torch.device:
    if accelerator == "cpu" or (accelerator == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    if not torch.cuda.is_available():
        cause = "none is visible" if torch.backends.cuda.is_built() else f"torch {torch.__version__} is a CPU build"
        raise RunError(f"A CUDA GPU was asked for, but {cause}. Use trainer=cpu, or a GPU and a CUDA build of torch.")
    if index >= torch.cuda.device_count():
        raise RunError(f"trainer.devices: there is no GPU {index}. Choose one below {torch.cuda.device_count()}.")
    return torch.device("cuda", index)


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return str(torch.cpu.get_capabilities().get("cpu_name", "")).strip()


def stack_budget(device: torch.device) -> int:
    """Bytes of weights and activations that a stack of seeds may hold. On a CPU, stacking pays only near the cache."""
    return torch.cuda.get_device_properties(device).total_memory // 16 if device.type == "cuda" else 48 << 20


def generator_states(device: torch.device) -> list[Tensor]:
    return [torch.get_rng_state(), *([torch.cuda.get_rng_state(device)] if device.type == "cuda" else [])]


def restore_generators(device: torch.device, states: list[Tensor]) -> None:
    torch.set_rng_state(states[0])
    if device.type == "cuda" and len(states) > 1:
        torch.cuda.set_rng_state(states[1], device)
