defaults:
  - models@models.reference: reference
  - models@models.best: best
  - models@models.reader: reader
  - _self_

split: # of the games
  validation: 0.05
  test: 0.1
  seed: 0

benchmark: # the profile sets the share of each book that is held out
  test: {}
  validation: {}
  seed: 0

adapt: # fine-tuning on votes
  penalty: 50.0 # on the distance from the trained embedding
  held_out: 0.25

serve: ["57", "65", "70", "192", "203"] # WeiqiHub's books that are out of copyright
