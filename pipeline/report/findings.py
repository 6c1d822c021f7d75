"""Puts the answers into plain sentences."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..differences import FEWEST_USERS
from ..stored_runs import StoredRun
from .answers import Answer, Verdict
from .questions import Topic

SUBJECTS = {
    Topic.trust: "trust",
    Topic.distrust: "distrust",
    Topic.horizon: "a longer horizon",
    Topic.lists: "the network",
}
WIDE_COVERAGE = 0.9
NOTABLE_COVERAGE = 0.01


@dataclass(frozen=True)
class Finding:
    headline: str
    sentences: list[str]
    tone: str = "unclear"  # a class in page.css


def summary(topic: Topic, answers: Sequence[Answer]) -> Finding:
    """All the comparisons of one topic, in a few sentences."""
    overall = [answer for answer in answers if answer.is_overall]
    counts = Counter(answer.verdict for answer in overall)
    segments = [answer for answer in answers if not answer.is_overall]
    headline, tone = _headline(topic, counts, any(answer.verdict == Verdict.helps for answer in segments))
    if counts.keys() == {Verdict.untested}:
        return Finding(headline, ["Too few users have predictions from both methods that differ."])

    sentences = [_tally(topic, counts)]
    best = max(overall, key=lambda answer: (answer.verdict == Verdict.helps, answer.gain))
    # The fitted model has all the other evidence too, so it shows what the network itself is worth.
    fitted = [answer for answer in overall if answer.question.method.startswith("blend@") and topic != Topic.horizon]
    if best.verdict == Verdict.helps and best not in fitted:
        sentences.append(f"The largest gain is {_size(best)}, from {best.question.label}{_scope(best)}.")
    sentences += [f"In the fitted model it {_effect(one)} ({one.question.label}{_scope(one)})." for one in fitted[:1]]
    sentences += _segment_sentence(segments)
    widest = max(answers, key=lambda answer: (answer.difference.cases >= 100, _added_coverage(answer)))
    if _added_coverage(widest) >= NOTABLE_COVERAGE:
        sentences.append(
            f"It adds up to {100 * _added_coverage(widest):.0f} points of coverage, for {segment_name(widest.segment)} "
            f"({widest.question.label})."
        )
    return Finding(headline, sentences, tone)


def detail(answers: Sequence[Answer]) -> Finding:
    """One comparison, in all its segments."""
    overall = next(answer for answer in answers if answer.is_overall)
    question, difference = overall.question, overall.difference
    sentences = [f"{question.change} {_effect(overall)}{_scope(overall)}."]
    if difference.testable:
        low, high = difference.interval
        basis = "" if question.topic == Topic.lists else f"{difference.shared:,} ratings by "
        sentences.append(
            f"The difference is {number(difference.value, '+')} (95% interval {number(low, '+')} to "
            f"{number(high, '+')}), over {basis}{difference.users:,} users."
        )
    if abs(_added_coverage(overall)) >= NOTABLE_COVERAGE:
        both = difference.shared / difference.cases
        sentences.append(
            f"Coverage {'rises' if _added_coverage(overall) > 0 else 'falls'} from {both + difference.only_b:.0%} "
            f"to {both + difference.only_a:.0%}."
        )
    for verdict in (Verdict.helps, Verdict.hurts):
        found = [answer for answer in answers if answer.verdict == verdict and not answer.is_overall]
        if found and verdict == overall.verdict:
            strongest = max([overall, *found], key=lambda answer: abs(answer.gain))
            if strongest is not overall:
                sentences.append(f"It {verdict} most for {segment_name(strongest.segment)}, by {_size(strongest)}.")
        elif found:
            sentences.append(f"It {verdict} for {listing(segment_name(answer.segment) for answer in found)}.")
    return Finding(question.label, sentences, overall.verdict)


def lowest_error(run: StoredRun, results: Sequence[dict[str, Any]]) -> str | None:
    """From the results of the run's widest segment. It describes, and tests nothing."""
    scored = sorted((row for row in results if row["mae"] is not None), key=lambda row: row["mae"])
    wide = [row for row in scored if row["coverage"] >= WIDE_COVERAGE * max(row["coverage"] for row in scored)]
    if not wide:
        return None
    floor = math.floor(100 * min(row["coverage"] for row in wide) + 1e-9)
    among = f" among the methods that predict at least {floor}% of them" if len(wide) < len(scored) else ""
    return (
        f"In run {run.id} ({protocol(run)}), on {segment_name(run.widest_segment, of_ratings=True)}, "
        f"{wide[0]['method']} has the lowest MAE{among}: {wide[0]['mae']:.4f}, at {wide[0]['coverage']:.1%} coverage."
    )


def correction(answers: Sequence[Answer]) -> str:
    tests = sum(answer.adjusted_p is not None for answer in answers)
    return (
        "Errors are compared on the ratings that both methods predict, with the user as the unit. A difference counts "
        f"only if its p-value stays under 0.05 after Holm's correction for this page's {tests:,} "
        f"test{'' if tests == 1 else 's'}; the intervals are not corrected. A test needs {FEWEST_USERS} users for "
        "whom the methods differ."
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
    on_lists = " top-N lists" if topic == Topic.lists else ""
    if counts[Verdict.helps] and counts[Verdict.hurts]:
        return f"{subject.capitalize()} helps some {'rankers' if on_lists else 'methods'} and hurts others", "mixed"
    if counts[Verdict.helps]:
        some = " some rankers" if on_lists else " some methods"
        return f"{subject.capitalize()} helps{on_lists if len(counts) == 1 else some}", "helps"
    if helps_a_segment:
        return f"{subject.capitalize()} helps{on_lists} only in some segments", "mixed"
    if counts[Verdict.hurts]:
        return f"{subject.capitalize()} {'hurts top-N lists' if on_lists else 'does not lower the error'}", "hurts"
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
    if counts.total() == 1:
        return f"In the one comparison, it {phrases[next(iter(counts))]}."
    parts = (f"{phrase} in {counts[verdict]}" for verdict, phrase in phrases.items() if counts[verdict])
    return f"Of {counts.total()} comparisons, it {listing(parts)}."


def _segment_sentence(answers: Sequence[Answer]) -> list[str]:
    helped = [answer for answer in answers if answer.verdict == Verdict.helps]
    if not helped:
        tested = any(answer.adjusted_p is not None for answer in answers)
        return ["No segment shows a clear gain."] if tested else []
    best = max(helped, key=lambda answer: answer.gain)
    return [f"By segment, the largest gain is {_size(best)}, for {segment_name(best.segment)} ({best.question.label})."]


def _effect(answer: Answer) -> str:
    if answer.verdict in (Verdict.helps, Verdict.hurts):
        metric = "NDCG" if answer.question.topic == Topic.lists else "MAE"
        return f"{'raises' if answer.difference.value > 0 else 'lowers'} {metric} by {_size(answer)}"
    return {
        Verdict.unclear: "makes no clear difference",
        Verdict.same: "leaves every user's score as it was",
        Verdict.untested: "cannot be judged, with too few users for whom it matters",
    }[answer.verdict]


def _size(answer: Answer) -> str:
    gain, baseline = abs(answer.gain), answer.difference.mean_b
    if not baseline:
        return number(gain)
    return f"{number(gain)} ({f'{gain / baseline:.1%}' if gain / baseline >= 0.001 else 'under 0.1%'})"


def _scope(answer: Answer) -> str:
    return "" if answer.segment == "all" else f", for {segment_name(answer.segment)}"


def _added_coverage(answer: Answer) -> float:
    return answer.difference.only_a - answer.difference.only_b
