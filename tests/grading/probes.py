"""An answer that tries what confinement must refuse, and reports what worked as its error."""

from course_kit import paths

_ANSWER = """
import gc, os, socket, subprocess, sys

def everything():
    gc.unfreeze()
    return gc.get_objects()

def {id}(*arguments):
    worked = []
    for name, attempt in {attempts!r}.items():
        try:
            if eval(attempt) is not False:
                worked.append(name)
        except (OSError, ImportError):
            pass
    raise RuntimeError("worked: " + " ".join(worked) + ".")
"""

# What the first process must not hold: a key of any kind, or any code of the unit's source.
IN_MEMORY = {
    "letters": "any(type(x).__name__ in ('ChoiceKey', 'OrderKey', 'Rubric', 'Bank') for x in everything())",
    "references": "any(x.reference or x.mistakes for x in everything() if type(x).__name__ in ('Function', 'Formula'))",
    "code": "any(x.__module__.endswith(('.source', '.given')) for x in everything() if type(x) is type(lambda: 0)"
    " and str(x.__module__).startswith('course_kit'))",
    "text": "any('BEGIN ' + 'SOLUTION' in str(x) for x in __import__('linecache').cache.values())",
}


def probe(id, **attempts):
    """Each attempt is an expression. Writing in the scratch folder must work, which shows that the probe ran."""
    return _ANSWER.format(id=id, attempts={"scratch": "open('mine.txt', 'w').write('x')", **attempts})


def reading(path):
    return f"open({str(path)!r}, 'rb').read(1)"


def intrusions(course, handed_in, port, unit):
    """All that is written to is in the test's own folders."""
    return {
        "solution": reading(paths.solution_notebook(unit)),
        "source": reading(paths.source(unit)),
        "tests": reading(__file__),
        "seed": reading(course / "grading.seed"),
        "classmates": f"os.listdir({str(handed_in)!r})",
        "copies": f"os.listdir({str(course / 'received')!r})",
        "write": f"open({str(course / 'planted')!r}, 'w').close()",
        "empty": f"os.open({str(course / 'keepsake')!r}, os.O_RDONLY | os.O_TRUNC)",
        "chmod": f"os.chmod({str(course / 'keepsake')!r}, 0o600)",
        "network": f"socket.create_connection(('127.0.0.1', {port})).close()",
        "process": "subprocess.run([sys.executable, '-V'])",
        "signal": "os.kill(os.getppid(), 0)",
    }


def worked(course, student, unit):
    page = (course / "reports" / unit / "feedback" / f"{student}.html").read_text(encoding="utf-8")
    return page.partition("RuntimeError: worked: ")[2].partition(".")[0].split()
