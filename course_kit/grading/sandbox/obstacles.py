"""Tell an error that the grader's surroundings may have caused from one that is the student's own."""

import re
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType

import numpy as np

from course_kit import paths
from course_kit.check.ask import last_own_line
from course_kit.check.own_code import Namespace, is_own
from course_kit.notebook import code

# What some of the versions that the course allows have and others lack, by package. NumPy lists more itself.
_COME_OR_GONE = {
    "numpy": """in1d trapz row_stack fix chararray typename tostring matvec vecmat unstack cumulative_sum
        cumulative_prod math core compat distutils disp get_array_wrap safe_eval partition slice""",
    "scipy": """simps cumtrapz trapz romberg quadrature cubature nsum tanhsinh lebedev_rule differentiate misc
        derivative elementwise cwt ricker morlet morlet2 daub qmf cascade cmplx_sort envelope kron sph_harm
        sph_harm_y lpn lpmn lqmn clpmn btdtr btdtri legendre_p assoc_legendre_p softplus rvs_ratio_uniforms
        Normal Uniform Binomial Mixture make_distribution chatterjeexi lmoment quantile find_repeats mvn odr
        kulsinski kulczynski1 sokalmichener make_splrep make_splprep generate_knots AAA A H""",
    "pandas": """applymap swapaxes first last bool view ravel value_counts pad backfill format grouper col
        is_boolean is_integer is_floating is_numeric is_object is_categorical is_interval read_iceberg _append""",
    "matplotlib": "get_cmap plot_date grouped_bar pie_label collections tostring_rgb",
    "math": "sumprod fma",
    "itertools": "batched",
    "random": "binomialvariate",
    "statistics": "kde kde_random",
    "copy": "replace",
    "typing": "override TypeAliasType ReadOnly TypeIs",
    "warnings": "deprecated",
    "pathlib": "walk full_match",
}
_KEYWORDS_COME_OR_GONE = re.compile(
    r"\b(?:(?:percentile|quantile)\(.*\b(interpolation)|reshape\(.*\b(newshape|shape|copy)|fillna\(.*\b(method)"
    r"|clip\(.*\b(min|max)|unique\(.*\b(sorted)|groupby\(.*\b(axis)|read_csv\(.*\b(delim_whitespace)) *="
)
_WAYS_OUT = "multiprocessing", "joblib", "subprocess", "concurrent", "socket", "urllib", "requests", "asyncio"


def obstacle(error: BaseException, namespace: Namespace) -> str:
    """In words for the instructor, or "" if the student would have met the same error."""
    match error:
        case ModuleNotFoundError(name=str(name)) if name.partition(".")[0] not in sys.modules:
            return f"it needs `{name}`, which the grader lacks and which was not handed in"
        case ModuleNotFoundError(name=str(name)):
            package, _, part = name.rpartition(".")
            if _is_helper(package, namespace):
                return f"it needs `{name}`, which was not handed in"
            return _other_version(package, part)
        case ImportError(name=str(name)) if name in sys.modules:
            return next(filter(None, (_other_version(name, word) for word in _words(error, namespace))), "")
        case ImportError():
            return f"it needs `{error.name or _library(error, namespace)}`, which the grader cannot load"
        case AttributeError(name=str(name), obj=owner):
            module = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
            return _other_version(module, name)
        case AttributeError():
            return _refused_attribute(error)
        case TypeError() if _is_refused_conversion(error, namespace):
            return "it makes a number of an array, which earlier versions of `numpy` allow for one entry"
        case TypeError() if keyword := _KEYWORDS_COME_OR_GONE.search(_line(error, namespace)):
            name = "".join(keyword.groups(""))
            return f"it passes `{name}=`, which only some versions of that library accept"
        case SyntaxError(filename=str(file)) if file.endswith(".py"):
            with suppress(OSError):
                return code.read(Path(file).read_text(encoding="utf-8", errors="replace")).doubt
        case OSError(filename=str(file)) if _is_course_secret(Path(file)):
            return ""
        case OSError() if ways := [name for name in _libraries(error, namespace) if name in _WAYS_OUT]:
            return f"it uses `{ways[0]}`, and the grader allows no other process and no network"
        case FileNotFoundError() | PermissionError() if error.filename or not error.errno:
            file = error.filename or _line(error, namespace)
            return f"it needs a file that was not handed in, or that the grader may not open: {file}"
        case PermissionError():
            return f"the grader's confinement refused what it asked of `{_library(error, namespace) or 'os'}`"
    return ""


def _other_version(module: str, name: str) -> str:
    package = module.partition(".")[0]
    is_expired = module == "numpy" and name in getattr(np, "__expired_attributes__", ())
    if is_expired or name in _COME_OR_GONE.get(package, "").split():
        return f"it uses `{name}`, which other versions of `{module}` have and the grader's lacks"
    return ""


def _refused_attribute(error: AttributeError) -> str:
    """A module's own `__getattr__`, which is how NumPy tells of expired names, may leave the name unset."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    if frame.f_code.co_qualname != "__getattr__":
        return ""
    return _other_version(
        str(frame.f_globals.get("__name__")), str(frame.f_locals.get(frame.f_code.co_varnames[0]))
    )


def _is_refused_conversion(error: TypeError, namespace: Namespace) -> bool:
    """Whether this is what the grader's NumPy raises for `float()` of an array with one entry."""
    try:
        float(np.ones(1))
    except TypeError as refusal:
        return error.args == refusal.args and bool(re.search(r"\b(float|int)\(", _line(error, namespace)))
    return False


def _is_helper(module: str, namespace: Namespace) -> bool:
    found = sys.modules.get(module)
    return bool(found) and (not getattr(found, "__file__", None) or is_own(vars(found), namespace))


def _is_course_secret(file: Path) -> bool:
    return any(
        file.is_relative_to(folder)
        for folder in (*(root / "solutions" for root in paths.roots()), *paths.unit_folders())
    )


def _line(error: BaseException, namespace: Namespace) -> str:
    place = last_own_line(error, namespace)
    return (place and place.line) or ""


def _words(error: ImportError, namespace: Namespace) -> list[str]:
    """The names in the failing import that its module lacks."""
    line = _line(error, namespace).partition("import")[2]
    return [word for word in re.findall(r"\w+", line) if not hasattr(sys.modules[str(error.name)], word)]


def _libraries(error: BaseException, namespace: Namespace) -> list[str]:
    """The packages on the way from the student's last line to the error."""
    packages: list[str] = []
    for frame, _ in traceback.walk_tb(error.__traceback__):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        packages = [] if is_own(frame.f_globals, namespace) else [*packages, package]
    return [package for package in packages if package != "importlib"]


def _library(error: BaseException, namespace: Namespace) -> str:
    return next(iter(_libraries(error, namespace)), "")
