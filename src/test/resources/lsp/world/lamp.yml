id: lamp
emoji: 🪔
inherits: [light-source.yml, $bell]
state:
  wick: 3
methods:
  trim_wick: reduce wick by 1
actions:
  FLICKER:
    guard: wick > 0
    effect_cool: |
      this.emit("灯🪔"); this.chime(wick);
on_take:
  guard_cool: wick > 1
  effect: It is warm.
