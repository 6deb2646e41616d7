"""What is on now, across a league’s evening, competitions and results: on a phone and on the TV."""
