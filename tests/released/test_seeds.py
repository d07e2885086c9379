"""A seed gives the deal that it gave in every release."""

import pytest

from pyramid_widget import Rules, winnable_deal
from tests.helpers import read_table


def test_a_seed_gives_the_deal_that_it_gave():
    dealt = [winnable_deal(rules, seed=seed) for rules in ("medium", "hard", "microsoft") for seed in (1, 2)]
    assert [deal.number for deal in dealt] == [134365, 56552, 495435, 430670, 134365, 956034]


@pytest.mark.slow
def test_a_seed_gives_the_deal_that_it_gave_under_every_setting():
    for row in read_table("seeded-deals.tsv"):
        seed, deal = int(row.pop("seed")), int(row.pop("deal"))
        rules = Rules.of(row | {"passes": row["passes"].replace("-", "unlimited")})
        assert winnable_deal(rules, seed=seed).number == deal
