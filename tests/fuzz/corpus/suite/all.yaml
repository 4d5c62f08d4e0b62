version: 1
source: s
rule: B3/S23
map: {2: 1}
grid: T
compare: shape
anchors: [&a {population: 2}]
cases:
  - &c
    name: b
    start: |
      0 1
      1 1
    expect:
      1: "[1 1; 1 1]"
      2: *a
      3: empty
      1e3: {states: {1: 4}, bounds: [0, 0, 2, 2], digest: "4:ab", pattern: xs4_33}
      5:
  - {<<: *c, period: 4, displacement: [1, -1]}
  - {transition: [0, 1, 1, 1, 0], next: 1}
