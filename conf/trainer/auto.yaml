# One process, on an NVIDIA GPU if there is one. bf16 is 11 times slower on some CPUs, hence fp32.
# Add any other argument of Lightning's Trainer here, or with `+trainer.NAME=VALUE`.
accelerator: auto
precision: 32-true
launcher: python
