# @package _global_
# `public`, with the Scrabble games of the Kaggle competition, which needs an account.
defaults: [public, _self_]

data:
  profile: kaggle
  scrabble:
    competition:
      kaggle: scrabble-point-value
      terms: the rules of Kaggle's scrabble-point-value competition
    club: {files: []}
    tournament: {files: []}
