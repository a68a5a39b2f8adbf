"""The explorers of the 2022 exam."""

from course_kit.explore.exam_2022.filters import round_trip
from course_kit.explore.exam_2022.freedom import moving_jump, shares
from course_kit.explore.exam_2022.threshold import critical_price, heartbeat

__all__ = ["critical_price", "heartbeat", "moving_jump", "round_trip", "shares"]
