"""One calendar for projects, people and study.

`picture` is what a run starts from, `bookings` shares out each person's day, and `engine` plays
the days, with `sites` for the projects and `lives` for the people. `expectations` is the preview.
`whereabouts` and `moves` are the roster. `board` reads the games that `trials` plays with NumPy.
"""
