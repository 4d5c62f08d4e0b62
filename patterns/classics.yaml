version: 1
source: The periods, speeds and fates of the classic Life patterns, as Stephen Silver's Life Lexicon gives them
rule: B3/S23
cases:
  - {name: block, start: {file: block.rle}, period: 1, expect: {1: {population: 4}}}
  - {name: beehive, start: {file: beehive.rle}, period: 1, expect: {1: {population: 6}}}
  - {name: loaf, start: {file: loaf.rle}, period: 1, expect: {1: {population: 7}}}
  - {name: blinker, start: {file: blinker.rle}, period: 2, displacement: [0, 0]}
  - {name: toad, start: {file: toad.rle}, period: 2, displacement: [0, 0]}
  - {name: beacon, start: {file: beacon.rle}, period: 2, displacement: [0, 0]}
  - {name: pulsar, start: {file: pulsar.rle}, period: 3, displacement: [0, 0]}
  - {name: pentadecathlon, start: {file: pentadecathlon.rle}, period: 15, displacement: [0, 0]}
  - {name: glider, start: {file: glider.rle}, period: 4, displacement: [1, 1]}
  - {name: lwss, start: {file: lwss.rle}, period: 4, displacement: [-2, 0]}
  - {name: mwss, start: {file: mwss.rle}, period: 4, displacement: [-2, 0]}
  - {name: hwss, start: {file: hwss.rle}, period: 4, displacement: [-2, 0]}
  - name: the Gosper gun's 36 cells add a glider of 5 every 30 generations
    start: {file: gosper-glider-gun.rle}
    expect: {0: {population: 36}, 30: {population: 41}, 60: {population: 46}, 3000: {population: 536}}
  - name: the R-pentomino settles
    start: {file: r-pentomino.rle}
    expect: {1103: {population: 116}}
  - name: diehard is gone
    start: {file: diehard.rle}
    expect: {129: {population: 2}, 130: empty}
  - name: acorn settles
    start: {file: acorn.rle}
    expect: {5206: {population: 633}}
