-- The colours and styles that the panels share.

return {
    BACKDROP = vector.create(0.055, 0.06, 0.085),
    WARNING_BACKDROP = vector.create(0.3, 0.22, 0.04),
    WELL = vector.create(0.07, 0.075, 0.095),
    ACCENT = vector.create(0.36, 0.6, 0.95),
    LIVE = vector.create(0.45, 0.85, 0.5),
    AMBER = vector.create(1, 0.78, 0.3),
    RED = vector.create(0.96, 0.36, 0.38),
    TEXT = vector.create(0.82, 0.83, 0.86),
    FAINT = vector.create(0.5, 0.52, 0.58),
    SELECTED = vector.create(0.19, 0.32, 0.53),
    HOVERED = vector.create(0.17, 0.185, 0.23),
    HEADER = vector.create(0.15, 0.16, 0.2),
    ---Of instances, and of what overrides one.
    PREFAB = vector.create(0.5, 0.74, 1),
    ORANGE = vector.create(1, 0.62, 0.1),
    AXES = { vector.create(0.96, 0.3, 0.35), vector.create(0.55, 0.85, 0.2), vector.create(0.25, 0.55, 1) },
    WEAK = { weak = true },
    CODE = { monospace = true },
    WEAK_CODE = { monospace = true, weak = true },
}
