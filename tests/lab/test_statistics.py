import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pyramid_widget import compare, strategies
from pyramid_widget.lab.statistics import Difference, paired_interval, wilson

counts = st.integers(0, 3000)


@given(counts, counts)
def test_wilson_is_scipys(wins, losses):
    games = max(wins + losses, 1)
    assert wilson(wins, games) == pytest.approx(stats.binomtest(wins, games).proportion_ci(method="wilson"))


@given(counts, counts, counts)
def test_the_paired_interval_is_scipys_normal_one_with_a_deal_added_each_way(gained, lost, same):
    gaps = np.repeat([1, -1, 0], [gained + 1, lost + 1, same])
    expected = stats.norm.interval(0.95, gaps.mean(), stats.sem(gaps, ddof=0))
    assert paired_interval(gained, lost, gained + lost + same) == pytest.approx(
        np.clip(expected, -1, 1), abs=1e-12
    )


def test_a_real_comparison_agrees_with_scipys_paired_t_interval():
    comparison = compare([strategies.random, strategies.scarce], 400)
    random, scarce = (np.isin(comparison.deals, result.won).astype(int) for result in comparison)
    gap = comparison.difference("scarce")
    assert gap.value == pytest.approx(scarce.mean() - random.mean())
    assert gap.interval == pytest.approx(stats.ttest_rel(scarce, random).confidence_interval(), abs=0.003)


@pytest.mark.parametrize("games", [20, 100])
@pytest.mark.parametrize(("gain", "loss"), [(0.01, 0.01), (0.1, 0.1), (0.2, 0.02), (0.03, 0.001)])
def test_the_paired_interval_holds_the_truth_95_times_in_100(games, gain, loss):
    holding = [
        (gained, lost, games - gained - lost)
        for gained in range(games + 1)
        for lost in range(games + 1 - gained)
        if paired_interval(gained, lost, games)[0] <= gain - loss <= paired_interval(gained, lost, games)[1]
    ]
    assert stats.multinomial.pmf(holding, games, [gain, loss, 1 - gain - loss]).sum() > 0.945


@pytest.mark.parametrize(("gained", "lost"), [(0, 0), (4, 0), (6, 0), (55, 45), (65, 35), (2, 14)])
def test_the_verdict_agrees_with_the_exact_sign_test(gained, lost):
    clear = gained != lost and stats.binomtest(gained, gained + lost).pvalue < 0.05
    expected = "could be noise" if not clear else "better" if gained > lost else "worse"
    assert Difference("a", "b", gained, lost, 1000).verdict == expected
