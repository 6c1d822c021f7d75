"""Whom to follow: who may be suggested, the three rules, and the reasons. Edges are {(source, target): weight}."""

from collections import defaultdict
from math import log2


class Graph:
    def __init__(self, edges, distrusted=()):
        self.edges, self.distrusted = edges, set(distrusted)
        self.follows, self.followers = defaultdict(set), defaultdict(set)
        for (source, target), weight in edges.items():
            if weight > 0:
                self.follows[source].add(target)
                self.followers[target].add(source)

    def may_suggest(self, user, other):
        is_blocked_by = self.edges.get((other, user), 0) < 0
        return not (other == user or (user, other) in self.edges or is_blocked_by or other in self.distrusted)

    def friends(self, user, other):
        return len(self.follows[user] & self.followers[other])

    def by_rule(self, rule, user, n):
        def merit(other):
            whole = (other in self.followers[user], self.friends(user, other), len(self.followers[other]))
            return whole[("followers_first", "friends_in_common", "most_followed").index(rule) :]

        everybody = sorted({name for pair in self.edges for name in pair})
        allowed = [other for other in everybody if self.may_suggest(user, other) and any(merit(other))]
        return sorted(allowed, key=merit, reverse=True)[:n]

    def true_reasons(self, user, other):
        def people(number):
            return "1 person" if number == 1 else f"{number} people"

        parts = ["follows you"] if other in self.followers[user] else []
        if friends := self.friends(user, other):
            parts.append(f"followed by {people(friends)} you follow")
        if parts:
            return {"; ".join(parts)}
        reasons = {f"followed by {people(len(self.followers[other]))}"}
        if any(self.follows[fan] & self.follows[user] for fan in self.followers[other]):
            reasons.add("followed by people who follow the same people as you")
        return reasons


def recall_and_ndcg(listed, wanted, n):
    gain = sum(1 / log2(place + 2) for place, other in enumerate(listed) if other in wanted)
    return len(wanted & set(listed)) / len(wanted), gain / sum(
        1 / log2(place + 2) for place in range(min(n, len(wanted)))
    )
