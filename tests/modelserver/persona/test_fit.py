import pytest
import torch
from sklearn.kernel_ridge import KernelRidge

from modelserver.persona.examples import Example
from modelserver.persona.fit import Readings, _kernel, _ridge, fit_projection, fit_ridge
from modelserver.persona.places import PLACES, system

HIDDEN, LAYERS = 12, list(range(6))


def planted(seed, noise=0.02):
    """The level lies along the first unit, on an offset of 10: at place 2, and from layer 2 on."""
    examples = [Example("graded", "", {"warmth": 1 + row % 5}, row // 5 % 10) for row in range(200)]
    examples += [Example("neutral", "", {"warmth": 3}, row, chat) for row in range(10) for chat in [(), (system(""),)]]
    generator = torch.Generator().manual_seed(seed)
    activations = 10 + noise * torch.randn(len(examples), len(PLACES), len(LAYERS), HIDDEN, generator=generator)
    activations[:, 2, 2:, 0] += torch.tensor([[each.levels["warmth"] - 3 + len(each.chat) / 2] for each in examples])
    return Readings(examples, ["warmth"], list(PLACES), LAYERS, activations)


def level_means(data, readout):
    return data.scores(readout)[:200, 0].view(-1, 5).mean(dim=0).tolist()


def test_ridge_finds_the_place_the_layers_the_zero_and_the_scale():
    readout, _ = fit_ridge(planted(0))
    assert (readout.places, readout.layers) == ([PLACES[2]], [2, 3, 4, 5])
    fresh = planted(1)
    assert level_means(fresh, readout) == pytest.approx([-1, -0.5, 0, 0.5, 1], abs=0.06)
    assert fresh.scores(readout, in_chat=True)[201::2].mean().item() == pytest.approx(0, abs=0.03)


def test_cross_validation_equals_refitting_without_the_fold():
    data = planted(0, noise=1)
    kernel, weights = _kernel(data.at([PLACES[2]], [3])), torch.linspace(0.1, 1, 220).double()
    _, unseen = _ridge(data, kernel, weights[:, None], 0.3)
    left = data.rows(lambda each: each.fold == 4)
    refit = KernelRidge(alpha=0.3, kernel="precomputed")
    refit.fit(kernel[~left][:, ~left].numpy(), data.targets[~left, 0].numpy(), weights[~left].numpy())
    assert unseen[left, 0].tolist() == pytest.approx(refit.predict(kernel[left][:, ~left].numpy()).tolist(), abs=1e-6)


def test_a_projection_is_centred_unless_it_is_the_papers():
    data, vectors = planted(0, noise=0), torch.zeros(1, len(LAYERS), HIDDEN)
    vectors[..., 0] = 2
    centred, _ = fit_projection(data, vectors, as_published=False)
    assert (centred.places, centred.layers) == ([PLACES[2]], [2])
    assert level_means(data, centred) == [-1, -0.5, 0, 0.5, 1]

    data.activations[:, 0] = data.activations[:, 2]
    published, _ = fit_projection(data, vectors, as_published=True)
    assert published.places == [PLACES[0]]
    assert level_means(data, published) == pytest.approx([8 / 12, 9 / 12, 10 / 12, 11 / 12, 1])
