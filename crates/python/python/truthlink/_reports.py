"""What each function returns: the command's JSON document, which prints as the command's text."""

import base64
import html
import json
import os
from pathlib import Path

from . import _native, documents
from ._record import Record
from ._request import Answer, run


class _Printed(Record):
    def __init__(self, answer: Answer) -> None:
        super().__init__(json.loads(answer.json))
        self._answer = answer

    def __str__(self) -> str:
        return self._answer.text

    __repr__ = __str__


class Picture(_Printed, documents.DrawDocument):
    """A logic on its grid. It prints as SVG, and a notebook shows it."""

    def png(self) -> bytes:
        """The picture as a PNG file."""
        return _native.png(self._answer.text)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to a file whose name ends in .svg or .png."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".svg", ".png"):
            raise ValueError(f"expected a name that ends in .svg or .png, not {os.fspath(path)!r}")
        Path(path).write_bytes(self.png() if suffix == ".png" else self.svg.encode())

    def __repr__(self) -> str:
        return f"<truthlink.Picture: {self.refusal or 'the logic holds'}>"

    def _repr_svg_(self) -> str:
        return self.svg


class Report(_Printed):
    """A job's JSON document, with its keys as attributes. A notebook shows its picture and its text."""

    def ron(self, index: int | None = None) -> str:
        """One of its logics or steps as a RON file, by its index.

        With none, the one that stands for the report: the first listed, the hardest, or the one that fails.
        """
        file = self._answer.main_logic if index is None else self._answer.logic_files[index]
        if file is None:
            raise IndexError("the report has no logic")
        return file

    def draw(self, index: int | None = None, *, step: int | None = None, dark: bool = False) -> Picture:
        """The picture of the logic that `ron` gives, or of one step of its argument."""
        return Picture(run("draw", {"logic": self.ron(index), "step": step, "dark": dark}))

    def _repr_svg_(self) -> str | None:
        return None if self._answer.main_logic is None else self.draw().svg

    def _repr_html_(self) -> str:
        text = f"<pre>{html.escape(str(self))}</pre>"
        if (svg := self._repr_svg_()) is None:
            return text
        # As an image, its styles and a notebook's cannot affect each other.
        source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        return f'<img src="{source}" alt="The logic on its grid" width="560">{text}'


class SearchReport(Report, documents.SearchDocument):
    """What `search` found."""


class VerifyReport(Report, documents.VerifyDocument, documents.CaseDocument):  # type: ignore[misc]
    """What a logic proves or, with `assume`, what is left of it. It is true if the logic holds."""

    def __bool__(self) -> bool:
        return self.holds


class HintReport(Report, documents.HintDocument):
    """A player's mistakes, or a hint."""


class SolveReport(Report, documents.SolveDocument):
    """A whole path."""


class NishioReport(Report, documents.NishioDocument):
    """Where an assumption led. Its logics are the trace's and then any smaller one."""


class RateRow(_Printed, documents.RateDocument):
    """One puzzle's rating, or its `error`. It prints as one line of the command's table."""

    def __str__(self) -> str:
        return self._answer.text.removesuffix("\n")

    __repr__ = __str__


class GeneratedPuzzle(_Printed, documents.GenerateDocument):
    """One puzzle that was made. It prints as a line that the other functions read, with any rules."""


class InspectReport(_Printed, documents.InspectDocument):
    """What was found of a draft. It is true if the draft has exactly one solution."""

    def __bool__(self) -> bool:
        return self.solution_count == 1


class Certificate(documents.CertificateDocument, documents.RatingCertificateDocument):
    """One target's certificate, or the first line of a rating's. The other kind's keys are None."""


class Certificates(list[Certificate]):
    """What `certify` made. It prints as the command's lines, and so can be written to a file."""

    def __str__(self) -> str:
        return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in self)

    def __repr__(self) -> str:
        return f"<truthlink.Certificates: {len(self)}>"


class CheckReport(_Printed, documents.CheckDocument):
    """What some certificates prove. It is true if they all hold."""

    def __bool__(self) -> bool:
        return self.holds
