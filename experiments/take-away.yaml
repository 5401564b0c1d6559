# Do the theorems of the take-away games agree with search, and who wins where?
#
# `closed-form` answers from each game's theorem and `retrograde` from its rules alone, so a row is
# `disputed` wherever the two differ. In Bash every m + 1 divides 60, so the first player wins
# exactly the share m/(m+1) of the heaps.
description: The theorems of six take-away games, each against backward induction.
# These searches are so small that compiling would take longer than running them.
engine: python

problems:
  - use: bash
    label: bash
    sweep: {m: {from: 1, to: 5}, n: {from: 1, to: 60}}
  - use: bash
    label: misère bash
    misere: true
    sweep: {m: {from: 1, to: 5}, n: {from: 1, to: 60}}
  - use: fibonacci-nim
    label: fibonacci-nim
    sweep: {n: {from: 1, to: 60}}
  - use: subtraction
    label: subtraction
    sweep: {moves: [[1, 3, 4], [1, 4, 9], [2, 5, 7]], n: {from: 1, to: 60}}
  - use: octal
    label: octal
    # Kayles, Dawson's chess and Dawson's Kayles.
    sweep: {code: [0.77, 0.137, 0.07], heaps: {from: 1, to: 22}}
  - use: nim
    label: nim
    sweep:
      misere: [false, true]
      heaps: [
        [1,0,0], [1,0,1], [1,0,2], [1,0,3], [1,0,4], [1,0,5],
        [1,1,0], [1,1,1], [1,1,2], [1,1,3], [1,1,4], [1,1,5],
        [1,2,0], [1,2,1], [1,2,2], [1,2,3], [1,2,4], [1,2,5],
        [1,3,0], [1,3,1], [1,3,2], [1,3,3], [1,3,4], [1,3,5],
        [1,4,0], [1,4,1], [1,4,2], [1,4,3], [1,4,4], [1,4,5],
        [1,5,0], [1,5,1], [1,5,2], [1,5,3], [1,5,4], [1,5,5]
      ]
  - use: wythoff
    label: wythoff
    sweep:
      heaps: [
        [0,0], [0,1], [0,2], [0,3], [0,4], [0,5], [0,6], [0,7], [0,8], [0,9], [0,10],
        [1,0], [1,1], [1,2], [1,3], [1,4], [1,5], [1,6], [1,7], [1,8], [1,9], [1,10],
        [2,0], [2,1], [2,2], [2,3], [2,4], [2,5], [2,6], [2,7], [2,8], [2,9], [2,10],
        [3,0], [3,1], [3,2], [3,3], [3,4], [3,5], [3,6], [3,7], [3,8], [3,9], [3,10],
        [4,0], [4,1], [4,2], [4,3], [4,4], [4,5], [4,6], [4,7], [4,8], [4,9], [4,10],
        [5,0], [5,1], [5,2], [5,3], [5,4], [5,5], [5,6], [5,7], [5,8], [5,9], [5,10],
        [6,0], [6,1], [6,2], [6,3], [6,4], [6,5], [6,6], [6,7], [6,8], [6,9], [6,10],
        [7,0], [7,1], [7,2], [7,3], [7,4], [7,5], [7,6], [7,7], [7,8], [7,9], [7,10],
        [8,0], [8,1], [8,2], [8,3], [8,4], [8,5], [8,6], [8,7], [8,8], [8,9], [8,10],
        [9,0], [9,1], [9,2], [9,3], [9,4], [9,5], [9,6], [9,7], [9,8], [9,9], [9,10],
        [10,0], [10,1], [10,2], [10,3], [10,4], [10,5], [10,6], [10,7], [10,8], [10,9], [10,10]
      ]

searchers: [closed-form, retrograde]
