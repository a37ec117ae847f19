"""One calendar for projects, people and study.

`snapshot` is what a run starts from, `bookings` shares out each person's day, and `engine` plays
the days, with `project_run` for a project and `person_days` for a person. `expectations` previews.
`whereabouts` and `moves` are the roster. `board` reads the games that `trials` plays with NumPy.
"""
