# The Go and Scrabble networks train across processes. See docs/training/lightning.md for several nodes.
defaults: [auto, _self_]

launcher: torchrun --nnodes=1 --master-addr=127.0.0.1 --nproc-per-node=2
