import pytest
import torch

from tests.modelserver.engine.test_batching import INTERPRETED, assert_right, make_engine, push, tokens, turn


@pytest.mark.parametrize("where", [INTERPRETED])
def test_one_compilation_serves_every_layer_and_size(where, monkeypatch):
    from modelserver.engine import graphs

    traced = []
    compiled = torch.compile(graphs.run_block, backend=lambda graph, _: traced.append(graph) or graph, fullgraph=True)
    monkeypatch.setattr(graphs, "_compiled_block", compiled)
    monkeypatch.setattr("modelserver.engine.products.can_pack", lambda weight: False)  # as on a GPU
    engine = make_engine("qwen3", **where)
    engine.runner.run_block = graphs._run_compiled
    assert_right(engine, [turn(tokens(20, 0), steering=push(0))], "qwen3")
    assert len(traced) == 1
