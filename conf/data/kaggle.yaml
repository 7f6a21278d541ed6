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
    leaves: # the values that BetterBot plays by
      terms: woogles-io/liwords (an AGPL repository)
      files:
        - url: https://raw.githubusercontent.com/woogles-io/liwords/c26ea3bfa60d4570265b19f14f99725908ff2e91/liwords-ui/public/wasm/english.klv
          sha256: cc74ee0a7e1aaf1a19e55b143b6affa4742aea203d6de5fde63ca791bda4dc5a
