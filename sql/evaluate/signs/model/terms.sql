{% from "evaluate/signs/macros.sql" import lean %}
{% set sides = ["source_out", "target_in", "source_in", "target_out"] %}
{% set main = [
    "source_out_trust", "source_out_distrust", "source_out_lean", "source_in_degree",
    "target_in_trust", "target_in_distrust", "target_in_lean", "target_out_degree",
    "is_trusted_back", "is_distrusted_back", "neighbours", "friendly_paths", "hostile_paths", "peer_vote",
] %}
-- One row per pair, with the terms that the model weighs. The main ones also count in products of two.
-- Inputs: counts
with named as (
    select
        *,
        {% for side in sides %}
        ln(1 + {{ side }}_trust_edges) as {{ side }}_trust,
        ln(1 + {{ side }}_distrust_edges) as {{ side }}_distrust,
        {{ side }}_trust_edges + {{ side }}_distrust_edges as {{ side }}_edges,
        ln(1 + {{ side }}_edges) as {{ side }}_degree,
        {{ lean(side ~ "_trust_edges - " ~ side ~ "_distrust_edges", side ~ "_edges") }} as {{ side }}_lean,
        {% endfor %}
        (reverse_weight > 0)::integer as is_trusted_back,
        (reverse_weight < 0)::integer as is_distrusted_back,
        ln(1 + common_neighbours) as neighbours,
        ln(1 + triangles_out_trust_in_trust + triangles_out_trust_out_trust + triangles_in_trust_in_trust
            + triangles_in_trust_out_trust) as friendly_paths,
        ln(1 + triangles_out_trust_in_distrust + triangles_out_trust_out_distrust + triangles_out_distrust_in_trust
            + triangles_out_distrust_out_trust) as hostile_paths,
        (peers_trust_likeness - peers_distrust_likeness) / (peers_trust_likeness + peers_distrust_likeness + 0.1e0)
            as peer_vote,
        list_value(*columns('^triangles_')) as triangle_counts,
        list_value(*columns('^peers_')) as peer_sums
    from {{ counts }} as counts
)

select
    source_key,
    target_key,
    list_value(
        {% for side in sides %}
        {{ side }}_degree,
        {{ side }}_lean,
        -- How much kinder these edges are than the other users' leans would have them.
        {{ side }}_lean - ({{ side }}_trust_lean + {{ side }}_distrust_lean) / ({{ side }}_edges + 1),
        {% for group in [side ~ "_trust", side ~ "_distrust"] %}
        {{ group }},
        ({{ group }}_edges = 0)::integer,
        {{ group }}_weight / ({{ group }}_edges + 1),
        {{ group }}_lean / ({{ group }}_edges + 1),
        {{ group }}_degree / greatest({{ group }}_edges, 1),
        {% endfor %}
        {% endfor %}
        -- How far the target is from those whom the source trusts, or distrusts, and likewise for the source.
        {% for side, other in [("source_out", "target_in"), ("target_in", "source_out")] %}
        {% for group in [side ~ "_trust", side ~ "_distrust"] %}
        if({{ group }}_edges > 0, abs({{ group }}_lean / {{ group }}_edges - {{ other }}_lean), 0),
        if({{ group }}_edges > 0, abs({{ group }}_degree / {{ group }}_edges - {{ other }}_degree), 0),
        {% endfor %}
        {% endfor %}
        {% for first in main %}
        {% for second in main[loop.index0:] %}
        {{ first }} * {{ second }},
        {% endfor %}
        {% endfor %}
        is_trusted_back, is_distrusted_back, neighbours, friendly_paths, hostile_paths, peer_vote,
        greatest(reverse_weight, 0), least(reverse_weight, 0)
    )
    || list_transform(triangle_counts, lambda triangles: ln(1 + triangles))
    || list_transform(peer_sums, lambda total: ln(1 + 3 * total)) as terms
from named
