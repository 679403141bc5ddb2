import pytest
import torch

from modelserver.loading import GRAPHS_VARIABLE, uses_graphs

GPU = torch.device("cuda")


@pytest.fixture(autouse=True)
def able_machine(monkeypatch, tmp_path):
    (tmp_path / "Python.h").touch()
    monkeypatch.setattr("sysconfig.get_path", lambda name: tmp_path)
    monkeypatch.setattr("modelserver.loading.find_spec", lambda name: True)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: (8, 6))
    monkeypatch.setenv("CC", "cc")
    monkeypatch.setenv(GRAPHS_VARIABLE, "1")


@pytest.mark.parametrize(("setting", "expected"), [("", False), ("0", False), ("Off", False), ("True", True)])
def test_graphs_follow_their_setting_and_need_a_gpu(monkeypatch, setting, expected):
    monkeypatch.setenv(GRAPHS_VARIABLE, setting)
    assert (uses_graphs(GPU), uses_graphs(torch.device("cpu"))) == (expected, False)


def test_a_machine_that_cannot_compile_serves_without_graphs_and_says_why(monkeypatch, tmp_path, caplog):
    (tmp_path / "Python.h").unlink()
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: (7, 5))
    assert not uses_graphs(GPU)
    assert "need a GPU from Ampere on and Python's headers" in caplog.text
