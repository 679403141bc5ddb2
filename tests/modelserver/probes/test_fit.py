import numpy as np
import pytest
import torch
from sklearn.linear_model import LogisticRegression

from modelserver.probes.activations import CUED, Row
from modelserver.probes.fit import Design, fit_probe, reading_layers
from modelserver.probes.material import new_attribute
from modelserver.probes.validate import calibration_error

MOOD = new_attribute("mood", ["calm", "tense"])
PLANTED = {"calm": [1.0, 1], "tense": [-1.0, 1], "unknown": [0.0, -1]}


def rows(signal, count, seed):
    """One unit holds the class and one holds evidence, over noise and a large constant, as in a real model."""
    generator, made = torch.Generator().manual_seed(seed), []
    for number, label in enumerate(list(PLANTED) * count):
        activations = 20 + torch.randn(len(CUED), 1, 6, generator=generator)
        activations[0, 0, :2] += torch.tensor(PLANTED[label]) * torch.tensor([signal, 6])
        made.append(Row(label, (), str(number), dict(zip(CUED, activations.bfloat16(), strict=True)), written=True))
    return made


def test_a_planted_signal_is_read_and_its_absence_is_unknown():
    probe, _ = fit_probe(MOOD, rows(6, 60, seed=0), [0])
    test = rows(6, 20, seed=1)
    assert [probe.read(row.cued([0]))[1] for row in test] == [row.label for row in test]


def test_probabilities_are_calibrated_where_the_signal_is_weak():
    probe, _ = fit_probe(MOOD, rows(0.7, 300, seed=0), [0])
    test = [row for row in rows(0.7, 1000, seed=1) if row.label != "unknown"]
    right = np.array([probe.read(row.cued([0]))[0][row.label] for row in test])
    # No classifier can beat Φ(0.7) = 0.758.
    assert (right > 0.5).mean() == pytest.approx(0.758, abs=0.03)
    assert calibration_error(np.maximum(right, 1 - right), right > 0.5) < 0.04


def test_a_fit_to_more_features_than_rows_is_the_plain_fit_to_the_rows_in_use():
    features = 5 + torch.randn(60, 200, generator=torch.Generator().manual_seed(0))
    labels, used = torch.arange(60) % 3, torch.arange(60) < 45
    found = Design(features).fit(labels, 3, 10, used.float()).scores(features).softmax(dim=1)
    standard = ((features - features.mean(dim=0)) / features.std(dim=0) / 200**0.5).numpy()
    plain = LogisticRegression(alpha=0.1).fit(standard[:45], labels[:45].numpy()).predict_proba(standard)
    assert found.numpy() == pytest.approx(plain, abs=0.01)


def test_calibration_errors_in_different_bands_do_not_cancel():
    confidence, right = np.array([0.6, 0.6, 1, 1]), np.array([True, True, True, False])
    assert calibration_error(confidence, right) == pytest.approx((0.8 + 1) / 4)


@pytest.mark.parametrize(("depth", "layers"), [(1, [0]), (4, [2, 3]), (32, list(range(17, 32, 2)))])
def test_layers_are_spread_over_the_second_half(depth, layers):
    assert reading_layers(depth) == layers
