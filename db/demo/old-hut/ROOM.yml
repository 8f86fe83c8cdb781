# Dark, so that the residents have a reason to light the lamp.
room:
  name: Old Hut
  area: Petrel Station
  dark: true
  description: >-
    The first expedition's hut, swallowed by the station that grew up around it. The two who keep
    the weather records still live here. Type "actions" to see what its things offer, and "@why
    Sunniva" to see what she makes of them.
  exits:
    west: $bunk_room
    north: larder/
    down:
      to: ice-cave/
      door: trapdoor
      locked: true
      description: It has no handle, only a chain that runs up to the winch.
