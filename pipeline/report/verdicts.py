"""From a study's tests to its verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from .answers import LEVEL, Answer, holm

UNEXPLAINED = "gain, cause unclear"


@dataclass
class Case:
    """One task, question and segment."""

    task: str
    question: str
    gain: Answer  # with the edges, against without
    leads: Sequence[Answer] = ()  # with the edges, against each shuffle of them
    verdict: str = "cannot tell"

    def records(self) -> Iterator[dict[str, Any]]:
        """Its row of `verdicts`, and one for each segment that repeats it."""
        gain, asked, is_told = self.gain, self.gain.question, self.gain.is_large_enough
        with_edges, without = gain.found.score_a, gain.found.score_b

        def share(change: float) -> float | None:
            return change / without if is_told and without else None

        run_ids = {asked.run.id, asked.baseline_run.id, *(lead.question.baseline_run.id for lead in self.leads)}
        row = {
            "task": self.task,
            "question": self.question,
            "verdict": self.verdict,
            "gain": share(gain.improvement),
            "low": share(gain.improvement - gain.margin),
            "high": share(gain.improvement + gain.margin),
            "shuffled_gain": share(gain.improvement - fmean(x.improvement for x in self.leads)) if self.leads else None,
            "mae_gain": 1 - mae.found.score_a / mae.found.score_b if (mae := gain.second) and share(0) == 0 else None,
            "adjusted_p": gain.adjusted_p if is_told else None,
            "users": gain.users,
            "items": gain.items,
            "method": asked.method,
            "metric": gain.metric,
            "score_with": with_edges if gain.users else None,
            "score_without": without if gain.users else None,
            "run_id": asked.run.id,
            "without_run": asked.baseline_run.id,
            "runs": ",".join(map(str, sorted(run_ids))),
        }
        yield row | {"segment": gain.segment, "same_as": None}
        yield from (row | {"segment": one, "same_as": to} for one, to in asked.run.twins.items() if to == gain.segment)


def judge(cases: Sequence[Case]) -> None:
    """Sets each verdict. Each of the three tests is corrected for the number of all verdicts that can be told."""
    told = [case for case in cases if case.gain.is_large_enough]
    of_gains = holm([case.gain.p_value for case in told])
    of_seconds = holm([case.gain.second.p_value if case.gain.second else 1 for case in told])
    # It must beat every shuffle, so the weakest lead counts.
    of_leads = holm([max((x.p_value if x.improvement > 0 else 1 for x in case.leads), default=1) for case in told])
    for case, p_gain, p_second, p_lead in zip(told, of_gains, of_seconds, of_leads, strict=True):
        gain = case.gain
        gain.adjusted_p = p_gain
        if p_gain >= LEVEL:
            case.verdict = "no clear effect"
        elif gain.second and p_second < LEVEL and gain.improvement * gain.second.improvement < 0:
            case.verdict = "mixed"
        elif gain.improvement < 0:
            case.verdict = "hurts"
        elif p_lead < LEVEL:
            case.verdict = "helps"
        elif case.leads and all(lead.improvement + lead.margin < gain.improvement / 2 for lead in case.leads):
            case.verdict = "degrees only"
        else:
            case.verdict = UNEXPLAINED
