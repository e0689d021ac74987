"""The mathematics: what a line is worth, by rules whose conditions are proved first."""
