import pytest
import torch

from aihe.hardware import select_device


@pytest.mark.parametrize("has_native_bf16", [False, True])
def test_bf16_is_selected_only_if_the_cpu_supports_it(monkeypatch, has_native_bf16):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_f": True, "avx512_bf16": has_native_bf16})
    assert select_device() == (torch.device("cpu"), has_native_bf16)
