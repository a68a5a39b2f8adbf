"""The value of a formula on many small instances at once."""
