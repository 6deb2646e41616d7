from ratings.history.models import History, Standing

__all__ = ["History", "Standing"]
