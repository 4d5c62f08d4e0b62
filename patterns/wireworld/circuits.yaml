version: 1
source: What the well-known diode and clock of Brian Silverman's WireWorld do, by the rule's definition
rule: WireWorld
cases:
  - name: the diode passes an electron eastwards
    start: {file: diode.rle}
    expect:
      8: 4.2C$5C.2CBA$4.2C!
  - name: the diode stops an electron that goes west
    start: 4.2C$5C.2CAB$4.2C!
    expect:
      6: 4.2C$5C.4C$4.2C!
  - name: a loop of six cells has period 6
    start: .BA$C2.C$.2C!
    period: 6
  - name: the clock sends an electron every 6 generations
    start: {file: clock.rle}
    expect:
      6: .BA$C2.4CBAC$.2C!
      12: .BA$C2.4CBAC$.2C!
