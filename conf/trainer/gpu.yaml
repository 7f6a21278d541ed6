# bf16 needs no loss scaling, so a resumed run has no scaler to restore.
defaults: [auto, _self_]

accelerator: gpu
precision: bf16-mixed
