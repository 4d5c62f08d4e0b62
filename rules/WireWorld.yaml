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
