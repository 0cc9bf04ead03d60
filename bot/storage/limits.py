"""How much one person or one group can store. Anyone can message the bot, so each limit is far above real use.

A person's oldest rows make room for their new ones, and nobody else's are touched. A full group is refused.
"""

PRACTICE_PUZZLES = 2000
TOURS = 500
QUESTIONS = 2000
EFFECTS = 2000
PROMPTS = 100
DRAFTS = 50
GROUPS_OF_A_COACH = 30
ANSWERED_EVENTS = 2000
FAULTS_IN_A_RESULT = 100

OPEN_SETS = 500
GROUP_PUZZLES = 20_000
POSTS = 200
"""Races, and again duels, that have ended in one chat. They are no scores, so here a group's oldest do make room."""

PICTURES = 10_000
"""For the whole bot. One that has made room is just uploaded again."""
