"""Training with Lightning, which is slow to import: only the train stages come here."""

import os

# OpenMP reads this as torch loads. By default its idle threads spin, and starve any other training.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
