"""/duel: two players move one knight in turn, and whoever cannot move loses. In private, one of them is the bot."""
