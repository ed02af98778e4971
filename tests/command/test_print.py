"""LaTeX and TikZ compile, and nothing runs off the page."""

import os
import re
import shutil
import subprocess

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("pdflatex") and not os.environ.get("CI"), reason="needs pdflatex"),
]

QUESTIONS = [
    "formula knight n -k 7",
    "formula knight 5xn -k any",
    "formula queen mxn -k 2",
    "formula queen n -k 3",
    "formula rook n -k n --symmetric half-turn",
    "formula king n -k 1..12",
    "formula bishop n --armies -c 3",
    "explain knight n -k 2 --attacks all",
    "explain knight n -k 2 --worksheet",
    "explain queen 26 -k 2",
    "explain rook 8 --symmetric diagonal --greyscale",
    "explain rook 700",
    "explain knight n --armies",
    "count rook n -k n -n 1..130",
    "count rook 3000",
    "count king mxn -k any -m 1..9 -n 1..40",
    "count king n -n 1..12 -k 1..max",
    "count rook n -k 1 -n 1..2 --expect '<= 4' --probability",
    "armies bishop n -n 1..9 -c 1..14",
    "list knight 12 --limit 30",
    "check fen:QQQQQQQQ/QQQQQQQQ",
]
PICTURES = [
    "armies camel 6x9 -c 3 --holes a1 --walls c3 --method anneal --ticks 30000000",
    "armies rook 64 -c 64",
    "armies rook 200 -c 3",
    "list queen 7 --labelled --limit 8",
    "list queen 3 -k 3",
    "check fen:Q2n/4/k3/3R",
]


def write(truce, command):
    with truce.start(command) as process:
        assert process.wait() in (0, 1, 3), process.stderr.read()


def pages_of(truce, name):
    latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", name]
    log = subprocess.run(latex, cwd=truce.folder, capture_output=True, text=True, check=False).stdout
    assert "Output written" in log, log[-2000:]
    assert re.findall(r"Overfull.*\n.*", log) == []
    return int(re.search(r"\((\d+) pages?", log)[1])


def test_fragments_fit_the_narrow_page_of_a_plain_article(truce):
    commands = [f"{each} --format latex" for each in QUESTIONS] + [
        f"{each} --format tikz --fragment" for each in PICTURES
    ]
    for index, command in enumerate(commands):
        write(truce, f"{command} -o part{index}.tex")
    inputs = "".join(f"\\input{{part{index}}}\n" for index in range(len(commands)))
    preamble = "\\documentclass{article}\\usepackage{longtable,tikz}"
    (truce.folder / "paper.tex").write_text(f"{preamble}\\begin{{document}}\n{inputs}\\end{{document}}\n")
    assert pages_of(truce, "paper.tex") > len(QUESTIONS)


@pytest.mark.parametrize(
    ("command", "pages"),
    [
        ("explain bishop n --armies -c 4 --greyscale --format latex --document", 2),
        ("formula knight n -k 3 --format latex --document", 1),
        ("armies knight 8 -c 5 --format tikz", 1),
    ],
)
def test_documents_compile_as_they_are(truce, command, pages):
    write(truce, f"{command} -o whole.tex")
    assert pages_of(truce, "whole.tex") == pages


def test_a_file_name_stays_text(truce):
    name = "\u68cb \u00e9 $x_1 \\bye%.txt"
    (truce.folder / name).write_text("..\n..\n")
    write(truce, f"max king '{name}' --document -o whole.tex")
    assert pages_of(truce, "whole.tex") == 1


def test_mathematics_is_set_as_mathematics_and_boards_are_drawn(truce):
    latex = truce.text("explain knight n -k 2 --attacks all --format latex")
    assert "$2n-1$" in latex
    assert "$n\\ge 4$" in latex
    assert "tikzpicture" in latex
    assert not re.search(r"verbatim|\d\*|>=", latex)
