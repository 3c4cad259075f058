"""Feetech's bus servos, as an SO-101 has them. The host streams their goals."""
