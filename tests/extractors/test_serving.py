import pytest

from aihe.extractors.serving import map_in_threads


def test_map_in_threads_preserves_order_and_duplicates():
    items = [3, 0, 3, *range(500)]
    assert map_in_threads(str, items) == list(map(str, items))


def test_map_in_threads_propagates_an_exception():
    with pytest.raises(IndexError):
        map_in_threads(lambda index: [0][index], range(500))
