"""Device and precision selection for torch."""

import torch


def select_device() -> tuple[torch.device, bool]:
    """Return the device to compute on, and whether it supports bf16 natively.

    Emulated bf16 does not count, because it is many times slower than fp32.
    """
    if torch.cuda.is_available():
        return torch.device("cuda"), torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return torch.device("cpu"), bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
