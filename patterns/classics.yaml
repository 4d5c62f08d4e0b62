version: 1
source: The periods and speeds of the classic Life patterns, as LifeWiki gives them
rule: B3/S23
compare: exact
cases:
  - {name: block is still, start: {file: block.rle}, expect: {1: {file: block.rle}}}
  - {name: beehive is still, start: {file: beehive.rle}, expect: {1: {file: beehive.rle}}}
  - {name: loaf is still, start: {file: loaf.rle}, expect: {1: {file: loaf.rle}}}
  - {name: blinker returns, start: {file: blinker.rle}, expect: {2: {file: blinker.rle}}}
  - {name: toad returns, start: {file: toad.rle}, expect: {2: {file: toad.rle}}}
  - {name: beacon returns, start: {file: beacon.rle}, expect: {2: {file: beacon.rle}}}
  - {name: pulsar returns, start: {file: pulsar.rle}, expect: {3: {file: pulsar.rle}}}
  - name: glider moves diagonally at c/4
    start: {file: glider.rle}
    expect:
      4: |
        #CXRLE Pos=1,1
        x = 3, y = 3
        bo$2bo$3o!
  - name: lwss moves orthogonally at c/2
    start: {file: lwss.rle}
    expect:
      4: |
        #CXRLE Pos=-2,0
        x = 5, y = 4
        bo2bo$o$o3bo$4o!
