"""Character points: /award, /spend and /character export."""
