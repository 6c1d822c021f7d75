"""Puts the answers into plain sentences."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .answers import Answer, Verdict
from .differences import FEWEST_USERS, LEVEL, Difference
from .questions import Topic
from .stored_runs import StoredRun

SUBJECTS = {
    Topic.trust: "trust",
    Topic.distrust: "distrust",
    Topic.horizon: "a longer horizon",
    Topic.lists: "the network",
}
WIDE_COVERAGE = 0.9
NOTABLE_COVERAGE = 0.01
FEWEST_FOR_COVERAGE = 100  # hidden ratings


@dataclass(frozen=True)
class Finding:
    headline: str
    sentences: list[str]
    tone: str = "unclear"  # a class in page.css


def summary(topic: Topic, answers: Sequence[Answer]) -> Finding:
    """All the comparisons of one topic, in a few sentences."""
    overall = [one for one in answers if one.segment == "all"] or [one for one in answers if one.is_overall]
    counts = Counter(answer.verdict for answer in overall)
    segments = [answer for answer in answers if answer not in overall]
    headline, tone = _headline(topic, counts, any(answer.verdict == Verdict.helps for answer in segments))
    if all(answer.verdict == Verdict.untested for answer in answers):
        return Finding(headline, ["Too few users have predictions from both methods that differ."])

    gains, losses = _ranked(overall, Verdict.helps), _ranked(overall, Verdict.hurts)
    decisive = [answer for answer in overall if answer.question.is_decisive]
    told = overall if len(overall) == 1 else dict.fromkeys([*decisive[:1], *gains[:1], *losses[:1]])
    sentences = [_tally(topic, counts)] if len(overall) > 1 else []
    sentences += [_statement(answer) for answer in told]
    return Finding(headline, [*sentences, *_for_whom(segments), *_coverage_gained(answers)], tone)


def contest(answers: Sequence[Answer]) -> Finding:
    """One comparison that belongs to no topic, headed by its outcome."""
    found, question = detail(answers), answers[0].question
    headline = {
        Verdict.helps: "{0} beats {1}",
        Verdict.hurts: "{1} beats {0}",
        Verdict.untested: "Cannot tell whether {0} beats {1}",
    }.get(Verdict(found.tone), "No clear difference between {0} and {1}")
    return replace(found, headline=headline.format(question.method, question.baseline))


def detail(answers: Sequence[Answer]) -> Finding:
    """One comparison, in all its segments."""
    overall = next(answer for answer in answers if answer.is_overall)
    question, difference = overall.question, overall.difference
    sentences = [f"{question.change} {_effect(overall)}{_scope(overall)}.{_coverage_change(overall)}"]
    if difference.testable:
        basis = "" if question.topic == Topic.lists else f"{difference.shared:,} ratings by "
        sentences.append(
            f"The difference is {number(difference.value, '+')} ({_interval(difference)}), "
            f"over {basis}{difference.users:,} users."
        )
    for verdict in (Verdict.helps, Verdict.hurts):
        found = [answer for answer in answers if answer.verdict == verdict and not answer.is_overall]
        if found and verdict == overall.verdict:
            strongest = _ranked([overall, *found], verdict)[0]
            if strongest is not overall:
                sentences.append(f"For {segment_name(strongest.segment)} it {_effect(strongest)}.")
        elif found:
            sentences.append(f"It {verdict} for {listing(segment_name(answer.segment) for answer in found)}.")
    return Finding(question.label, sentences, overall.verdict)


def lowest_error(run: StoredRun, results: Sequence[dict[str, Any]]) -> str | None:
    """From the results of the run's widest segment. It describes, and tests nothing."""
    scored = sorted((row for row in results if row["mae"] is not None), key=lambda row: row["mae"])
    wide = [row for row in scored if row["coverage"] >= WIDE_COVERAGE * max(row["coverage"] for row in scored)]
    if len(scored) < 2:
        return None
    floor = math.floor(100 * min(row["coverage"] for row in wide) + 1e-9)
    share = f"at least {floor}%" if floor < 100 else "all"
    among = f" among the methods that predict {share} of them" if len(wide) < len(scored) else ""
    return (
        f"In run {run.id} ({protocol(run)}), on {segment_name(run.widest_segment, of_ratings=True)}, "
        f"{wide[0]['method']} has the lowest MAE{among}: {wide[0]['mae']:.4f}, at {wide[0]['coverage']:.1%} coverage."
    )


def correction(answers: Sequence[Answer]) -> str:
    tests = sum(answer.adjusted_p is not None for answer in answers)
    return (
        "Errors are compared on the ratings that both methods predict, with the user as the unit. A difference counts "
        f"only if its p-value stays under 0.05 after Holm's correction for this page's {tests:,} "
        f"test{'' if tests == 1 else 's'}. The intervals are not corrected, so one can exclude zero and still not "
        f"count. A test needs {FEWEST_USERS} users for whom the methods differ."
    )


def protocol(run: StoredRun) -> str:
    kind, _, value = run["split"].partition(":")
    names = {"loo": "leave-one-out", "kfold": f"{value} folds", "time": f"from {value} on", "test": "a test file"}
    return f"{100 * float(value):g}% held out" if kind == "holdout" else names[kind]


def segment_name(segment: str, *, of_ratings: bool = False) -> str:
    if segment == "all":
        return "all ratings"
    name = {"top_connected": "the most connected users"}.get(segment, segment.replace("_", " "))
    return f"the ratings of {name}" if of_ratings else name


def listing(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def number(value: float | None, sign: str = "") -> str:
    """Four decimals, or as many as it takes not to read as zero."""
    if value is None:
        return ""
    decimals = min(9, max(4, -math.floor(math.log10(abs(value))))) if value else 4
    return f"{value:{sign if value else ''}z.{decimals}f}".replace("-", "−")


def _headline(topic: Topic, counts: Counter[Verdict], helps_a_segment: bool) -> tuple[str, str]:
    subject = SUBJECTS[topic]
    on_lists, kinds = (" top-N lists", "rankers of lists") if topic == Topic.lists else ("", "methods")
    if counts[Verdict.helps] and counts[Verdict.hurts]:
        return f"{subject.capitalize()} helps some {kinds} and hurts others", "mixed"
    if counts[Verdict.helps]:
        return f"{subject.capitalize()} helps{on_lists if len(counts) == 1 else f' some {kinds}'}", "helps"
    if helps_a_segment:
        return f"{subject.capitalize()} clearly helps{on_lists} only in some segments", "mixed"
    if counts[Verdict.hurts]:
        hurt = on_lists if len(counts) == 1 else f" some {kinds} and clearly helps none"
        return f"{subject.capitalize()} hurts{hurt}", "hurts"
    if counts.keys() == {Verdict.untested}:
        return f"Cannot tell whether {subject} helps{on_lists}", "unclear"
    return f"No clear sign that {subject} helps{on_lists}", "unclear"


def _tally(topic: Topic, counts: Counter[Verdict]) -> str:
    better, worse = ("raises NDCG", "lowers NDCG") if topic == Topic.lists else ("lowers MAE", "raises MAE")
    phrases = {
        Verdict.helps: better,
        Verdict.hurts: worse,
        Verdict.unclear: "makes no clear difference",
        Verdict.same: "changes nothing",
        Verdict.untested: "has too few users to tell",
    }
    if len(counts) == 1:
        return f"It {phrases[next(iter(counts))]} in each of {counts.total()} comparisons."
    parts = (f"{phrase} in {counts[verdict]}" for verdict, phrase in phrases.items() if counts[verdict])
    return f"Of {counts.total()} comparisons, it {listing(parts)}."


def _ranked(answers: Sequence[Answer], verdict: Verdict) -> list[Answer]:
    """The strongest first, by the cautious end of the interval: a small segment has the largest chance swings."""
    found = [answer for answer in answers if answer.verdict == verdict]
    return sorted(found, key=lambda answer: -min(abs(end or 0) for end in answer.difference.interval))


def _statement(answer: Answer) -> str:
    difference, change = answer.difference, _coverage_change(answer)
    interval = f"; {_interval(difference)}" if difference.testable else ""
    if answer.verdict in (Verdict.helps, Verdict.hurts):  # the verb carries the sign
        interval = "; 95% interval {} to {}".format(*map(number, sorted(abs(end or 0) for end in difference.interval)))
    return f"{answer.question.change} {_effect(answer)}{_scope(answer)} ({answer.question.label}{interval}).{change}"


def _interval(difference: Difference) -> str:
    return "95% interval {} to {}".format(*(number(end, "+") for end in difference.interval))


def _coverage_change(answer: Answer) -> str:
    added = _added_coverage(answer)
    if abs(added) < NOTABLE_COVERAGE:
        return ""
    return f" Coverage {'rises' if added > 0 else 'falls'} {_coverages(answer)}."


def _coverages(answer: Answer) -> str:
    difference = answer.difference
    both = difference.shared / difference.cases
    return f"from {both + difference.only_b:.0%} to {both + difference.only_a:.0%}"


def _for_whom(segments: Sequence[Answer]) -> list[str]:
    if all(answer.adjusted_p is None for answer in segments):
        return []
    gains = _ranked(segments, Verdict.helps)
    sentences = [
        f"The surest gain in a segment is {_size(one)}, for {segment_name(one.segment)} ({one.question.label})."
        for one in gains[:1]
    ] or ["No segment shows a clear gain."]
    helped = {answer.segment for answer in gains}
    hurt = [answer.segment for answer in segments if answer.verdict == Verdict.hurts and answer.segment not in helped]
    if gains and hurt:
        sentences[0] += f" It shows losses and no gain for {listing(map(segment_name, dict.fromkeys(hurt)))}."
    return sentences


def _coverage_gained(answers: Sequence[Answer]) -> list[str]:
    large = [answer for answer in answers if answer.difference.cases >= FEWEST_FOR_COVERAGE]
    widest = max(large, key=_added_coverage, default=None)
    if widest is None or _added_coverage(widest) < NOTABLE_COVERAGE or len(answers) == 1:
        return []
    return [f"At most, coverage rises {_coverages(widest)}{_scope(widest)} ({widest.question.label})."]


def _effect(answer: Answer) -> str:
    if answer.verdict in (Verdict.helps, Verdict.hurts):
        metric = "NDCG" if answer.question.topic == Topic.lists else "MAE"
        return f"{'raises' if answer.difference.value > 0 else 'lowers'} {metric} by {_size(answer)}"
    if answer.verdict == Verdict.unclear and (answer.difference.p_value or 0) < LEVEL:
        return "makes no clear difference once the number of tests is allowed for"
    return {
        Verdict.unclear: "makes no clear difference",
        Verdict.same: "leaves every user's score as it was",
        Verdict.untested: "cannot be judged, with too few users for whom it matters",
    }[answer.verdict]


def _size(answer: Answer) -> str:
    gain, baseline = abs(answer.gain), answer.difference.mean_b
    if not baseline:
        return number(gain)
    return f"{number(gain)}, or {f'{gain / baseline:.1%}' if gain / baseline >= 0.001 else 'under 0.1%'}"


def _scope(answer: Answer) -> str:
    return "" if answer.segment == "all" else f", for {segment_name(answer.segment)}"


def _added_coverage(answer: Answer) -> float:
    return answer.difference.only_a - answer.difference.only_b
