"""Puts the answers into plain sentences."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .answers import LEVEL, Answer, Verdict
from .stored_runs import base_of

SUBJECTS = {"trust": "trust", "distrust": "distrust", "horizon": "a longer horizon", "lists": "the network"}
CLEAR: tuple[Verdict, ...] = ("helps", "hurts")
CONTESTS = {"helps": "{0} beats {1}", "hurts": "{1} beats {0}", "untested": "Cannot tell whether {0} beats {1}"}
MOST_CONTESTS = 4
NOTABLE_COVERAGE = 0.01
FEWEST_FOR_COVERAGE = 100  # hidden ratings


class Finding(NamedTuple):
    headline: str
    sentences: list[str]
    tone: str = "unclear"  # a class in page.css


def summary(answers: Sequence[Answer]) -> Finding:
    """All the comparisons of one topic, in a few sentences."""
    question = answers[0].question
    overall = [one for one in answers if one.segment == "all"] or [one for one in answers if one.is_overall]
    segments = [one for one in answers if one not in overall]
    counts = Counter(one.verdict for one in overall)
    headline, tone = _headline(question.topic, counts, any(one.verdict == "helps" for one in segments))
    if all(one.verdict == "untested" for one in answers):
        return Finding(headline, ["Too few users have predictions from both methods that differ."])

    if len(overall) == 1:
        sentences = [_statement(overall[0])]
    else:
        # The fitted model and the default ranker use all other evidence too, so they show what the network adds.
        decisive = [one for one in overall if base_of(one.question.method) in ("blend", "mixed")]
        quoted = dict.fromkeys(decisive[:1] + _ranked(overall, "helps")[:1] + _ranked(overall, "hurts")[:1])
        sentences = [_tally(question.metric.upper(), counts), *map(_statement, quoted)]
    return Finding(headline, [*sentences, *_for_whom(segments), *_coverage_gained(answers)], tone)


def contests(comparisons: Iterable[Sequence[Answer]]) -> list[Finding]:
    """The first few comparisons that belong to no topic, each headed by its outcome."""
    found = []
    for answers in comparisons:
        finding, question = detail(answers), answers[0].question
        if base_of(question.method) != "half_split_cf":  # it is in the default line-up, so nobody asked for it
            headline = CONTESTS.get(finding.tone, "No clear difference between {0} and {1}")
            found.append(finding._replace(headline=headline.format(question.method, question.baseline)))
    return found[:MOST_CONTESTS]


def detail(answers: Sequence[Answer]) -> Finding:
    """One comparison, in all its segments."""
    overall = next(one for one in answers if one.is_overall)
    question = overall.question
    sentences = [f"{question.change} {_effect(overall)}{_scope(overall)}.{_coverage_change(overall)}"]
    if overall.is_tested:
        basis = (
            f"{overall.found.shared:,} ratings by " * (question.metric.upper() == "MAE") + f"{overall.users:,} users"
        )
        sentences.append(f"The difference is {_number(overall.difference, '+')} ({_interval(overall)}), over {basis}.")
    for verdict in CLEAR:
        names = [segment_name(one.segment) for one in answers if one.verdict == verdict]
        if names and verdict != overall.verdict:
            sentences.append(f"It {verdict} for {listing(names)}.")
        elif names and (strongest := _ranked([overall, *answers], verdict)[0]) is not overall:
            sentences.append(f"For {segment_name(strongest.segment)} it {_effect(strongest)}.")
    return Finding(str(question), sentences, overall.verdict)


def segment_name(segment: str) -> str:
    return {"all": "all ratings", "top_connected": "the most connected users"}.get(segment, segment.replace("_", " "))


def listing(names: Iterable[object]) -> str:
    *others, last = map(str, names)
    return f"{', '.join(others)} and {last}" if others else last


def _headline(topic: str, counts: Counter[Verdict], helps_a_segment: bool) -> tuple[str, str]:
    subject = SUBJECTS[topic]
    on_lists, kinds = (" top-N lists", "rankers of lists") if topic == "lists" else ("", "methods")
    if counts["helps"] and counts["hurts"]:
        return f"{subject.capitalize()} helps some {kinds} and hurts others", "mixed"
    if counts["helps"]:
        return f"{subject.capitalize()} helps{on_lists if len(counts) == 1 else f' some {kinds}'}", "helps"
    if helps_a_segment:
        return f"{subject.capitalize()} clearly helps{on_lists} only in some segments", "mixed"
    if counts["hurts"]:
        hurt = on_lists if len(counts) == 1 else f" some {kinds} and clearly helps none"
        return f"{subject.capitalize()} hurts{hurt}", "hurts"
    doubt = "Cannot tell whether" if counts.keys() == {"untested"} else "No clear sign that"
    return f"{doubt} {subject} helps{on_lists}", "unclear"


def _tally(metric: str, counts: Counter[Verdict]) -> str:
    better, worse = ("raises", "lowers") if metric == "NDCG" else ("lowers", "raises")
    phrases: dict[Verdict, str] = {
        "helps": f"{better} {metric}",
        "hurts": f"{worse} {metric}",
        "unclear": "makes no clear difference",
        "same": "changes nothing",
        "untested": "has too few users to tell",
    }
    if len(counts) == 1:
        return f"It {phrases[next(iter(counts))]} in each of {counts.total()} comparisons."
    parts = (f"{phrase} in {counts[verdict]}" for verdict, phrase in phrases.items() if counts[verdict])
    return f"Of {counts.total()} comparisons, it {listing(parts)}."


def _ranked(answers: Sequence[Answer], verdict: Verdict) -> list[Answer]:
    """The strongest first, by the cautious end of the interval: a small segment has the largest chance swings."""
    return sorted((one for one in answers if one.verdict == verdict), key=lambda one: -min(map(abs, one.interval)))


def _statement(one: Answer) -> str:
    interval = f"; {_interval(one)}" if one.is_tested else ""
    if one.verdict in CLEAR:  # the verb carries the sign
        interval = "; 95% interval {} to {}".format(*map(_number, sorted(map(abs, one.interval))))
    return f"{one.question.change} {_effect(one)}{_scope(one)} ({one.question}{interval}).{_coverage_change(one)}"


def _for_whom(segments: Sequence[Answer]) -> list[str]:
    if not (gains := _ranked(segments, "helps")):
        return ["No segment shows a clear gain."] if any(one.is_tested for one in segments) else []
    surest, helped = gains[0], {one.segment for one in gains}
    text = f"The surest gain in a segment is {_size(surest)}, for {segment_name(surest.segment)} ({surest.question})."
    if hurt := dict.fromkeys(one.segment for one in segments if one.verdict == "hurts" and one.segment not in helped):
        text += f" It shows losses and no gain for {listing(map(segment_name, hurt))}."
    return [text]


def _coverage_gained(answers: Sequence[Answer]) -> list[str]:
    gains = [
        one
        for one in answers
        if one.found.cases >= FEWEST_FOR_COVERAGE and one.found.only_a - one.found.only_b >= NOTABLE_COVERAGE
    ]
    if not gains or len(answers) == 1:
        return []
    widest = max(gains, key=lambda one: one.found.only_a - one.found.only_b)
    return [f"At most, coverage {_coverage(widest)}{_scope(widest)} ({widest.question})."]


def _coverage_change(one: Answer) -> str:
    return f" Coverage {_coverage(one)}." if abs(one.found.only_a - one.found.only_b) >= NOTABLE_COVERAGE else ""


def _coverage(one: Answer) -> str:
    before, after = (one.found.shared / one.found.cases + alone for alone in (one.found.only_b, one.found.only_a))
    return f"{'rises' if after > before else 'falls'} from {before:.0%} to {after:.0%}"


def _effect(one: Answer) -> str:
    match one.verdict:
        case "helps" | "hurts":
            return f"{'raises' if one.difference > 0 else 'lowers'} {one.question.metric.upper()} by {_size(one)}"
        case "unclear":
            return "makes no clear difference" + " once the number of tests is allowed for" * (one.p_value < LEVEL)
        case "same":
            return "leaves every user's score as it was"
        case "untested":
            return "cannot be judged, with too few users for whom it matters"


def _size(one: Answer) -> str:
    if not one.found.score_b:
        return _number(abs(one.difference))
    share = abs(one.difference) / one.found.score_b
    return f"{_number(abs(one.difference))}, or {f'{share:.1%}' if share >= 0.001 else 'under 0.1%'}"


def _scope(one: Answer) -> str:
    return "" if one.segment == "all" else f", for {segment_name(one.segment)}"


def _interval(one: Answer) -> str:
    return "95% interval {} to {}".format(*(_number(end, "+") for end in one.interval))


def _number(value: float, sign: str = "") -> str:
    """Four decimals, or as many as it takes not to read as zero."""
    decimals = min(9, max(4, -math.floor(math.log10(abs(value))))) if value else 4
    return f"{value:{sign if value else ''}z.{decimals}f}".replace("-", "−")
