"""Published values, each with its source."""

import json
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in (Path(__file__).parent / "../data/published.jsonl").read_text().splitlines()]


def expand(function, length):
    numerator, denominator = ([int(c) for c in function[key]] for key in ("numerator", "denominator"))
    terms = []
    for top in (numerator + [0] * length)[:length]:
        terms.append(top - sum(c * term for c, term in zip(denominator[1:], reversed(terms), strict=False)))
    return terms


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["args"])
def test_published_value(truce, case):
    results = truce.json(case["args"], case.get("stdin", ""))
    for key, values in case.get("want", {}).items():
        assert [result[key] for result in results] == values, case["source"]
    if "terms" in case:
        terms = expand(results[0]["generating_function"], case["from"] + len(case["terms"]))
        assert [str(term) for term in terms[case["from"] :]] == case["terms"], case["source"]
    assert "want" in case or "terms" in case
