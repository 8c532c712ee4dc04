"""Weights that are set by hand. test_script.py checks the training against scikit-learn's."""

import pytest

from course.playground import fits

NETWORK = "model=network&hidden=3&batch=50&"


def test_a_change_touches_one_weight_and_no_earlier_epoch(visit):
    plain, changed = (visit(f"{NETWORK}epochs=9&weights={w}").draw()[0] for w in ("", "9,1,2,3,7"))
    plain["network"]["weights"][0][1][2] = 7
    for part in ("weights", "biases"):
        assert changed["network"][part] == plain["network"][part]
    before, after = (result["curve"]["costs"][0] for result in (plain, changed))
    assert (before[:-1], before[-1] != after[-1]) == (after[:-1], True)


@pytest.mark.parametrize(
    ("seen", "skips"),
    [
        ("epochs=30&weights=5,1,1,1,2", True),
        ("epochs=20&weights=5,1,1,1,2;20,1,0,2,9", True),
        ("epochs=19&weights=5,1,1,1,2", False),
        ("epochs=30", False),
        ("epochs=30&weights=5,1,1,1,2&rate=0.1", False),
        ("epochs=30&weights=5,1,1,1,2&remove=3", False),
    ],
)
def test_a_change_skips_the_epochs_already_learnt_with_the_same_result(visit, seen, skips):
    page = visit(f"{NETWORK}epochs=25&weights=5,1,1,1,2;20,2,3,1,-4")
    fits.forget()
    afresh = page.draw()
    fits.forget()
    visit(NETWORK + seen).draw()
    assert page.draw(seconds=0)[0]["curve"]["stages"][-1] == (20 if skips else 1)
    assert page.draw() == afresh


def test_weights_that_the_network_lacks_are_reported(visit):
    (result,) = visit(f"{NETWORK}epochs=2&weights=1,3,1,1,1;1,1,3,1,1;1,2,1,2,1;2,2,0,1,5").draw()
    assert result["notes"] == [{"key": "stray-weights", "values": [3]}]
    assert result["network"]["biases"][1] == [5]
