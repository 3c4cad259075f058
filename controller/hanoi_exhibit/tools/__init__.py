"""The commands that set a rig up: flash, doctor, calibrate and parts."""
