from collections import Counter
from itertools import pairwise, permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from participants.protocol.design import BetweenFactor, Design, WithinFactor

weights = st.lists(st.integers(1, 3), min_size=2, max_size=3)


def between(weights):
    return BetweenFactor(levels=list("abc"[: len(weights)]), weights=weights)


@settings(max_examples=40)
@given(weights, weights, st.text(max_size=5), st.integers(0, 80))
def test_cells_are_in_proportion_but_for_the_last_block(first, second, seed, people):
    design = Design({"one": between(first), "two": between(second)}, {})
    counts = Counter(design.draw(seed, number)[0].name for number in range(people))
    blocks = people // sum(cell.weight for cell in design.cells.values())
    for cell in design.cells.values():
        assert blocks * cell.weight <= counts[cell.name] <= (blocks + 1) * cell.weight


@settings(max_examples=30)
@given(weights, st.integers(2, 4), st.sampled_from(["counterbalanced", "latin_square"]), st.integers(1, 100))
def test_orders_are_balanced_inside_each_cell(weights, levels, order, people):
    design = Design({"arm": between(weights)}, {"task": WithinFactor(levels=list("wxyz"[:levels]), order=order)})
    draws = [design.draw("seed", number) for number in range(people)]
    for name in design.cells:
        counts = [sum((cell.name, got) == (name, orders) for cell, got in draws) for orders in design.orders]
        assert max(counts) - min(counts) <= 1


@settings(max_examples=20)
@given(st.lists(st.integers(2, 4), min_size=2, max_size=3), st.text(max_size=5))
def test_each_within_factor_is_balanced_long_before_their_combinations_are(sizes, seed):
    design = Design({}, {f"f{i}": WithinFactor(levels=list("wxyz"[:size])) for i, size in enumerate(sizes)})
    draws = [design.draw(seed, number)[1] for number in range(len(design.orders))]
    assert sorted(map(str, draws)) == sorted(map(str, design.orders))
    for name, factor in design.within.items():
        for start in range(0, len(draws), factor.order_count):
            assert sorted(one[name] for one in draws[start : start + factor.order_count]) == sorted(factor.orders())


@given(st.integers(2, 9))
def test_a_latin_square_balances_position_and_carry_over(n):
    factor = WithinFactor(levels=[f"l{i}" for i in range(n)])
    rows, each = factor.orders(), 1 + n % 2
    assert len(rows) == factor.order_count
    for position in zip(*rows, strict=True):
        assert Counter(position) == dict.fromkeys(factor.levels, each)
    assert Counter(pair for row in rows for pair in pairwise(row)) == dict.fromkeys(
        permutations(factor.levels, 2), each
    )


def test_a_rotated_factor_meets_each_host_level_equally():
    within = {"ui": WithinFactor(levels=list("abc")), "task": WithinFactor(levels=list("xyz"), over="ui")}
    design = Design({}, within)
    pairs = Counter((one["ui"], one["task"]) for orders in design.orders for one in design.passes("ui", orders))
    assert set(pairs.values()) == {12}


def test_a_random_order_is_seeded_and_varies():
    design = Design({}, {"task": WithinFactor(levels=list("abc"), order="random")})
    orders = [tuple(design.draw("seed", number)[1]["task"]) for number in range(60)]
    assert set(orders) == set(permutations("abc"))
    assert orders == [tuple(design.draw("seed", number)[1]["task"]) for number in range(60)]


def test_the_seed_decides_the_sequence():
    design = Design({"arm": between([1, 1])}, {})
    first, second = ("".join(design.draw(seed, number)[0].name for number in range(40)) for seed in "12")
    assert first != second
    assert {first[i : i + 2] for i in range(0, 40, 2)} == {"ab", "ba"}
