"""Puts the answers into plain sentences."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .answers import LEVEL, Answer, Verdict
from .questions import SUBJECTS
from .stored_runs import base_of
from .tasks import LOWER_IS_BETTER

CLEAR: tuple[Verdict, ...] = ("helps", "hurts")
CONTESTS = {
    "helps": "{0} has a lower MAE than {1}",
    "hurts": "{1} has a lower MAE than {0}",
    "mixed": "MAE and RMSE disagree on {0} against {1}",
    "untested": "Cannot tell whether {0} beats {1}",
}
MOST_CONTESTS = 4
NOTABLE_COVERAGE = 0.01


class Finding(NamedTuple):
    headline: str
    sentences: list[str]
    tone: str = "unclear"  # a class in page.css


def summary(answers: Sequence[Answer], against_plain: Sequence[Answer]) -> Finding:
    """All the comparisons of one topic, in a few sentences."""
    overall = [one for one in answers if one.segment == "all"] or [one for one in answers if one.is_overall]
    subject, counts = _subject(answers[0]), Counter(one.verdict for one in overall)
    if all(one.verdict == "untested" for one in answers):
        reason = "Too few users get different results from the two methods."
        return Finding(f"Cannot tell whether {subject} helps", [reason])

    gains = _ranked(overall, "helps")
    rivals = {gain: [one for one in against_plain if _same_method(one, gain)] for gain in gains}
    winners = [gain for gain in gains if rivals[gain] and all(map(_wins_twice, rivals[gain]))]
    quoted = [*(winners or gains)[:1], *_ranked(overall, "mixed")[:1], *_ranked(overall, "hurts")[:1]]
    sentences = [_tally(subject, answers[0].metric, counts)] * (len(overall) > 1)
    sentences += map(_statement, overall if len(overall) == 1 else quoted)
    kind = "ranker" if answers[0].question.run.task == "lists" else "method"
    if winners:
        headline, tone = f"With {subject}, {winners[0].question.method} beats every {kind} without a network", "helps"
        beaten, tests = listing(one.question.baseline for one in rivals[winners[0]]), (gains[0], gains[0].second)
        metrics = " and in ".join(test.metric.upper().replace("RECALL", "recall") for test in tests if test)
        sentences.insert(1 + (len(overall) > 1), f"That method clearly beats {beaten}, in {metrics}.")
    elif gains:
        headline, tone = f"With {subject}, no {kind} is shown to beat the best one without a network", "mixed"
        sentences.insert(1 + (len(overall) > 1), _unbeaten(rivals[gains[0]]))
    elif counts.keys() == {"hurts"}:
        headline, tone = (
            f"With {subject}, {f'these {kind}s do' if len(overall) > 1 else f'this {kind} does'} worse",
            "hurts",
        )
    else:
        headline, tone = f"No clear sign that {subject} helps these {kind}s", "unclear"
    return Finding(headline, [*sentences, *_for_whom([one for one in answers if one not in overall])], tone)


def contests(comparisons: Iterable[Sequence[Answer]]) -> list[Finding]:
    """The first few comparisons that belong to no topic, each headed by its outcome."""
    found = []
    for answers in comparisons:
        finding, question = detail(answers), answers[0].question
        if base_of(question.method) != "half_split_cf":  # it is in the default line-up, so nobody asked for it
            headline = CONTESTS.get(finding.tone, "No clear difference between {0} and {1}")
            found.append(
                finding._replace(headline=headline.format(question.method, question.baseline) + question.place)
            )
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
        names = [_members(one) for one in answers if one.verdict == verdict]
        if names and verdict != overall.verdict:
            sentences.append(f"It {verdict} for {listing(names)}.")
        elif names and (strongest := _ranked([overall, *answers], verdict)[0]) is not overall:
            sentences.append(f"For {segment_name(strongest.segment)} it {_effect(strongest)}.")
    return Finding(str(question), sentences, overall.verdict)


def segment_name(segment: str) -> str:
    return {"all": "all users", "top_connected": "the most connected users"}.get(segment, segment.replace("_", " "))


def listing(names: Iterable[object]) -> str:
    *others, last = map(str, names)
    return f"{', '.join(others)} and {last}" if others else last


def _subject(one: Answer) -> str:
    asked = one.question
    return asked.variants.removeprefix("at ").partition(" against")[0] or SUBJECTS[asked.topic]


def _same_method(one: Answer, other: Answer) -> bool:
    return (one.question.run, one.question.method) == (other.question.run, other.question.method)


def _wins_twice(one: Answer) -> bool:
    return all(test.own_verdict == "helps" for test in (one, one.second or one))


def _unbeaten(rivals: Sequence[Answer]) -> str:
    """Names the strongest method without a network that still stands."""
    if not rivals:
        return "Its run has no method without a network to hold it against."
    tests = [test for one in rivals for test in (one, one.second or one) if test.own_verdict != "helps"]
    worst = min(tests, key=lambda test: test.improvement)
    asked, scores = worst.question, f"{worst.found.score_a:.4f} against {worst.found.score_b:.4f}"
    outcome = "loses to" if worst.own_verdict == "hurts" else "does not clearly beat"
    return f"But {asked.method} {outcome} {asked.baseline}, which uses no network ({worst.metric.upper()} {scores})."


def _tally(subject: str, metric: str, counts: Counter[Verdict]) -> str:
    better, worse = ("lowers", "raises") if metric in LOWER_IS_BETTER else ("raises", "lowers")
    metric = metric.upper()
    phrases: dict[Verdict, str] = {
        "helps": f"{better} {metric}",
        "hurts": f"{worse} {metric}",
        "mixed": "does better by one metric and worse by the other",
        "unclear": "makes no clear difference",
        "same": "changes nothing",
        "untested": "has too few users to tell",
    }
    if len(counts) == 1:
        return f"In each of {counts.total()} comparisons, {subject} {phrases[next(iter(counts))]}."
    parts = (f"{phrase} in {counts[verdict]}" for verdict, phrase in phrases.items() if counts[verdict])
    return f"Of {counts.total()} comparisons, {subject} {listing(parts)}."


def _ranked(answers: Sequence[Answer], verdict: Verdict) -> list[Answer]:
    """The strongest first, by the cautious end of the interval: a small segment has the largest chance swings."""
    return sorted((one for one in answers if one.verdict == verdict), key=lambda one: -min(map(abs, one.interval)))


def _statement(one: Answer) -> str:
    interval = f"; {_interval(one)}" if one.is_tested else ""
    if one.verdict in (*CLEAR, "mixed"):  # the verb carries the sign
        low, high = map(_number, sorted(map(abs, one.interval)))
        interval = f"; 95% interval {low} to {high}" + f" in {one.metric.upper()}" * (one.verdict == "mixed")
    return f"{one.question.change} {_effect(one)}{_scope(one)} ({one.question}{interval}).{_coverage_change(one)}"


def _for_whom(segments: Sequence[Answer]) -> list[str]:
    if not (gains := _ranked(segments, "helps")):
        return ["No segment shows a clear gain."] if any(one.is_tested for one in segments) else []
    surest, helped = gains[0], {one.segment for one in gains}
    text = f"The clearest gain in a segment is {_size(surest)}, for {_members(surest)}, by {surest.question}."
    if hurt := dict.fromkeys(one.segment for one in segments if one.verdict == "hurts" and one.segment not in helped):
        text += f" It shows losses and no gain for {listing(map(segment_name, hurt))}."
    return [text]


def _coverage_change(one: Answer) -> str:
    found = one.found
    if abs(found.only_a - found.only_b) < NOTABLE_COVERAGE:
        return ""
    before, after = (found.shared / found.cases + alone for alone in (found.only_b, found.only_a))
    verb = "rises" if after > before else "falls"
    return f" The share of ratings that get a prediction {verb} from {before:.0%} to {after:.0%}."


def _effect(one: Answer) -> str:
    match one.verdict:
        case "helps" | "hurts":
            return _movement(one)
        case "mixed":
            return f"{_movement(one)}, but {_movement(one.second or one)}"
        case "unclear":
            return "makes no clear difference" + " once the number of tests is allowed for" * (one.p_value < LEVEL)
        case "same":
            return "leaves every user's score as it was"
        case "untested":
            return "cannot be judged, with too few users for whom it matters"


def _movement(one: Answer) -> str:
    return f"{'raises' if one.difference > 0 else 'lowers'} {one.metric.upper()} by {_size(one)}"


def _size(one: Answer) -> str:
    if not one.found.score_b:
        return _number(abs(one.difference))
    share = abs(one.difference) / one.found.score_b
    return f"{_number(abs(one.difference))}, or {f'{share:.1%}' if share >= 0.001 else 'under 0.1%'}"


def _scope(one: Answer) -> str:
    return "" if one.segment == "all" else f", for {_members(one)}"


def _members(one: Answer) -> str:
    return segment_name(one.segment) + (f" ({one.items:,} items)" if one.items else "")


def _interval(one: Answer) -> str:
    return "95% interval {} to {}".format(*(_number(end, "+") for end in one.interval))


def _number(value: float, sign: str = "") -> str:
    """Four decimals, or as many as it takes not to read as zero."""
    decimals = min(9, max(4, -math.floor(math.log10(abs(value))))) if value else 4
    return f"{value:{sign if value else ''}z.{decimals}f}".replace("-", "−")
