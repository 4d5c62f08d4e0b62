version: 1
source: The definition of WireWorld, by Brian Silverman
rule: WireWorld.rule
cases:
  - name: an electron runs along a wire
    start: "[2 1 3 3]"
    expect: {1: "[3 2 1 3]", 2: "[3 3 2 1]", 4: "[3 3 3 3]"}
  - name: two heads excite a wire
    start: "[1 0; 0 3; 1 0]"
    expect: {1: "[2 0; 0 1; 2 0]"}
  - name: three heads do not
    start: "[1 0; 1 3; 1 0]"
    expect: {1: "[2 0; 2 3; 2 0]"}
  - {name: a head among nothing, transition: [1, 0, 0, 0, 0, 0, 0, 0, 0], next: 2}
  - {name: a head among heads, transition: [1, 1, 1, 1, 1, 1, 1, 1, 1], next: 2}
  - {name: a head among tails, transition: [1, 2, 2, 2, 2, 2, 2, 2, 2], next: 2}
  - {name: a head among wire, transition: [1, 3, 3, 3, 3, 3, 3, 3, 3], next: 2}
  - {name: a tail among nothing, transition: [2, 0, 0, 0, 0, 0, 0, 0, 0], next: 3}
  - {name: a tail among heads, transition: [2, 1, 1, 1, 1, 1, 1, 1, 1], next: 3}
  - {name: a tail among tails, transition: [2, 2, 2, 2, 2, 2, 2, 2, 2], next: 3}
  - {name: a tail among wire, transition: [2, 3, 3, 3, 3, 3, 3, 3, 3], next: 3}
  - {name: wire by one head among tails, transition: [3, 1, 2, 2, 2, 2, 2, 2, 2], next: 1}
  - {name: wire by one head among wire, transition: [3, 1, 3, 3, 3, 3, 3, 3, 3], next: 1}
  - {name: wire by two heads among tails, transition: [3, 1, 1, 2, 2, 2, 2, 2, 2], next: 1}
  - {name: wire by two heads among wire, transition: [3, 1, 1, 3, 3, 3, 3, 3, 3], next: 1}
