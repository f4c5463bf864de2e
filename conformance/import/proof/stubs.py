"""Process files whose classes and delegate expressions are replaced by the driver's stubs."""

from xml.dom import minidom

ROLES = {"taskListener": "TaskListener", "executionListener": "ExecutionListener"}


def stubbed(file: str, names: list[str]) -> str:
    """The file's text, with each stub numbered by its place in `names`, which grows as needed."""
    document = minidom.parse(file)
    for element in document.getElementsByTagName("*"):
        for attribute in list(element.attributes.values()):
            if attribute.localName in ("class", "delegateExpression") and attribute.value:
                if attribute.value not in names:
                    names.append(attribute.value)
                _replace(element, attribute, names.index(attribute.value))
                break
    return document.toxml()


def _replace(element: minidom.Element, attribute: minidom.Attr, number: int) -> None:
    role = ROLES.get(element.localName or "", "JavaDelegate")
    prefix = f"{attribute.prefix}:" if attribute.prefix else ""
    element.removeAttribute(attribute.name)
    element.setAttribute(f"{prefix}delegateExpression", f"${{stubs.of('{role}', {number})}}")
    for field in element.getElementsByTagNameNS("*", "field"):
        if field.parentNode:
            field.parentNode.removeChild(field)
