from graze import native as c
from graze._owned import Owned


class Checkpoint(Owned):
    """What `World.save` gives. It is good for any number of restores, into any world of its dimension."""

    def __init__(self) -> None:
        self._own(c.graze_checkpoint_create(), c.graze_checkpoint_destroy)
