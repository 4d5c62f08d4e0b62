version: 1
source: Nathan Thompson's replicator doubles in 12 generations, and its copies follow Pascal's triangle modulo 2; bgolly agrees
cases:
  - name: one replicator becomes two, two cells up and down its diagonal
    start: {file: replicator.rle}
    expect:
      12: |
        #CXRLE Pos=-2,-2
        x = 9, y = 9
        2b3o$bo2bo$o3bo$o2bo$3o3b3o$5bo2bo$4bo3bo$4bo2bo$4b3o!
      24: {population: 24}
      36: {population: 48}
      84: {population: 96}
