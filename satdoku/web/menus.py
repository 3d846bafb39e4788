"""What the page builds its buttons and forms from."""

from satdoku.explain.rating import GRADES
from satdoku.formats import FORMATS
from satdoku.generate.recipe import SYMMETRIES
from satdoku.web import comparisons, exports, forms, sources, tools
from satdoku.web.limits import MAX_BODY_BYTES, MAX_PICTURE_BODY
from satdoku.web.request import Events, Request


def menus(request: Request) -> Events:
    yield {
        "catalog": forms.catalog(),
        "tools": [
            {
                "title": title,
                "tools": [
                    {"label": t.label, "type": t.type, "key": t.key, "switch": t.placing is None}
                    for t in own
                ],
            }
            for title, own in tools.GROUPS.items()
        ],
        "examples": sources.examples(),
        "formats": [each.name for each in FORMATS],
        "grades": list(GRADES),
        "symmetries": list(SYMMETRIES),
        "exports": exports.groups(),
        "compare": comparisons.choices(),
        # Base64 makes four bytes of three.
        "largestFile": MAX_BODY_BYTES * 7 // 10,
        "largestPicture": MAX_PICTURE_BODY * 7 // 10,
    }
