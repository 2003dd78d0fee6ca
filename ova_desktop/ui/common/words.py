"""How the window words things that several panels show."""

from ...core.curves import Axis, CurveInputs
from ...core.dataset import Fingerprint, Source
from ...core.settings import Settings
from ...core.solvers import SOLVERS
from ...files.model import Model


def article(digit: int) -> str:
    return f"{'an' if digit == 8 else 'a'} {digit}"


def question(digit: int) -> str:
    return f"Is it {article(digit)}?"


def signed(value: float) -> str:
    return f"{value:z.1f}".replace("-", "−")


def lambda_is(lam: float) -> str:
    return f"λ\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{lam:g}"


def solver_name(settings: Settings) -> str:
    name = SOLVERS[settings.solver].title
    name += f" at rate {settings.rate:g}" if settings.solver == "gradient-descent" else ""
    return name + (f" for {settings.limit:,} steps" if settings.iterations else "")


def sample_names(samples: tuple[Fingerprint, ...]) -> str:
    names = {Source.DATA: "{name} ({size:,})", Source.MINE: "{size:,} of mine"}
    return " + ".join(
        names.get(part.source, "computer-drawn").format(name=part.name, size=part.size)
        for part in samples
    )


def _facts(settings: Settings, samples: tuple[Fingerprint, ...]) -> list[str]:
    features, lam = settings.features.capitalize(), f"λ = {settings.lam:g}"
    return [features, lam, solver_name(settings), f"on {sample_names(samples)}"]


def _facts_of(model: Model) -> list[str]:
    if model.settings is None:
        return ["Your weights", model.name]
    return _facts(model.settings, model.trained_on)


def summary(model: Model) -> str:
    return ", ".join(_facts_of(model))


def run_summary(settings: Settings, samples: tuple[Fingerprint, ...]) -> str:
    return ", ".join(_facts(settings, samples))


def curve_summary(inputs: CurveInputs) -> str:
    features, lam, *rest = _facts(inputs.settings, inputs.samples)
    return ", ".join([features, *([] if inputs.axis is Axis.LAMBDA else [lam]), *rest])


def contrast(model: Model, other: Model) -> str:
    """A model's features and λ or, where those are the other's too, what sets it apart."""
    ours, theirs = _facts_of(model), _facts_of(other)
    different = [fact for fact in ours if fact not in theirs]
    return ", ".join(different if ours[:2] == theirs[:2] and different else ours[:2])
