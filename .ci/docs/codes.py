"""Checks that docs/errors.md has a row for each code in the source, and for no other.

Codes are found by the ways in which the source writes them. A new way needs a pattern here.
"""

import re
from collections.abc import Iterator

from pages import ROOT, conclude, prose

CODE = r'"([a-z][a-z-]*)"'
ARGUMENT = r'[^,"()]+(?:\(\))?,'
MAKERS = "new|logged|of_files|fatal|schema|rule|warning|note"

# Each pattern, with the files in which it counts.
PATTERNS = [
    (rf"\b(?:Problem|Error|Kind)::(?:{MAKERS})\((?:{ARGUMENT})?\s*{CODE},", ""),
    (rf"\bFinding::unsupported\({ARGUMENT}\s*{CODE},", ""),
    (rf"\bSelf::(?:{MAKERS})\((?:{ARGUMENT})?\s*{CODE},", "error.rs|problem.rs"),
    (rf"\b(?:problem|failure|wait_for_administrator)\((?:{ARGUMENT})+\s*{CODE}", ""),
    (rf'\bproblem\("",\s*{CODE}', ""),
    (rf"\bcode: {CODE}", ""),
    (r'"warning\[([a-z-]+)\]', ""),
    (r'"([a-z]+-[a-z]+)",', "check/internals.rs"),
]
CODE_METHOD = re.compile(r"fn code\(&?self\) -> &'static str \{(.*?)\n    \}", re.DOTALL)


def in_source() -> dict[str, str]:
    homes = {}
    for path in sorted(ROOT.glob("crates/*/src/**/*.rs")):
        name, text = path.relative_to(ROOT).as_posix(), path.read_text("utf-8")
        codes = re.findall(CODE, "".join(CODE_METHOD.findall(text)))
        for pattern, files in PATTERNS:
            if re.search(files, name):
                codes += re.findall(pattern, text)
        homes.update(dict.fromkeys(codes, name))
    return homes


def in_manual() -> set[str]:
    first_cells = re.findall(r"^\| (`[^|]*)\|", prose(ROOT / "docs/errors.md"), re.MULTILINE)
    return set(re.findall(r"`([a-z-]+)`", "".join(first_cells)))


def problems(source: dict[str, str], manual: set[str]) -> Iterator[str]:
    for code in sorted(source.keys() - manual):
        yield f"docs/errors.md has no row for `{code}`, of {source[code]}"
    for code in sorted(manual - source.keys()):
        yield f"docs/errors.md has a row for `{code}`, which was not found in the source"


documented = in_manual()
conclude(problems(in_source(), documented), f"The manual explains all {len(documented)} codes.")
