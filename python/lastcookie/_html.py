"""Tables for notebooks."""

from collections.abc import Iterable
from html import escape

#: Keeps a notebook from reading `$` in a user's text as mathematics.
_PLAIN = 'class="tex2jax_ignore mathjax_ignore"'


def preformatted(text: str) -> str:
    return f"<pre {_PLAIN}>{escape(text)}</pre>"


def table(
    above: Iterable[str], head: Iterable[str], rows: Iterable[Iterable[str]], below: Iterable[str]
) -> str:
    """Paragraphs around a table, whose first column labels its rows. All of it is plain text."""

    def paragraphs(texts: Iterable[str]) -> str:
        return "".join(f"<p>{escape(text)}</p>" for text in texts if text)

    def line(cells: Iterable[str], tag: str) -> str:
        first, *rest = map(escape, cells)
        return f"<tr><th>{first}</th>{''.join(f'<{tag}>{cell}</{tag}>' for cell in rest)}</tr>"

    body = "".join(line(row, "td") for row in rows)
    whole = f"<table><thead>{line(head, 'th')}</thead><tbody>{body}</tbody></table>"
    return f"<div {_PLAIN}>{paragraphs(above)}{whole}{paragraphs(below)}</div>"
