"""The claims of Math Magic, March 2005, and Ainley's armies, over ranges that are quick to decide."""

import pytest

HOLD = [
    "bishop n -c 2 -n 2..30 --expect '>= floor(n^2/2)'",
    "bishop n -c 2n-1 -n 2..12 --expect 0",
    "bishop n -c n-1 -n 2..20 --expect 4",
    "bishop n -c n -n 2..20 --expect 2",
    "bishop n -c 2n-2 -n 3..20 --expect 1",
    "bishop n -c 2,4,6,8,10 -n 5..40 --expect '>= floor(floor(2n/c)*(floor(2n/c)+min(1,mod(2n,c)))/2)'",
    "bishop n -c 2..9 -n 1..40 --expect '<= ((2n-1)/c)^2'",
    "knight 2n -n 3..30 --expect '>= 2n(n-1)'",
    "knight 2n+1 -n 2..30 --expect '>= 2n^2'",
    "knight n -c 1..9 -n 1..25 --expect '>= floor(ceil(n^2/2)/c)'",
    "knight 2n -c 4 -n 2..30 --expect '>= 1+(n-1)^2'",
    "knight 2n+1 -c 4 -n 2..30 --expect '>= n+(n-1)^2'",
    "knight n -c 2..9 -n 1..40 --expect '>= n*(floor((n+2)/c)-2)'",
    "queen n -n 10..40 --expect '>= floor(7n^2/48)'",
]
FAIL = [
    "bishop 7 -c 3 --expect 2*7-5",
    "knight 7 -c 4 --expect 3+2^2",
]


@pytest.mark.parametrize("claim", HOLD)
def test_claim_holds(truce, claim):
    assert {result["verdict"] for result in truce.json("armies " + claim)} == {"holds"}


@pytest.mark.parametrize("claim", FAIL)
def test_claim_fails(truce, claim):
    assert truce.json("armies " + claim, code=1)[0]["verdict"] == "fails"
