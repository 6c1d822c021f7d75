-- The one row that records a stored network.
select
    '{{ network }}' as network,
    {{ settings.horizon }} as horizon,
    '{{ settings.decay }}' as decay,
    {{ settings.decay_rate | double }} as decay_rate,
    '{{ settings.conflicts }}' as conflicts,
    {{ settings.mole_threshold | double }} as mole_threshold
