#!/usr/bin/env python3
"""Works out the b-files in results/sequences again, and then the table in docs/results/sequences.md.

Each line of sequences/index.jsonl is an OEIS entry:

  id, counts     the entry, and what it counts or optimises
  question       truce's arguments, in n
  range          the first and last n that truce is asked; earlier terms are the entry's conventions
  offset, terms  the entry's first index, and the terms that it shows; with `-k each`, each n gives a row of terms
  source, copy   where those were read, and the date of that copy's last edit
  published      the last n that is published, in the entry or elsewhere
  digest         the SHA-256 of the entry's own b-file and its last index, if it has terms that the entry does not show
  unread         where there are published terms that could not be compared
  note           conventions
  length         the number of terms in the b-file
  evidence       for each new n, the method and that of the double check, if there was one
  forced         if present, the first and last n for which the methods are named, with --force, and not left to truce:
                 those of the evidence, or for a published term the first of them; "rearranged" is never forced

A term that differs from a published one, or from the b-file that is there, is an error. It can be stopped at any moment
and run again: finished terms are kept in build/results.
"""

import argparse
import hashlib
import json
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
INDEX = HERE / "sequences/index.jsonl"
PAGE = HERE.parent / "docs/results/sequences.md"
WORK = HERE.parent / "build/results/sequences"
MARK = "<!-- table: sequences -->\n"

Json = dict[str, Any]


class Failure(Exception):
    pass


def work_out(truce: str, question: str, n: int, twice: bool, seconds: float) -> Json:
    """One proved result, from an earlier run if there was one."""
    path = WORK / (re.sub(r"[^\w+-]+", "_", question) + f"_{n}.json")
    if path.exists():
        kept: Json = json.loads(path.read_text())
        if not twice or kept.get("double_check"):
            return kept
    options = f"-n {n} --threads 1 --memory 6G --time {seconds} --format json" + " --double-check" * twice
    start = time.monotonic()
    done = subprocess.run([truce, *shlex.split(f"{question} {options}")], capture_output=True, text=True)
    if done.returncode:
        raise Failure(f"truce {question} {options} gave exit code {done.returncode}\n{done.stderr}")
    result: Json = json.loads(done.stdout) | {"seconds": round(time.monotonic() - start, 2)}
    if result["status"] != "proved":
        raise Failure(f"truce {question} {options} is not proved")
    WORK.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(result))
    draft.replace(path)
    return result


def values(result: Json) -> list[str]:
    """A row of counts, one count, or an optimum."""
    return [str(term) for term in result.get("counts") or [result["count" if "count" in result else "k"]]]


def settle(truce: str, entry: Json, n: int, seconds: float) -> tuple[list[str], list[str]]:
    """The terms for one n, and the methods that gave them."""
    methods = entry["evidence"].get(str(n), [])
    first, last = entry.get("forced", (0, -1))
    if not first <= n <= last or any("rearranged" in name for name in methods):
        result = work_out(truce, entry["question"], n, len(methods) > 1, seconds)
        return values(result), [result[key] for key in ("method", "double_check") if result.get(key)]
    methods = methods or entry["evidence"][str(entry["published"] + 1)][:1]
    results = [work_out(truce, f"{entry['question']} --method {name} --force", n, False, seconds) for name in methods]
    if values(results[0]) != values(results[-1]):
        raise Failure(f"{entry['id']}: {' and '.join(methods)} differ for n = {n}")
    return values(results[0]), [result["method"] for result in results]


def b_file(entry: Json) -> Path:
    return INDEX.parent / f"b{entry['id'][1:]}.txt"


def command(entry: Json) -> str:
    first, last = entry["range"]
    return f"{entry['question']} -n {first}..{last}"


def published(entry: Json) -> dict[int, str]:
    return dict(enumerate(entry["terms"], entry["offset"]))


def stored(entry: Json) -> dict[int, str]:
    lines = b_file(entry).read_text().splitlines() if b_file(entry).exists() else []
    return {int(n): term for n, term in (line.split() for line in lines if not line.startswith("#"))}


def b_text(entry: Json, terms: dict[int, str]) -> str:
    return f"# truce {command(entry)}\n" + "".join(f"{n} {term}\n" for n, term in sorted(terms.items()))


def remake(truce: str, entry: Json, seconds: float) -> None:
    """Writes the b-file, and puts the evidence that was obtained in the entry."""
    first, last = entry["range"]
    known = stored(entry) | published(entry)
    terms = {n: term for n, term in published(entry).items() if n < first}
    evidence = {}
    for n in range(first, last + 1):
        row, methods = settle(truce, entry, n, seconds)
        for term in row:
            at = entry["offset"] + len(terms)
            if known.get(at, term) != term:
                raise Failure(f"{entry['id']}: a({at}) is {known[at]}, but truce gives {term}")
            terms[at] = term
        if n > entry["published"]:
            evidence[str(n)] = methods
    entry.update(length=len(terms), evidence=evidence)
    b_file(entry).write_text(b_text(entry, terms))


def check(entry: Json) -> None:
    terms, last = stored(entry), entry["range"][1]
    new = [str(n) for n in range(entry["published"] + 1, last + 1)]
    indices = range(entry["offset"], entry["offset"] + entry["length"])
    if [*terms] != [*indices] or b_file(entry).read_text() != b_text(entry, terms):
        raise Failure(f"{entry['id']}: the b-file's command or length is not that of the index")
    if not published(entry).items() <= terms.items():
        raise Failure(f"{entry['id']}: the b-file differs from a published term")
    if digest := entry["digest"]:
        text = "".join(f"{n} {term}\n" for n, term in terms.items() if n <= digest["last"])
        if hashlib.sha256(text.encode()).hexdigest() != digest["sha256"]:
            raise Failure(f"{entry['id']}: the b-file does not start as the published one does")
    if not new or [*entry["evidence"]] != new:
        raise Failure(f"{entry['id']}: the evidence is not that of the new terms")


def summary(evidence: dict[str, list[str]]) -> str:
    """Such as "two methods to 18; one run to 20". Each phrase is the least that holds of the terms to there."""
    names = ["one run", "rearranged", "two methods"]
    level, ends = 2, {}
    for n, methods in evidence.items():
        level = min(level, 0 if len(methods) == 1 else 1 if "rearranged" in methods[1] else 2)
        ends[names[level]] = n
    return "; ".join(f"{name} to {n}" if len(ends) > 1 else name for name, n in ends.items())


def page(entries: list[Json]) -> str:
    rows = [
        "| Entry | Counts | `truce` | Published to n | Copy of | Now to n | Evidence |",
        "|---|---|---|--:|---|--:|---|",
    ]
    for entry in entries:
        unread = "†" if entry["unread"] else ""
        cells = [
            f"[{entry['id']}](https://oeis.org/{entry['id']})",
            entry["counts"],
            f"`{entry['question']}`",
            f"{entry['published']}{unread}",
            entry["copy"],
            f"[{entry['range'][1]}](../../results/sequences/{b_file(entry).name})",
            summary(entry["evidence"]),
        ]
        rows.append(f"| {' | '.join(cells)} |")
    return PAGE.read_text().partition(MARK)[0] + MARK + "\n" + "\n".join(rows) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ids", nargs="*", metavar="ID", help="only these, such as A141243")
    parser.add_argument("--truce", default=str(HERE.parent / "run"), help="the command (default: ./run)")
    parser.add_argument("--time", type=float, default=1800, help="seconds for each term (default: 1800)")
    parser.add_argument("--check", action="store_true", help="only compare the page and the b-files with the index")
    arguments = parser.parse_args()
    entries: list[Json] = [*map(json.loads, INDEX.read_text().splitlines())]
    if unknown := set(arguments.ids) - {entry["id"] for entry in entries}:
        parser.error(f"unknown id {unknown.pop()}")
    for entry in entries:
        if arguments.ids and entry["id"] not in arguments.ids:
            continue
        if not arguments.check:
            print(f"{entry['id']}: truce {command(entry)}", file=sys.stderr)
            remake(arguments.truce, entry, arguments.time)
            INDEX.write_text("".join(json.dumps(line) + "\n" for line in entries))
        check(entry)
    if not arguments.check:
        PAGE.write_text(page(entries))
    elif PAGE.read_text() != page(entries):
        raise Failure(f"the table in {PAGE.name} is not that of the index")
    elif strays := set(INDEX.parent.glob("b*.txt")) - set(map(b_file, entries)):
        raise Failure(f"{strays.pop().name} is not in the index")


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as error:
        sys.exit(f"extend.py: {error}")
