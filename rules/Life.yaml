version: 1
source: The definition of Life, and the well-known phases of the blinker and the glider
rule: Life.rule
cases:
  - name: a blinker turns
    start: |
      0 0 0
      1 1 1
      0 0 0
    expect:
      1: |
        0 1 0
        0 1 0
        0 1 0
  - name: a lone pair dies
    start: 2o!
    expect: {1: empty}
  - name: a crowded cell dies
    start: |
      0 1 0
      1 1 1
      0 1 0
    expect:
      1: |
        1 1 1
        1 0 1
        1 1 1
  - name: a glider comes back
    start: glider
    expect: {4: glider}
  - {name: a lone cell dies, transition: [1, 0, 0, 0, 0, 0, 0, 0, 0], next: 0}
  - {name: eight are too many, transition: [1, 1, 1, 1, 1, 1, 1, 1, 1], next: 0}
