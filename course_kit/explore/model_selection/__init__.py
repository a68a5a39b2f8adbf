"""The explorers of the model selection chapter."""

from course_kit.explore.model_selection.penalties import collapse, concentration, cover, search_price
from course_kit.explore.model_selection.rain import rainfall, seasonal_basis
from course_kit.explore.model_selection.risk import tradeoff, winners_curse

__all__ = [
    "collapse",
    "concentration",
    "cover",
    "rainfall",
    "search_price",
    "seasonal_basis",
    "tradeoff",
    "winners_curse",
]
