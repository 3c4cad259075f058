"""`hanoi sketch`: a folder that the Arduino IDE opens, for an LED panel on any board."""
