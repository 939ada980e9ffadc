"""The ways in which a question can be refused."""


class BadInput(ValueError):
    """The input cannot be used. `span` is the place in the text, where that is known."""

    def __init__(self, cause: str, span: tuple[int, int] | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.span = span
        self.text = ""

    def __str__(self) -> str:
        if self.span is None or not self.text:
            return self.cause
        start, end = self.span
        first = max(0, start - 50)
        line = "".join(c if c.isprintable() else " " for c in self.text[first : start + 60])
        return f"{self.cause}\n  {line}\n  {' ' * (start - first)}{'^' * max(1, min(end - start, 60))}"


class PastLimit(BadInput):
    """The input may mean something, but it is past a stated limit."""


class TooLarge(Exception):
    """The question is well formed, but this method would need more memory or time than it may take."""
