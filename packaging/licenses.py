"""Makes an unpacked wheel say what it holds: licenses.py WHEEL CONDA-PREFIX.

It fails if the wheel has a shared library that is not in the table.
"""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple


class Library(NamedTuple):
    license: str  # as SPDX writes it
    package: str  # of conda-forge if the prefix has it, and otherwise of Debian


SHARED = {
    "libflint": Library("LGPL-3.0-or-later", "libflint"),
    "libgmp": Library("LGPL-3.0-or-later", "gmp"),
    "libgmpxx": Library("LGPL-3.0-or-later", "gmp"),
    "libmpfr": Library("LGPL-3.0-or-later", "mpfr"),
    "libClp": Library("EPL-1.0", "coinor-libclp-dev"),
    "libCoinUtils": Library("EPL-1.0", "coinor-libcoinutils-dev"),
    "liblapack": Library("BSD-3-Clause", "liblapack3"),
    "libblas": Library("BSD-3-Clause", "libblas3"),
    "libgfortran": Library("GPL-3.0-or-later WITH GCC-exception-3.1", "libgfortran5"),
    "libquadmath": Library("LGPL-2.1-or-later", "libquadmath0"),
    "libbz2": Library("bzip2-1.0.6", "libbz2-1.0"),
    "libtbb": Library("Apache-2.0", "libtbb-dev"),
    "libfmt": Library("MIT", "libfmt-dev"),
    "libicuuc": Library("Unicode-DFS-2016", "libicu-dev"),
    "libicudata": Library("Unicode-DFS-2016", "libicu-dev"),
}
COMPILED_IN = [
    Library("Apache-2.0", "nauty"),
    Library("Apache-2.0", "libhwy-dev"),
    Library("MIT", "cpp-httplib"),
    Library("MIT", "libcadical-dev"),
    Library("MIT", "nlohmann-json3-dev"),
    Library("BSD-3-Clause", "libcli11-dev"),
    Library("BSD-3-Clause", "pybind11-dev"),
    Library("BSD-2-Clause", "libxxhash-dev"),
]
# Debian's notices refer to these texts, and do not repeat them.
COMMON_TEXTS = ["Apache-2.0", "LGPL-2.1", "LGPL-3", "GPL-3"]


def libraries_in(wheel: Path) -> list[Library]:
    names = sorted(re.split(r"[-.]", path.name)[0] for path in wheel.glob("*.libs/*"))
    if unknown := [name for name in names if name not in SHARED]:
        sys.exit(f"the wheel holds libraries whose licences are not known to be fit for it: {', '.join(unknown)}")
    print("shared libraries in the wheel:", ", ".join(names))
    return [*(SHARED[name] for name in names), *COMPILED_IN]


def copy_notice(package: str, prefix: Path, folder: Path) -> None:
    for path in prefix.glob("conda-meta/*.json"):
        if (facts := json.loads(path.read_text()))["name"] == package:
            texts = Path(facts["extracted_package_dir"]) / "info/licenses"
            shutil.copytree(texts, folder / f"{package}-{facts['version']}", dirs_exist_ok=True)
            return
    # Debian's notice for ICU lacks the text of its licence.
    notice = Path(f"/usr/share/doc/{package}/copyright")
    if package == "libicu-dev":
        notice = max(Path("/usr/share/icu").glob("*/LICENSE"))
    shutil.copyfile(notice, folder / f"{package}.txt")


def main(wheel: Path, prefix: Path) -> None:
    (info,) = wheel.glob("*.dist-info")
    folder = info / "licenses"
    libraries = libraries_in(wheel)
    for library in libraries:
        copy_notice(library.package, prefix, folder)
    for name in COMMON_TEXTS:
        shutil.copyfile(f"/usr/share/common-licenses/{name}", folder / f"{name}.txt")
    fields = [
        "License-Expression: " + " AND ".join(sorted({"MIT", *(library.license for library in libraries)})),
        *(f"License-File: {path.relative_to(folder)}" for path in sorted(folder.rglob("*")) if path.is_file()),
    ]
    head, body = (info / "METADATA").read_text().split("\n\n", 1)
    kept = [line for line in head.splitlines() if not line.startswith("License")]
    (info / "METADATA").write_text("\n".join([*kept, *fields, "", body]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
