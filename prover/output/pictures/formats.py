"""A scene as the bytes of a file. A format's writer is loaded only when it is asked for."""

from prover.output.pictures.scene import Scene
from prover.output.pictures.style import Style

FORMATS = ("svg", "png", "pdf", "tex")


def figure(scene: Scene, style: Style, format: str) -> bytes:
    """The same scene and style give the same bytes."""
    from prover.output.pictures.layout import drawing_of

    drawing = drawing_of(scene, style)
    if format == "svg":
        from prover.output.pictures.svg import as_svg

        return f"{as_svg(drawing, scene.title)}\n".encode()
    if format == "tex":
        from prover.output.pictures.tikz import as_tikz

        packages = "tikz" if scene.title.isascii() else "tikz,amssymb"
        return f"% A figure to \\input. It needs \\usepackage{{{packages}}}.\n{as_tikz(drawing)}".encode()
    from prover.output.pictures.plotting import plotted

    return plotted(drawing, format)
