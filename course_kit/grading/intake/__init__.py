"""From downloads and rosters to hand-ins, and whose they are."""
