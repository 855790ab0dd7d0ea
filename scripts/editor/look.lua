-- The colours and styles that the panels share.

return {
    BACKDROP = vector.create(0.055, 0.06, 0.085),
    WARNING_BACKDROP = vector.create(0.3, 0.22, 0.04),
    WELL = vector.create(0.07, 0.075, 0.095),
    ACCENT = vector.create(0.36, 0.6, 0.95),
    LIVE = vector.create(0.45, 0.85, 0.5),
    AMBER = vector.create(1, 0.78, 0.3),
    WEAK = { weak = true },
    CODE = { monospace = true },
    WEAK_CODE = { monospace = true, weak = true },
}
