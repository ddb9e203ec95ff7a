"""Fail if Doxygen's XML has a public type or function with no comment.

Constructors, destructors, operators and fields may go without: their names say it all, or their type's comment does.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def has_comment(element: ElementTree.Element) -> bool:
    parts = [*element.findall("briefdescription"), *element.findall("detaileddescription")]
    return any(text.strip() for part in parts for text in part.itertext())


def bare(compound: ElementTree.Element) -> Iterator[ElementTree.Element]:
    if compound.get("prot", "public") != "public":
        return
    if compound.get("kind") in ("class", "struct") and not has_comment(compound):
        yield compound
    for section in compound.findall("sectiondef"):
        for member in section.findall("memberdef") if section.find("header") is None else []:
            name = member.findtext("name", "")
            is_special = name.lstrip("~") == compound.findtext("compoundname", "").partition("<")[0].split("::")[-1]
            needs_none = is_special or name.startswith("operator") or member.get("kind") == "friend"
            is_field = member.get("kind") == "variable" and compound.get("kind") in ("class", "struct")
            is_c_name = member.get("kind") in ("typedef", "enum") and compound.get("kind") == "file"
            if member.get("prot") == "public" and not (needs_none or is_field or is_c_name or has_comment(member)):
                yield member


def main() -> int:
    places = {
        f"{place.get('file')}:{place.get('line')}: {element.findtext('name') or element.findtext('compoundname')}"
        for file in Path(sys.argv[1]).glob("*.xml")
        for compound in ElementTree.parse(file).findall("compounddef")
        for element in bare(compound)
        for place in element.findall("location")
    }
    for place in sorted(places):
        print(place, "has no comment")
    return 1 if places else 0


if __name__ == "__main__":
    sys.exit(main())
