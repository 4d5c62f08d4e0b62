# These tell young cells from tired ones. The published grids, which do not, are in patterns/golf.
version: 1
source: The definition in "Game of Life and Fatigue", Code Golf Stack Exchange
rule: GoLF.rule
cases:
  - name: a block tires, then dies
    start: |
      1 1
      1 1
    expect:
      1: |
        2 2
        2 2
      2: empty
  - name: tired cells count as neighbours
    start: |
      0 0 0
      2 1 2
      0 0 0
    expect:
      1: |
        0 1 0
        0 2 0
        0 1 0
  - name: a crowded young cell dies
    start: |
      0 1 0
      1 1 1
      0 1 0
    expect:
      1: |
        1 2 1
        2 0 2
        1 2 1
  - {name: eight young are too many, transition: [1, 1, 1, 1, 1, 1, 1, 1, 1], next: 0}
  - {name: eight tired are too many, transition: [1, 2, 2, 2, 2, 2, 2, 2, 2], next: 0}
  - {name: three tired cells give a birth, transition: [0, 2, 2, 2, 0, 0, 0, 0, 0], next: 1}
  - {name: a young cell survives among three tired, transition: [1, 2, 2, 2, 0, 0, 0, 0, 0], next: 2}
  - {name: a lone cell dies, transition: [1, 0, 0, 0, 0, 0, 0, 0, 0], next: 0}
