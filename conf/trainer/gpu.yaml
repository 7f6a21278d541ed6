# A card from before Ampere only emulates bf16, and gets 16-mixed.
defaults: [auto, _self_]

accelerator: gpu
precision: bf16-mixed
