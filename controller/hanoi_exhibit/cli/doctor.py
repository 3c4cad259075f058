from typing import Annotated

from typer import Context, Option

from hanoi_exhibit.cli import options
from hanoi_exhibit.errors import RigError
from hanoi_exhibit.system.language import _


def doctor(
    context: Context,
    rigs: options.Rigs = None,
    port: options.Port = None,
    redis: Annotated[str | None, Option(metavar="URL", help="Check this server too.")] = None,
    state_dir: options.StateDir = None,
    as_json: options.Json = False,
) -> None:
    """Check the ports, the boards and this computer. Nothing moves."""
    import sys

    from hanoi_exhibit.tools.doctor import examine

    findings = []
    rig = options.one_rig(rigs) if rigs else None
    width = max(len(_("PROBLEM")), len(_("WARNING")))
    for finding in examine(rig, port, redis, state_dir):
        findings.append(finding)
        mark = _("ok") if finding.ok else _("PROBLEM")
        if finding.warning:
            mark = _("WARNING")
        stream = sys.stderr if as_json else sys.stdout
        print(f"{mark:{width}} {_(finding.subject)}: {finding.words}", file=stream, flush=True)
    context.obj["checks"] = [finding._asdict() for finding in findings]
    problems = [_(finding.subject) for finding in findings if not finding.ok]
    if problems:
        advice = _("See above for what to do about: {subjects}.")
        raise RigError("needs-attention", advice.format(subjects=", ".join(problems)))
