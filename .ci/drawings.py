"""Draws every process file under a folder with its own layout and with ours, and checks the SVG.

Usage: drawings.py BINARY FOLDER. No label may be cut off. In our layout, no line may cross a box.
"""

import re
import subprocess
import sys
import unicodedata
from collections import namedtuple
from pathlib import Path
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
Box = namedtuple("Box", "left top right bottom")


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def encloses(outer, inner):
    return all(a <= b for a, b in zip(outer[:2] + inner[2:], inner[:2] + outer[2:]))


def outline(group):
    return next(element for element in group.iter() if element.get("class") == "shape")


def box_of(shape):
    if shape.tag == SVG + "circle":
        x, y, radius = (float(shape.get(name)) for name in ("cx", "cy", "r"))
        return Box(x - radius, y - radius, x + radius, y + radius)
    if shape.tag == SVG + "rect":
        x, y, width, height = (float(shape.get(name)) for name in ("x", "y", "width", "height"))
        return Box(x, y, x + width, y + height)
    x, y, across, down = numbers(shape.get("d"))[:4]
    if "h" in shape.get("d") or "v" in shape.get("d"):
        return Box(x, y, x + 36, y + 40)  # Data, from its upper left corner.
    return Box(x, y + down, x + 2 * across, y - down)


def text_boxes(group):
    """No font has narrower characters than these, so a line that is too long here is too long anywhere."""
    for text in group.iter(SVG + "text"):
        size = float(text.get("font-size"))
        for line in [] if text.get("transform") else text:
            width = size * sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.5 if letter in "abcdeghknopqsuvxyz" else 0.19 for letter in line.text)
            x, y = float(line.get("x")) - (width / 2 if text.get("text-anchor") == "middle" else 0), float(line.get("y"))
            yield Box(x, y - 0.8 * size, x + width, y + 0.2 * size)


def faults(svg, names, is_ours):
    _, _, width, height = numbers(svg.get("viewBox"))
    for sheet in svg.findall(SVG + "g[@class='sheet']"):
        x, y = numbers(sheet.get("transform"))
        boxes = {group: box_of(outline(group)) for group in sheet if re.match("node|artifact (?!group)", group.get("class"))}
        for group in sheet:
            name, kind = group.get("data-id"), group.get("class").split()
            is_boxed = is_ours and ("activity" in kind or "textAnnotation" in kind)
            frame = boxes[group] if is_boxed else Box(-x, -y, width - x, height - y)
            if not all(encloses(frame, line) for line in text_boxes(group)):
                yield f"the label of {name} does not fit"
            shown = "".join("".join(group.itertext()).split())
            if "artifact" not in kind and name in names and shown not in names[name]:
                yield f"the label of {name} is not its name"
            if is_ours and "line" in kind:
                yield from (f"{name} crosses {other.get('data-id')}" for other in crossed(outline(group), boxes))


def crossed(line, boxes):
    points = list(zip(*[iter(numbers(line.get("d")))] * 2))
    for group, box in boxes.items():
        inner = Box(box.left + 2, box.top + 2, box.right - 2, box.bottom - 2)
        if "expanded" in group.get("class") and any(encloses(inner, end * 2) for end in (points[0], points[-1])):
            continue
        for (ax, ay), (bx, by) in zip(points, points[1:]):
            if min(ax, bx) < inner.right and max(ax, bx) > inner.left and min(ay, by) < inner.bottom and max(ay, by) > inner.top:
                yield group
                break


def names_in(file):
    """By id, without spaces. Ids are repeated in some files, and Python does not know all encodings."""
    names = {}
    try:
        for element in ElementTree.parse(file).iter() if file.suffix == ".bpmn" else []:
            if name := "".join(element.get("name", "").split()):
                names.setdefault(element.get("id"), set()).add(name)
    except (ValueError, ElementTree.ParseError):
        pass
    return names


def main(binary, folder):
    files = sorted(file for file in Path(folder).rglob("*") if file.suffix in (".bpmn", ".snaker", ".xml", ".json"))
    drawn, found = 0, []
    for file in files:
        for options in [], ["--fresh-layout"]:
            run = subprocess.run([binary, "draw", file, *options], capture_output=True)
            if run.returncode == 0:
                drawn += bool(options)
                found += [f"{file} {options}: {fault}" for fault in faults(ElementTree.fromstring(run.stdout), names_in(file), bool(options))]
            elif run.returncode != 1 or "reference" in file.parts:
                found.append(f"{file}: {run.stderr.decode()}")
    print(*found, f"{drawn} of {len(files)} files were drawn, with {len(found)} faults.", sep="\n")
    return 1 if found or not drawn else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
