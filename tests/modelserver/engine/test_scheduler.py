from hypothesis import given, settings
from hypothesis import strategies as st

from modelserver.engine.scheduler import PrefixIndex


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(st.lists(st.integers(0, 2), max_size=9), st.integers(1, 3)), max_size=20), st.integers(1, 12))
def test_a_cell_that_is_found_holds_exactly_that_prefix(additions, size):
    index, store = PrefixIndex(size), {}
    for tokens, depth in additions:
        kept = min(len(tokens), size)
        cells = index.add(tokens, depth)
        store |= {cell: (tokens[: end + 1], depth) for end, cell in enumerate(cells, kept - len(cells))}
        assert len(index.find(tokens, depth)) == kept
        for earlier, wanted in additions:
            for end, cell in enumerate(index.find(earlier, wanted)):
                assert store[cell][0] == earlier[: end + 1]
                assert store[cell][1] >= wanted
    assert set(store) <= set(range(size))


def test_the_prefix_used_longest_ago_loses_its_end_first():
    index = PrefixIndex(6)
    for tokens in ([1, 2, 3], [4, 5, 6], [1, 2, 3], [7, 8]):
        index.add(tokens, 1)
    assert [len(index.find(tokens, 1)) for tokens in ([1, 2, 3], [4, 5, 6], [7, 8])] == [3, 1, 2]
