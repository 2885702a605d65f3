"""Turn a notebook into a web page with nbconvert."""

from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from traitlets.config import Config

from fcm_teach.course.export.plan import TEMPLATES

# Pictures come first and live widgets are absent, so an explorer shows as its picture.
FORMATS = ["image/png", "image/jpeg", "image/svg+xml"]
FORMATS += ["text/html", "text/markdown", "text/latex", "text/plain"]


def page_name(lesson: Path) -> str:
    return f"{lesson.stem}.html"


def render(template: str, notebook: NotebookNode, lessons: list[Path], **page: Any) -> bytes:
    """Fill a template, which sees the keyword arguments as `resources.page`."""
    exporter = HTMLExporter(
        config=Config({"NbConvertBase": {"display_data_priority": FORMATS}}),
        template_file=f"{template}.html.j2",
        extra_template_paths=[str(TEMPLATES)],
        embed_images=True,
        anchor_link_text="",
    )
    resources = {"page": page, "metadata": {"path": str(lessons[0].parent)}}
    html, _ = exporter.from_notebook_node(notebook, resources)
    return _with_working_links(html, lessons).encode("utf-8")


def _with_working_links(html: str, lessons: list[Path]) -> str:
    """Point links to lessons at their pages. A link to another local file becomes plain text."""
    pages = {lesson.name: page_name(lesson) for lesson in lessons}
    document = BeautifulSoup(html, "html.parser")
    for link in document.select(".prose a[href]"):
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc or not address.path:
            continue
        if page := pages.get(unquote(address.path).removeprefix("./")):
            link["href"] = address._replace(path=quote(page)).geturl()
        else:
            link.unwrap()
    return str(document)
