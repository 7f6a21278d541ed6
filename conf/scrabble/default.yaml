defaults:
  - models@models.reference: reference
  - models@models.best: best
  - models@models.hgb: hgb
  - models@models.rack_only: rack_only
  - _self_

split: # of the games
  validation: 0.1
  test: 0.15
  seed: 0

leaves: # learned by self-play
  rounds: 6
  boards: 2000 # in each round, with 200 racks tried on each
  seed: 0

# Yours, for `boardlab scrabble moves` and `review`. No stage reads them.
words: null # a word list
lexicon: null # such as NWL23, for the games that name none
