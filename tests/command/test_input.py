"""Input as people save and type it gives the clean result, or an error that names the place and the remedy."""

import re

import pytest

CLEAN = "..*.\n....\n*...\n"
MATRIX = "1,1,0,1\n1,1,1,1\n0,1,1,1\n"
FORMS = {
    "no last line end": CLEAN.strip(),
    "CRLF and a mark": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": CLEAN.replace(".", "·").encode("cp1252"),
    "look-alikes": "\uff0e\uff0e\u2217\u200b\uff0e\n….\n\uff0a…\n",
    "other free marks": "_-*.\n----\n*__-\n",
    "spaced and indented": "\n  . . * .  \n  . . . .\n  *\u00a0. . .\n\n",
    "tabs": "\t.\t.\t*\t.\n\t.\t.\t.\t.\t\n\t*\t.\t.\t.\n",
    "size line": "3 4\n" + CLEAN,
    "size with a cross": "3\u00d74\n" + MATRIX,
    "title, size and note": "Table two (draft 1)\n3 4\n" + CLEAN + "\nDrawn on Monday.\n",
    "underlined title": "Seats\n-----\n" + CLEAN,
    "comment": "# forbidden seats\n" + CLEAN,
    "code fence": "```text\n" + CLEAN + "```\n",
    "frame": "+----+\n|..*.|\n|....|\n|*...|\n+----+\n",
    "dashed frame": "------\n|..*.|\n|....|\n|*...|\n------\n",
    "labelled frame": "  +---------+\n3 | . . * . |\n2 | . . . . |\n1 | * . . . |\n  +---------+\n    a b c d\n",
    "labels all round": "  a b c d\n3 . . * . 3\n2 . . . . 2\n1 * . . . 1\n  a b c d\n",
    "tight labels": "  abcd\n3 ..*.\n2 ....\n1 *...\n",
    "boxed cells": "┌─┬─┬─┬─┐\n│ │ │*│ │\n├─┼─┼─┼─┤\n│ │ │ │ │\n├─┼─┼─┼─┤\n│*│ │ │ │\n└─┴─┴─┴─┘\n",
    "Markdown": "| |a|b|c|d|\n|--|--|--|--|--|\n|3|.|.|*|.|\n|2|.|.|.|.|\n|1|*|.|.|.|\n",
    "tight matrix": "1101\n1111\n0111\n",
    "quoted CSV": re.sub(r"\d", r'"\g<0>"', MATRIX),
    "semicolons": "sep=;\n" + MATRIX.replace(",", ";").replace("\n", ";;\n"),
    "pandas": ",0,1,2,3\n0,1,1,0,1\n1,1,1,1,1\n2,0,1,1,1\n",
    "named rows and columns": "guest,north,east,south,west\nfirst,1,1,0,1\nsecond,1,1,1,1\nthird,0,1,1,1\n",
    "decimals": re.sub(r"\d", r"\g<0>.000e+00", MATRIX).replace(",", " "),
    "exponents": re.sub(r"(?m)^\d", r"\g<0>E+00", MATRIX),
    "booleans": MATRIX.replace("1", "TRUE").replace("0", "FALSE"),
    "nested lists": "[[1, 1, 0, 1], [1, 1, 1, 1], [0, 1, 1, 1]]",
    "indented JSON": "[\n" + ",\n".join("[\n" + row.replace(",", ",\n") + "\n]" for row in MATRIX.split()) + "\n]",
    "NumPy": "array([[1., 1., 0., 1.],\n       [1., 1., 1., 1.],\n       [0., 1., 1., 1.]])",
    "Mathematica": "{{1,1,0,1},{1,1,1,1},{0,1,1,1}}",
    "MATLAB": "A = [1 1 0 1; 1 1 1 1; 0 1 1 1]",
    "list of strings": '["..*.", "....", "*..."]',
    "LaTeX": "$\\begin{array}{cccc}\n1 & 1 & 0 & 1 \\\\ \\hline 1&1&1&1\\\\[2pt]\n0 & 1 & 1 & 1\n\\end{array}$",
}


@pytest.mark.parametrize("form", FORMS)
def test_board_forms(truce, form):
    (result,) = truce.json("list rook - -k 10 --attacks any", FORMS[form])
    assert (result["rows"], result["columns"]) == (3, 4)
    assert result["placement"] == [[[r, c] for r in range(3) for c in range(4) if (r, c) not in ((0, 2), (2, 0))]]


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("..X.\n....\n", "line 1, column 3.*--legend X="),
        ("xxox\n....\n", "line 1, column 1.*--legend"),
        ("....\n.1..\n", "line 2, column 2.*--legend"),
        ("....\n...\n....\n", "line 2.*row 2 has 3 squares"),
        ("..  *\n.....\n", "line 1, column 1.*separate all"),
        ("#  *\n * #\n", "line 2.*not a space"),
        ("1,,0\n1,1,1\n", "line 1, column 3.*empty"),
        ("..\n..\n\n.*\n..\n", "line 3.*two boards"),
        ("5 4\n" + CLEAN, "line 1.*size"),
        ("----\n" + CLEAN, "line 1.*border"),
        ("inf" + MATRIX[1:], "line 1, column 1.*not one square"),
        (MATRIX[:-2] + "#DIV/0!", "line 3, column 7.*not one square"),
        ("\n", "empty"),
        (b"PK\3\4\0\0\1", "not a text file"),
    ],
)
def test_ambiguous_boards(truce, board, message):
    assert re.search(message, truce.error("count rook -", board))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("count knigt 8", "did you mean 'knight'"),
        ("cuont knight 8", "unknown command"),
        ("count knight 8x", "'8x' is not a board size"),
        ("count knight n -k 2", "-n"),
        ("count knight n -n 9..3", r"9\.\.3"),
        ("count knight n-3 -n 1..5", "at n = 1"),
        ("count knight 5 -k 5/2", "floor or ceil"),
        ("count knight 5 -k 1/2n", "brackets"),
        ("count rook 8 -k 9^9^9^9", "too large"),
        ("count rook 8 -k " + "(" * 300 + "1" + ")" * 300, "nested"),
        ("count rook 10^18+1 -k 1", "limit"),
        ("count rook 2001 --holes a1", "limit"),
        ("count rook fen:99999999999999999999", "limit"),
        ("count rook n -n 0..10^7", "limit"),
        ("count rook 8 --holes j9", "j9"),
        ("count rook 8 --holes a1 --fixed a1", "already a hole"),
        ("count rook=1,king=1 8 --fixed a1", "which piece"),
        ("count rook=1,rook=2 8 --fixed Ra1", "more than one group"),
        ("count rook=1,king=1 8 -k 2", "groups"),
        ("count rook fen:4/5", "row 2"),
        ("count betza:pR 4", "cannon"),
        ("count betza:mR 4", "no move that captures"),
        ("count leaper:0:0 4", "no move"),
        ("count rook 8 --mod 0", "modulus"),
        ("count rook 4x5 --symmetric diagonal", "square"),
        ("count rook 4 --holes a2 --symmetric mirror", "lacks"),
        ("count rook 4 --method pairs", "does not apply"),
        ("count rook 4 --memory 4", "unit"),
        ("count rook n -n 1..3 --format bfile", "-k"),
        ("count rook n -k n -n 1,3 --format bfile", "gaps"),
        ("armies knight 8 -c 0", "-c"),
        ("armies knight 8 -c 65", "limit is 64"),
        ("armies knight 1001", "limit"),
        ("armies knight 8 --sizes max,max", "only one"),
        ("formula knight 8 -k 2", "grows"),
        ("explain queen n -k 3", "-k 2"),
    ],
)
def test_bad_input(truce, args, message):
    assert re.search(message, truce.error(args))


@pytest.mark.parametrize(
    ("spelling", "plain"),
    [
        ("KNIGHTS 5\u00d76", "knight 5x6"),
        ("leaper:2:1 'max(4,5)X2*3'", "knight 5x6"),
        ("Princesses 5", "bishop+knight 5"),
        ("betza:QN 6", "amazon 6"),
        ("betza:WWFF 5", "queen 5"),
        ("betza:N0 6", "rider:1:2 6"),
        ("betza:B3 6", "rider:1:1:3 6"),
        ("betza:fmWfcF 4", "pawn 4"),
        ("betza:vNsN 4", "knight 4"),
        ("betza:ffNfsN 4", "betza:fhN 4"),
        ("rook fen:R*1/3", "rook 2x3 --walls b2 --fixed A2"),
        ("rook 2 --holes 'A1, b2' --complement", "rook 2 --holes a2,b1"),
    ],
)
def test_spellings(truce, spelling, plain):
    assert truce.text(f"count {spelling} -k each") == truce.text(f"count {plain} -k each")


def test_legend_and_file_named_like_a_size(truce):
    (truce.folder / "8").write_text("OXO\n")
    assert truce.text("count rook ./8 -k 2 --legend X=wall,O=free") == "1\n"
    assert truce.text("count rook ./8 -k 2 --legend X=hole,O=free") == "0\n"


def test_bfile_as_a_claim(truce):
    (truce.folder / "b.txt").write_bytes("# A000142\r\n\r\n1 1\r\n2\t2\r\n3  7\r\n".encode("utf-16"))
    results = truce.json("count rook n -n 1..4 --expect b.txt", code=1)
    assert [result["verdict"] for result in results] == ["holds", "holds", "fails", "undecided"]
    (truce.folder / "b.txt").write_text("1 1\n2 1,000\n")
    assert "line 2" in truce.error("count rook n -n 1..2 --expect b.txt")
