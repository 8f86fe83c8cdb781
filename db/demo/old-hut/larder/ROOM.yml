# A room away from the hut, so that the residents have somewhere to walk.
room:
  name: Larder
  area: Petrel Station
  description: >-
    A lean-to of packing cases, with a skylight full of stars and a burner that is never turned off.
  exits:
    south: ../
